package retrystorm.postmortem;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Scenario;

/** What an analysis has found. {@link Report} puts it into words. */
public final class Findings {
    /** With this share of the outage left when nobody retries, retries are not needed to explain it. */
    private static final double MOST_OF_IT = 0.6;

    public enum Cause {
        RETRIES,
        NOT_RETRIES,
        UNEXPLAINED,
        NO_OUTAGE
    }

    final Subject subject;
    final int tried;

    /** The outage of a given scenario, its operators' actions included; NaN for an incident. */
    final double measured;

    final List<Trial> withoutRetries;

    /** As it was, and with the best fix; empty until they are known. */
    final List<Double> headroom;

    /** The typical version without retries, and with the best fix; empty until they are known. */
    final List<Trial> pictured;

    private final List<Version> versions;
    private final List<Effect> ranking;
    private final @Nullable Effect pair;

    Findings(
            Subject subject,
            List<Version> versions,
            int tried,
            double measured,
            List<Trial> withoutRetries,
            List<Effect> ranking,
            @Nullable Effect pair,
            List<Double> headroom,
            List<Trial> pictured) {
        this.subject = subject;
        this.versions = versions;
        this.tried = tried;
        this.measured = measured;
        this.withoutRetries = withoutRetries;
        this.ranking = ranking;
        this.pair = pair;
        this.headroom = headroom;
        this.pictured = pictured;
    }

    List<Version> versions() {
        return versions;
    }

    /** Each fix alone, the best first. */
    public List<Effect> ranking() {
        return ranking;
    }

    public Optional<Effect> pair() {
        return Optional.ofNullable(pair);
    }

    /** A version from the middle of those that fit. */
    public Optional<Scenario> typical() {
        return versions.isEmpty()
                ? Optional.empty()
                : Optional.of(Analysis.typical(versions).scenario());
    }

    public Cause cause() {
        if (versions.isEmpty()) {
            return subject.scenario() == null ? Cause.UNEXPLAINED : Cause.NO_OUTAGE;
        }
        return 2 * versionsNeedingRetries() > versions.size() ? Cause.RETRIES : Cause.NOT_RETRIES;
    }

    int versionsNeedingRetries() {
        return (int) IntStream.range(0, versions.size())
                .filter(i -> versions.get(i).downShare(withoutRetries.get(i)) < MOST_OF_IT)
                .count();
    }

    /** In real seconds or, with no clock, in lengths of the fault. */
    static double medianDown(List<Version> versions, List<Trial> trials) {
        return IntStream.range(0, versions.size())
                .mapToDouble(i -> {
                    Version version = versions.get(i);
                    return trials.get(i).down()
                            * (Double.isNaN(version.pace())
                                    ? 1 / Math.max(1, version.faultEnds() - version.faultBegins())
                                    : version.pace());
                })
                .sorted()
                .toArray()[versions.size() / 2];
    }
}
