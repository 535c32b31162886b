package retrystorm.cli;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import retrystorm.draw.Figure;
import retrystorm.draw.Palette;
import retrystorm.report.FigureFiles;

/** Where a command writes its chart. */
final class PictureOptions {
    @Option(names = "--png", paramLabel = "FILE", description = "Writes the chart as a PNG slide.")
    private @Nullable Path png;

    @Option(names = "--svg", paramLabel = "FILE", description = "Writes the chart as an SVG slide.")
    private @Nullable Path svg;

    boolean wanted() {
        return png != null || svg != null;
    }

    void check(ScenarioOptions options) {
        options.checkOutput(png);
        options.checkOutput(svg);
    }

    void write(Supplier<Figure> figure, String context) {
        if (png != null) {
            FigureFiles.writePng(png, figure.get(), context, Palette.LIGHT);
        }
        if (svg != null) {
            FigureFiles.writeSvg(svg, figure.get(), context, Palette.LIGHT);
        }
    }
}
