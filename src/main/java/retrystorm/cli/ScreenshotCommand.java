package retrystorm.cli;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import retrystorm.format.TextFiles;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Unit;
import retrystorm.scenario.Scenario;

@Command(name = "screenshot", description = "Draws the window at a moment of a scenario, with no display.")
final class ScreenshotCommand implements Callable<Integer> {
    private static final Pattern SIZE = Pattern.compile("(\\d{3,4})\\s*[xX×]\\s*(\\d{3,4})");
    private static final Quantity ZOOM = new Quantity(Unit.SHARE, 0.75, 2, "");

    enum Theme {
        LIGHT,
        DARK
    }

    @ParentCommand
    private @Nullable Commands parent;

    @Mixin
    private ScenarioOptions options;

    @Option(names = "--at", paramLabel = "TIME", description = "The moment to show. The default is the end.")
    private @Nullable String at;

    @Option(
            names = "--size",
            paramLabel = "WxH",
            description = "In pixels, from 640x480 to 3840x2160. The default is 1280x720.")
    private String size = "1280x720";

    @Option(names = "--theme", paramLabel = "light|dark", description = "The default is light.")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--zoom", paramLabel = "PERCENT", description = "From 75%% to 200%%. The default fits the size.")
    private @Nullable String zoom;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The PNG file to write.")
    private Path out;

    @Override
    public Integer call() {
        Scenario scenario = options.load();
        options.refuseToOverwrite(out);
        Matcher sides = SIZE.matcher(size.strip());
        int width = sides.matches() ? Integer.parseInt(sides.group(1)) : 0;
        int height = sides.matches() ? Integer.parseInt(sides.group(2)) : 0;
        if (width < 640 || width > 3840 || height < 480 || height > 2160) {
            throw new BadInputException("--size takes a width and a height from 640x480 to 3840x2160.");
        }
        long time = at == null ? scenario.duration() : ScenarioOptions.time("--at", at, scenario);
        BufferedImage image = requireNonNull(parent)
                .display()
                .draw(new Display.Shot(
                        scenario, time, width, height, theme == Theme.DARK, zoom == null ? 0 : ZOOM.parse(zoom)));
        TextFiles.write(out, stream -> ImageIO.write(image, "png", stream));
        return 0;
    }
}
