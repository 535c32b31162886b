package retrystorm.scenario.edit;

import java.util.List;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Timeline;

/** Chooses the replicas that an injected fault affects. A service has one set of faults, for the replicas in {@code affected}. */
final class FaultTargeting {
    private final Scenario scenario;
    private final Owner service;
    private final long time;
    private final Settings now;
    private final double affected;
    private final boolean hasFault;

    FaultTargeting(Scenario scenario, Owner service, long time) {
        this.scenario = scenario;
        this.service = service;
        this.time = time;
        now = Timeline.through(scenario, time).settings(service, time);
        affected = now.get(ReplicaParameters.AFFECTED);
        hasFault = !ServiceParameters.spared(now).equals(now);
    }

    /** The fault goes to the replicas in {@code affected}, or to all replicas if those are none or already have a fault. */
    <T> List<Assignment<?>> assign(Parameter<T> fault, T value) {
        Assignment<T> set = new Address<>(service, fault).to(value);
        if (affected > 0 && (!hasFault || affected >= ReplicaParameters.most(now))) {
            return List.of(set);
        }
        if (!fault.equals(ServiceParameters.STATE)
                && !ServiceParameters.spared(now).equals(now.withDefault(fault))) {
            throw anotherFault();
        }
        return List.of(set, setAffected(Quantity.UNBOUNDED));
    }

    List<Assignment<?>> killOneMore() {
        boolean down = now.get(ServiceParameters.STATE) == ServiceParameters.State.DOWN;
        if (down && affected >= ReplicaParameters.most(now)) {
            throw new BadInputException("Every replica of " + service.name() + " is down already.");
        }
        if (!down && affected > 0 && hasFault) {
            throw anotherFault();
        }
        return List.of(
                setAffected(down ? affected + 1 : 1),
                new Address<>(service, ServiceParameters.STATE).to(ServiceParameters.State.DOWN));
    }

    /** A fault that changes {@code affected} ends when the service's next fault begins, so that the next one is not redirected. */
    long length(List<Assignment<?>> sets, long wanted) {
        return sets.stream().noneMatch(set -> set.parameter().equals(ReplicaParameters.AFFECTED))
                ? wanted
                : scenario.events().stream()
                        .filter(event -> event.at() > time
                                && event.sets().stream()
                                        .anyMatch(set -> set.address().covers(service)
                                                && ServiceParameters.strikesReplicas(set.parameter())))
                        .mapToLong(event -> event.at() - time)
                        .reduce(wanted, Math::min);
    }

    private BadInputException anotherFault() {
        return new BadInputException(
                "Another fault affects " + service.name()
                        + " now, and its replicas cannot have different faults at once. Try before it begins, or after it ends.");
    }

    private Assignment<Double> setAffected(double replicas) {
        return new Address<>(service, ReplicaParameters.AFFECTED).to(replicas);
    }
}
