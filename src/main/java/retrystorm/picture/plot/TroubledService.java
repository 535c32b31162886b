package retrystorm.picture.plot;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.metrics.Metric;
import retrystorm.run.Summary;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Cause;
import retrystorm.verdict.GroupStatus;

/** Chooses the service to chart when none is selected. */
final class TroubledService {
    private TroubledService() {}

    /** @param usual the service that is charted while nothing is wrong */
    static Owner of(Summary run, Owner usual) {
        if (run.loops().isEmpty() && run.judgement().cause() instanceof Cause.Overload overload) {
            return overload.resource().service();
        }
        return run.loopService().orElseGet(() -> worstOff(run, usual));
    }

    private static Owner worstOff(Summary run, Owner usual) {
        List<Owner> reached = troubledGroup(run)
                .map(new CallGraph(run.scenario())::servicesBeneath)
                .orElse(List.of());
        // The chart leaves the usual service only for one that is clearly worse off, so that it does not flit between
        // two.
        return reached.stream()
                .max(Comparator.comparingDouble(service -> trouble(run, service)))
                .filter(worst -> !reached.contains(usual) || trouble(run, worst) > 2 * trouble(run, usual))
                .orElse(usual);
    }

    /** The queue that is in trouble, or that last was, unless a client group has fared worse. */
    static Optional<Owner> queue(Summary run) {
        return troubledGroup(run).filter(Owner::isQueue);
    }

    /** The group that is worst off or, if all are well, the last that was not. */
    private static Optional<Owner> troubledGroup(Summary run) {
        return Optional.of(run.diagnosis().worst())
                .filter(worst -> !worst.isCalm())
                .or(() -> run.diagnosis().groups().stream()
                        .filter(group -> group.troubleEnd() > 0)
                        .max(Comparator.comparingInt(GroupStatus::troubleEnd)))
                .map(GroupStatus::group);
    }

    /** The requests that it has failed to serve in time, and those that are waiting. */
    private static double trouble(Summary run, Owner service) {
        return Stream.of(Metric.WASTED, Metric.REJECTED, Metric.LOST, Metric.CANCELLED, Metric.QUEUED)
                .map(metric -> run.totals().get(service, metric))
                .reduce(0.0, Double::sum);
    }
}
