package retrystorm.app.showing;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.experiment.explain.Explainer;
import retrystorm.picture.story.ExplanationText;
import retrystorm.run.Frame;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.Intervention;

/**
 * The experiment behind a ring, to play side by side: the run left alone, and the same run with its loop cut.
 *
 * @param from a moment just before the cut, at which to start playing
 * @param service the one that the loop overloads, which is charted
 */
public record Proof(String text, List<Variant> variants, long from, Owner service) {
    public static final String BUTTON = "See the test";

    private static final long LEAD_IN = 3 * Time.SECOND;
    private static final double SHOWN_AFTERWARDS = 30;
    private static final double LONGEST_RECOVERY_SHOWN = 1800;

    /** Empty unless experiments have named a loop. */
    public static Optional<Proof> of(Frame frame) {
        return frame.summary()
                .explanation()
                .filter(explanation -> !explanation.loops().isEmpty())
                .map(explanation -> of(frame, explanation));
    }

    private static Proof of(Frame frame, Explanation explanation) {
        Intervention cut = explanation.causes().get(0);
        double recovery = cut.outcome().heals()
                ? Math.min(LONGEST_RECOVERY_SHOWN, cut.outcome().healsIn())
                : 0;
        long end = Time.ofSeconds(Math.ceil(Time.seconds(explanation.at()) + 1.2 * recovery + SHOWN_AFTERWARDS));
        String label = "With " + cut.label();
        return new Proof(
                "The two runs are the same until the loop is cut. "
                        + new ExplanationText(frame.summary(), explanation).tests(false),
                List.of(
                        new Variant("With no change", scenario(frame, explanation, "", List.of(), end)),
                        new Variant(label, scenario(frame, explanation, cut.label(), cut.sets(), end))),
                Math.max(0, explanation.at() - LEAD_IN),
                explanation.loops().get(0).service());
    }

    private static Scenario scenario(
            Frame frame, Explanation explanation, String label, List<Assignment<?>> sets, long end) {
        return Explainer.scenarioOf(frame, explanation.at(), StringUtils.capitalize(label), sets)
                .withDuration(Math.min(Limits.DURATION, end));
    }
}
