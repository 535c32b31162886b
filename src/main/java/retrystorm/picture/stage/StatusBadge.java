package retrystorm.picture.stage;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.param.Harm;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** What is wrong with a box, in a word or two. */
record StatusBadge(String word, ColorRole ink) {
    /** A slowdown that is less than this comes and goes with every passing queue. */
    private static final double CLEARLY_SLOWER = 1.2;

    /** The fault that has struck a queue, or else its trouble. */
    static Optional<StatusBadge> ofQueue(Frame frame, Owner queue) {
        return faultOf(frame, queue).or(() -> {
            if (frame.rate(queue, Metric.JOBS_REJECTED) > 0) {
                return Optional.of(new StatusBadge("FULL", ColorRole.FAILURE));
            }
            return frame.diagnosis().groups().stream()
                    .filter(status -> status.group().equals(queue) && !status.isCalm())
                    .findFirst()
                    .map(status -> frame.total(queue, Metric.JOBS_OVERDUE) > 0
                            ? new StatusBadge("LATE", ColorRole.FAILURE)
                            : new StatusBadge("BEHIND", ColorRole.RETRY));
        });
    }

    static Optional<StatusBadge> faultOf(Frame frame, Owner queue) {
        return frame.diagnosis().conditions().faults().stream()
                .filter(fault -> fault.owner().equals(queue))
                .flatMap(fault -> Stream.ofNullable(fault.harm()))
                .findFirst()
                .map(harm -> new StatusBadge(harm.badge(), ColorRole.FAILURE));
    }

    /** Draws an empty box in the colour of its condition. */
    static void paintBox(Pen pen, Box box, Optional<StatusBadge> condition, boolean selected) {
        pen.tint(box, 10, condition.map(StatusBadge::ink).orElse(ColorRole.PANEL), Palette.TINT);
        pen.outline(
                box,
                10,
                selected ? ColorRole.ACCENT : condition.map(StatusBadge::ink).orElse(ColorRole.EDGE),
                selected || condition.isPresent() ? 3 : 1.5);
    }

    void paintPill(Pen pen, Box row, boolean atLeft) {
        String fitted = pen.fit(row.width() - 4, FontStyle.SMALL_STRONG, word, StringUtils.substringBefore(word, " "));
        double width = Math.min(row.width(), pen.width(fitted, FontStyle.SMALL_STRONG) + 16);
        Box pill = atLeft ? row.left(width) : row.withoutLeft(row.width() - width);
        pen.pill(pill, fitted, FontStyle.SMALL_STRONG, ink);
    }

    static Optional<StatusBadge> thrashing(Frame frame, Owner service) {
        double slowdown = frame.total(service, Metric.THRASHING);
        return slowdown < CLEARLY_SLOWER
                ? Optional.empty()
                : Optional.of(new StatusBadge("THRASHING " + Words.times(slowdown), ColorRole.FAILURE));
    }

    /** The badge for a fault or an outage of the whole service, if there is one. */
    static Optional<StatusBadge> of(Replicas replicas) {
        Replicas.State first = replicas.get(0).state();
        if (!replicas.facts.fleet() && first.isStarting()) {
            return Optional.of(new StatusBadge(first.word.toUpperCase(Locale.ROOT), first.ink));
        }
        return replicas.faultOnAll()
                .filter(harm -> harm.effect() == Harm.Effect.STOPS || replicas.inRotation() > 0)
                .map(harm -> new StatusBadge(
                        harm.badge(), harm.effect() == Harm.Effect.REFUSES ? ColorRole.BLOCKED : ColorRole.FAILURE))
                .or(() -> replicas.inRotation() > 0
                        ? Optional.empty()
                        : Optional.of(new StatusBadge(
                                replicas.facts.fleet() ? "NONE IN ROTATION" : "OUT OF ROTATION", ColorRole.FAILURE)));
    }
}
