package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxToolkit;
import retrystorm.bench.Errand;
import retrystorm.bench.MonkeyRun;

@Tag("full")
class MonkeyTest {
    @Test
    void aMonkeyBreaksNothing(@TempDir Path folder) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Set<Errand> errands = EnumSet.complementOf(EnumSet.of(Errand.ANSWER_FROM_GRAPHS));
        try (MonkeyRun run = new MonkeyRun(1, folder)) {
            for (Errand errand : errands) {
                run.go(errand);
                run.act(150);
            }
            assertThat(run.failures()).isEmpty();
            assertThat(run.visits()).containsKeys("the editor", "PlayerScreen", "RoomScreen", "MarkingScreen");
        }
    }

    @Test
    void aRunRepeatsFromItsSeed(@TempDir Path first, @TempDir Path second) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        assertThat(digest(first)).isEqualTo(digest(second));
    }

    private static String digest(Path folder) {
        try (MonkeyRun run = new MonkeyRun(2, folder)) {
            for (Errand errand : List.of(Errand.SHARING, Errand.PASTED_REPORT, Errand.PROBLEM_SET)) {
                run.go(errand);
                run.act(50);
            }
            return run.digest();
        }
    }
}
