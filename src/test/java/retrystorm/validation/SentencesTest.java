package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.story.Narrator;
import retrystorm.picture.story.Sentence;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Reads the sentence every few seconds of random systems, beside their raw counts. */
class SentencesTest {
    static IntStream seeds() {
        return IntStream.range(0, Cases.FULL ? 300 : 15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noSentenceSaysThatAllIsWellAgainstTheNumbers(int seed) {
        Scenario scenario = Cases.yaml(RandomSystems.yaml(seed));
        Run run = new Run(scenario);
        for (long at = 0; at <= scenario.duration() && !run.hitSizeLimit(); at += 3 * Time.SECOND) {
            Frame frame = run.advanceTo(at).frame(Traffic.NONE);
            Sentence sentence = Narrator.describe(frame);
            String said = "at " + Words.clock(at) + ": " + sentence;

            assertThat(sentence.text()).as(said).doesNotContain("NaN", "Infinity", "{}", "  ", " -");
            if (sentence.tone() == Sentence.Tone.GOOD) {
                scenario.owners(Scope.CLIENTS).forEach(group -> assertServed(frame, group, said));
            }
            if (sentence.text().contains("everyone is served")) {
                Reading lately = frame.history().recentMean(10).orElseThrow();
                assertThat(lately.sum(Metric.FAILED) + lately.sum(Metric.DEGRADED))
                        .as(said)
                        .isZero();
            }
            if (sentence.text().contains("obody is served")) {
                assertThat(frame.history().recentMean(1).orElseThrow().sum(Metric.SUCCEEDED))
                        .as(said)
                        .isZero();
            }
        }
    }

    private static void assertServed(Frame frame, Owner group, String said) {
        double served = 2 * frame.rate(group, Metric.SUCCEEDED, 2);
        double failed = 2 * frame.rate(group, Metric.FAILED, 2);
        double perSecond = frame.total(group, Metric.STARTED) / Math.max(1, Time.seconds(frame.now()));

        // Two seconds are a small sample, so a few failures in them contradict nothing.
        assertThat(failed).as(said).isLessThanOrEqualTo(3 + 0.25 * (served + failed));
        assertThat(frame.total(group, Metric.UNFINISHED)).as(said).isLessThanOrEqualTo(110 + 3 * perSecond);
        assertThat(frame.total(group, Metric.STRANDED)).as(said).isZero();
    }
}
