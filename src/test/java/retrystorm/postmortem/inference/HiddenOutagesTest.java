package retrystorm.postmortem.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.scenario.Scenario;

/** Sets the analysis beside outages whose cause is known, and on which each fix can be tried. {@code -Dfirst=N} draws others. */
@Tag("full")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HiddenOutagesTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private final List<HiddenOutage> outages = LongStream.range(FIRST, FIRST + 40)
            .parallel()
            .mapToObj(HiddenOutage::draw)
            .toList();

    @Test
    void noWrongCauseIsNamedAndNoTrueOneIsRuledOut() {
        int right = 0;
        int borderline = 0;
        int overruled = 0;
        int doubted = 0;
        List<String> wrong = new ArrayList<>();
        for (HiddenOutage outage : outages) {
            OutageCause truth = outage.system().cause;
            right += CauseAssessment.of(outage.told("")).cause().equals(Optional.of(truth)) ? 1 : 0;
            borderline += truth.isLoop() && 2 * outage.system().fault > outage.seconds() ? 1 : 0;
            Stream.concat(Stream.of("unknown"), Stream.of(OutageCause.values()).map(OutageCause::key))
                    .forEach(stated -> {
                        CauseAssessment check = CauseAssessment.of(outage.told("reported-cause: " + stated));
                        if (!check.isStated()
                                && (stated.equals(truth.key()) || check.cause().orElse(truth) != truth)) {
                            wrong.add(truth + ", stated as " + stated + ", got " + check.cause()
                                    + outage.told("").told().answers());
                        }
                    });
            for (OutageCause stated : OutageCause.values()) {
                CauseAssessment check = CauseAssessment.of(outage.told("reported-cause: " + stated.key()));
                overruled += stated != truth && !check.isStated() ? 1 : 0;
                doubted +=
                        stated != truth && check.isStated() && !check.clashes().isEmpty() ? 1 : 0;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Named rightly %d, borderline %d; false causes ruled out %d, doubted %d%n",
                right,
                borderline,
                overruled,
                doubted);
        assertThat(wrong).isEmpty();
        assertThat(borderline).isPositive();
        assertThat(right).isGreaterThanOrEqualTo(outages.size() / 2);
    }

    @Test
    void theMarksHoldOnTheHiddenSystem() {
        List<String> missed = new ArrayList<>();
        int marks = 0;
        for (HiddenOutage outage : outages.subList(0, 10).stream()
                .filter(one -> one.system().isLoop())
                .toList()) {
            Scenario hidden = outage.system().leftAlone(0);
            for (Effect effect : AnalysisTest.report(outage.told(
                            "reported-cause: " + outage.system().cause.key()))
                    .findings()
                    .ranking()) {
                if ((effect.isReliable() || effect.isUseless())
                        && !effect.fix().applyTo(hidden).equals(hidden)) {
                    marks++;
                    if (outage.isCutBy(effect.fix()) != effect.isReliable()) {
                        missed.add(outage.system().cause + ": " + effect.fix() + " cut " + effect.cuts() + " of "
                                + effect.tried());
                    }
                }
            }
        }
        System.out.println("Of " + marks + " marks, these do not hold: " + missed);
        assertThat(5 * missed.size()).isLessThan(marks);
    }
}
