package retrystorm.app.web.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import retrystorm.bench.Monkey;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.Examples;
import retrystorm.format.Folder;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.lesson.LessonReader;

/**
 * Uses the published course at random, through {@code monkey.js}. {@code -Dactions} and {@code -Dseed} choose another run,
 * and {@code -Dpage} names a course that is already published.
 */
class PageMonkeyTest extends Journey {
    private static final int ACTIONS = Integer.getInteger("actions", 400);
    private static final int ACTIONS_A_VISIT = 50;
    private static final int SEED = Integer.getInteger("seed", 1);
    private static final int KINDS_OF_VIEW = 8;

    private final Random random = new Random(SEED);

    @Test
    void aMonkeyBreaksNothing() throws IOException {
        assumeFalse(Browser.NAME.equals("webkit"), "The script's made-up pointer events are written for Chromium.");
        String page = System.getProperty("page");
        browser.open(page == null ? publish(Path.of("course")) : Path.of(page), "");
        browser.waitForFirstFrame();
        browser.evaluate("(%s)(%d, %s)"
                .formatted(
                        Files.readString(Path.of("src/test/resources/monkey.js")),
                        1 + random.nextInt(1 << 30),
                        new Gson().toJson(Monkey.TYPED)));
        for (int visit = 0; visit * ACTIONS_A_VISIT < ACTIONS; visit++) {
            browser.resize(360 + random.nextInt(1100), 500 + random.nextInt(300));
            String call = "monkey.act(" + Browser.quote(address(visit)) + ", " + ACTIONS_A_VISIT + ")";
            assertThat(browser.evaluate(call).getAsJsonArray())
                    .as("Visit " + visit + ", " + call)
                    .isEmpty();
            if (visit % 10 == 9) {
                System.out.println((visit + 1) * ACTIONS_A_VISIT + " actions");
            }
        }
    }

    /** Each kind of view has its turn. From there, the monkey's clicks may lead anywhere. */
    private String address(int visit) {
        return switch (visit % KINDS_OF_VIEW) {
            case 0 -> "example=" + pick(Examples.NAMES);
            case 1 -> step("lesson", pick(BuiltIn.LIBRARY.course()));
            case 2 -> "challenge=" + pick(Challenge.in(BuiltIn.LIBRARY)).name();
            case 3 -> "post-mortem";
            case 4 ->
                "challenge=" + pick(Challenge.problemSetsIn(BuiltIn.LIBRARY)).name();
            case 5 -> "drill";
            case 6 -> step("replay", pick(BuiltIn.LIBRARY.incidents()));
            default -> pick(List.of("list=lessons", "lecture=15-minutes", "post-mortem=sandbox"));
        };
    }

    private String step(String key, Folder lesson) {
        return key + "=" + lesson.name() + "&step="
                + (1 + random.nextInt(LessonReader.read(lesson).steps().size()));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
