package retrystorm.picture.ring;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.run.Frame;
import retrystorm.run.ServiceFacts;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Guard;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.ServiceParameters;
import retrystorm.verdict.ActiveLoop;

/** A setting that can cut a link of a ring: one of the guards, or one of the other settings that are listed here. */
final class Defence {
    static final Defence BACKOFF = ofSwitch("Backoff", MainSwitch.BACKOFF);
    static final Defence JITTER = ofSwitch("Jitter", MainSwitch.JITTER);
    static final Defence CAP = ofSwitch("Cap", MainSwitch.CAP);
    static final Defence NEWEST_FIRST = whenSet("LIFO", ServiceParameters.QUEUE_ORDER);
    static final Defence CANCEL = whenSet("Cancellation", ServiceParameters.CANCEL);
    static final Defence COALESCE = whenSet("Coalescing", CacheParameters.COALESCE);
    static final Defence STALE = whenSet("Stale-while-revalidate", CacheParameters.STALE);
    static final Defence AUTOSCALE = whenSet("Autoscaling", ReplicaParameters.AUTOSCALE);
    static final Defence PANIC = whenSet("Panic mode", ReplicaParameters.HEALTH_PANIC);
    static final Defence NO_WAITING = whenSet("Non-blocking", ServiceParameters.BLOCKING);
    static final Defence TIMEOUT = whenSet("Timeout", CallParameters.TIMEOUT);
    static final Defence FREE_HANDSHAKES = whenNotSet("No setup cost", ConnectionParameters.SETUP);
    static final Defence LAZY_RECONNECT = whenNotSet("Reconnect later", ConnectionParameters.RECONNECT);
    static final Defence NO_HEDGES = whenNotSet("No hedges", ParallelParameters.HEDGE_AFTER);
    static final Defence NO_RESTARTS = whenNotSet("Readiness only", ReplicaParameters.HEALTH_ACTION);
    static final Defence PATIENT_CHECKS = whenNotSet("Lenient probes", ReplicaParameters.HEALTH_TIMEOUT);

    static final Defence BACKLOG_LIMIT = whenSet("Backlog limit", QueueParameters.LIMIT);
    static final Defence DROP_OLD_JOBS = whenSet("Drop old jobs", QueueParameters.MAX_AGE);
    static final Defence NEWEST_JOB_FIRST = whenSet("LIFO", QueueParameters.ORDER);
    static final Defence DEAD_LETTERS = whenSet("Dead letters", QueueParameters.DELIVERIES);
    static final Defence FEW_CONSUMERS = whenAnsweredInTime("Few consumers", QueueParameters.CONSUMERS);
    static final Defence LONG_VISIBILITY = whenAnsweredInTime("Long visibility", QueueParameters.VISIBILITY);

    /** In the order of the catalogue. */
    private static final List<Defence> GUARDS = Stream.of(Guard.values())
            .map(guard -> new Defence(guard.label(), guard.parameters(), (own, service) -> guard.isOn(own)))
            .toList();

    private final String label;
    private final List<Parameter<?>> parameters;
    private final BiPredicate<Settings, ServiceFacts> on;

    private Defence(String label, List<Parameter<?>> parameters, BiPredicate<Settings, ServiceFacts> on) {
        this.label = label;
        this.parameters = parameters;
        this.on = on;
    }

    private static Defence ofSwitch(String label, MainSwitch remedy) {
        return new Defence(label, List.of(remedy.toggle(), remedy.slider()), (own, service) -> remedy.isOn(own));
    }

    private static Defence whenSet(String label, Parameter<?> parameter) {
        return new Defence(label, List.of(parameter), (own, service) -> !own.isDefault(parameter));
    }

    private static Defence whenNotSet(String label, Parameter<?> harmful) {
        return new Defence(label, List.of(harmful), (own, service) -> own.isDefault(harmful));
    }

    /** It is on if the service can answer all the consumers within the visibility timeout. */
    private static Defence whenAnsweredInTime(String label, Parameter<?> parameter) {
        return new Defence(
                label,
                List.of(parameter),
                (queue, service) -> queue.get(QueueParameters.CONSUMERS)
                        < service.capacity() * queue.get(QueueParameters.VISIBILITY));
    }

    static Defence of(Guard guard) {
        return GUARDS.get(List.of(Guard.values()).indexOf(guard));
    }

    /** The guards that act at these positions. */
    static Stream<Defence> at(Guard.Position... positions) {
        return Stream.of(Guard.values())
                .filter(guard -> List.of(positions).contains(guard.position()))
                .map(Defence::of);
    }

    String label() {
        return label;
    }

    /** The call site, the queue or the service of this loop that has the setting. */
    Owner owner(ActiveLoop loop) {
        Scope scope = parameters.get(0).scope();
        return scope == Scope.CALLS ? loop.site() : scope == Scope.QUEUES ? loop.place() : loop.service();
    }

    boolean isOn(Frame frame, ActiveLoop loop) {
        return !isReplaced(frame, loop) && on.test(frame.settings(owner(loop)), frame.service(loop.service()));
    }

    /** Whether a user's own policy has taken its place, so that it is neither on nor off. */
    boolean isReplaced(Frame frame, ActiveLoop loop) {
        return PolicyPlaces.replaces(parameters.get(0)) && PolicyPlaces.decides(frame.settings(loop.site()));
    }

    /** Whether it only delays attempts, and prevents none. */
    boolean delays() {
        return equals(BACKOFF) || equals(JITTER);
    }

    boolean isSetBy(Assignment<?> assignment, ActiveLoop loop) {
        return parameters.contains(assignment.parameter())
                && assignment.address().covers(owner(loop));
    }
}
