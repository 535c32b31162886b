package retrystorm.app.playback;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.Commentary;
import retrystorm.app.showing.RedrawScheduler;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;

class PlaybackTest {
    private final SlicedBackground slices = new SlicedBackground();
    private final Session session = new Session(BuiltIn.opening().withDuration(30 * Time.SECOND), slices);
    private final List<String> drawn = new ArrayList<>();
    private final RedrawScheduler redrawing = new RedrawScheduler(session, new Notes(), () -> {});
    private long stageSecond;
    private long sentenceSecond;

    @Test
    void theWholeRunIsChartedBeforeItsVerdictAndWithoutTheStage() {
        session.setMode(Session.Mode.FROM_START);
        while (!session.player().isSettled()) {
            work();
        }
        drawn.clear();

        while (!session.playback().isSettled()) {
            work();
        }

        assertThat(drawn).hasSize(4).startsWith("chart of 30 s", "Simulating the whole run…", "chart of 30 s");
        assertThat(drawn.get(3)).startsWith("The whole run ends stuck");
    }

    @Test
    void thePlayheadWaitsForTheVerdict() {
        session.playback().seek(30 * Time.SECOND);
        while (!session.playback().isSettled()) {
            work();
            assertThat(session.player().isSeeking()).isFalse();
        }

        assertThat(session.playback().isOver()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 3, 10})
    void theSentenceIsAlwaysOfTheSameSecondAsTheStage(double speed) {
        session.player().setSpeed(speed);
        session.player().play();
        for (int tick = 1; tick <= 150; tick++) {
            slices.work();
            redrawing.tick(tick * 16 * Time.MILLISECOND, false);

            assertThat(sentenceSecond).as("tick %d", tick).isEqualTo(stageSecond);
        }
        assertThat(stageSecond).isPositive();
    }

    /** The wall clock stands still, so no frame comes for having waited. */
    private void work() {
        slices.work();
        redrawing.tick(1, false);
    }

    private final class Notes implements RedrawScheduler.View {
        @Override
        public void move(long wallClock) {}

        @Override
        public void drawStage() {
            drawn.add("stage");
            stageSecond = session.frame().now() / Time.SECOND;
        }

        @Override
        public boolean drawChart(long wallClock) {
            drawn.add(
                    "chart of " + session.playback().charted().history().rows().size() + " s");
            return false;
        }

        @Override
        public void drawSentence() {
            sentenceSecond = session.frame().now() / Time.SECOND;
            drawn.add(new Commentary(session).note().text());
        }

        @Override
        public void drawTheRest() {}
    }
}
