package retrystorm.scenario.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.guard.RateLimit;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;

/** Makes a scenario larger or smaller, in its starting values and its events alike. */
public final class ScaleModel {
    private ScaleModel() {}

    /** Scales traffic and servers together, each parameter as it declares, so that utilisation stays the same. */
    public static Scenario resized(Scenario scenario, double factor) {
        return scaled(scenario, factor, (owner, parameter) -> switch (parameter.scaling()) {
            case NONE -> 1;
            // The burst has a finite default, which must stay the default where there is no rate limit.
            case WITH_SIZE ->
                parameter.equals(RateLimit.BURST)
                                && !Parts.rateLimited(scenario).contains(owner)
                        ? 1
                        : factor;
            case AGAINST_SIZE -> 1 / factor;
            case WITH_CLIENT -> factor / changeInClients(scenario, owner, factor);
        });
    }

    /** Multiplies one parameter wherever it is set. */
    static Scenario times(Scenario scenario, Parameter<Double> chosen, double factor) {
        return scaled(scenario, 1, (owner, parameter) -> parameter.equals(chosen) ? factor : 1);
    }

    /** Returns the factor by which the number of callers really changes: clients are whole, and a service is always one. */
    private static double changeInClients(Scenario scenario, Owner site, double factor) {
        Owner caller = scenario.named(site.name()).orElseThrow();
        double clients = scenario.settings(caller).get(ClientParameters.COUNT);
        return caller.scope() == Scope.CLIENTS ? Math.max(1, Math.rint(clients * factor)) / clients : 1;
    }

    private static Scenario scaled(
            Scenario scenario, double burstFactor, ToDoubleBiFunction<Owner, Parameter<?>> factor) {
        Map<Owner, Settings> settings = new LinkedHashMap<>(scenario.settings());
        for (Owner owner : scenario.owners()) {
            for (Parameter<?> parameter : Parameters.of(owner.scope())) {
                Assignment<?> scaled =
                        times(scenario.atStart(owner, parameter), factor.applyAsDouble(owner, parameter));
                settings.computeIfPresent(owner, (unused, own) -> scaled.applyTo(own));
            }
        }
        List<Event> events = new ArrayList<>();
        for (Event event : scenario.events()) {
            events.add(event.doing(
                    event.sets().stream()
                            .flatMap(set -> scaled(scenario, set, factor))
                            .toList(),
                    event.bursts().stream()
                            .map(burst ->
                                    new Event.Burst(burst.group(), (int) Math.ceil(burst.operations() * burstFactor)))
                            .toList()));
        }
        return scenario.withSettings(settings).withEvents(events);
    }

    /** An assignment that covers several owners is split, unless they all scale alike. */
    private static <T> Stream<Assignment<?>> scaled(
            Scenario scenario, Assignment<T> set, ToDoubleBiFunction<Owner, Parameter<?>> factor) {
        List<Owner> owners = scenario.ownersAt(set.address());
        List<Double> factors = owners.stream()
                .map(owner -> factor.applyAsDouble(owner, set.parameter()))
                .toList();
        return factors.stream().distinct().count() == 1
                ? Stream.of(times(set, factors.get(0)))
                : IntStream.range(0, owners.size()).mapToObj(i -> times(set.forOwner(owners.get(i)), factors.get(i)));
    }

    /** A client that keeps no connection pays for a handshake on every attempt, which is another kind of system. */
    private static double least(Parameter<?> parameter, double value) {
        return parameter.scaling() == Scaling.WITH_CLIENT ? Math.min(1, value) : 0;
    }

    private static Assignment<?> times(Assignment<?> set, double factor) {
        return factor != 1
                        && set.parameter().type() instanceof Quantity quantity
                        && set.value() instanceof Double value
                        && Double.isFinite(value)
                ? set.address()
                        .toText(quantity.print(
                                quantity.nearest(Math.max(least(set.parameter(), value), value * factor))))
                : set;
    }
}
