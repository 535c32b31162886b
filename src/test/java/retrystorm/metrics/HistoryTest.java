package retrystorm.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.run.Run;

class HistoryTest {
    @Test
    void aLongRunIsKeptInBoundedRowsWithoutLosingAnything() {
        Run run = new Run(Cases.example("queueing", "rate=1/s", "duration=16384s")).advanceTo(Time.NEVER);
        History history = run.history();

        assertThat(history.rows()).hasSizeLessThanOrEqualTo(2048);
        assertThat(Arrays.stream(history.series(row -> row.sum(Metric.STARTED))).sum() * history.step())
                .isEqualTo(run.summary().totals().sum(Metric.STARTED));
    }
}
