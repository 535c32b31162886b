package retrystorm.picture.story;

import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/**
 * The rates that the sentence and the stage both show, as text. They are on one screen, so each is averaged by
 * {@link Frame#rate(Owner, Metric)} and rounded here.
 */
public final class Rates {
    private Rates() {}

    public static String text(double perSecond) {
        return Words.compact(perSecond);
    }

    public static String of(Frame frame, Owner owner, Metric metric) {
        return text(frame.rate(owner, metric));
    }

    /** What arrives at a service or a queue. */
    public static String load(Frame frame, Owner callee) {
        return text(frame.arrivals(callee));
    }

    /** What a service can finish in its present state. It must be finite. */
    public static String capacity(Frame frame, Owner service) {
        return text(frame.capacityNow(service));
    }
}
