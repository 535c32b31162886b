package retrystorm.scenario.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Scenario;

/** Makes a scenario larger or smaller, in its starting values and its events alike. */
public final class ScaleModel {
    private ScaleModel() {}

    /** Traffic and servers together, each parameter as it declares. How busy they are stays as it is. */
    public static Scenario resized(Scenario scenario, double factor) {
        return withBursts(
                scaled(scenario, (owner, parameter) -> switch (parameter.scaling()) {
                    case NONE -> 1;
                    case WITH_SIZE -> factor;
                    case AGAINST_SIZE -> 1 / factor;
                    case WITH_CLIENT -> factor / changeInClients(scenario, owner, factor);
                }),
                factor);
    }

    /** With more or fewer users, and the same servers. */
    public static Scenario withTraffic(Scenario scenario, double factor) {
        return withBursts(
                scaled(
                        scenario,
                        (owner, parameter) -> parameter.equals(
                                        ClientParameters.closedLoop(scenario.settings(owner))
                                                ? ClientParameters.COUNT
                                                : ClientParameters.RATE)
                                ? factor
                                : 1),
                factor);
    }

    /** With one parameter multiplied wherever it stands. */
    static Scenario times(Scenario scenario, Parameter<Double> chosen, double factor) {
        return scaled(scenario, (owner, parameter) -> parameter.equals(chosen) ? factor : 1);
    }

    /** There are always whole clients, and a service is one, so each may be left with less traffic. */
    private static double changeInClients(Scenario scenario, Owner site, double factor) {
        Owner caller = scenario.named(site.name()).orElseThrow();
        double clients = scenario.settings(caller).get(ClientParameters.COUNT);
        return caller.scope() == Scope.CLIENTS ? Math.max(1, Math.rint(clients * factor)) / clients : 1;
    }

    private static Scenario scaled(Scenario scenario, ToDoubleBiFunction<Owner, Parameter<?>> factor) {
        Map<Owner, Settings> settings = new LinkedHashMap<>(scenario.settings());
        for (Owner owner : scenario.owners()) {
            for (Parameter<?> parameter : Parameters.of(owner.scope())) {
                Assignment<?> scaled = scaled(scenario, owner, parameter, factor);
                settings.computeIfPresent(owner, (unused, own) -> scaled.applyTo(own));
            }
        }
        return scenario.withSettings(settings)
                .withEvents(scenario.events().stream()
                        .map(event -> event.doing(
                                event.sets().stream()
                                        .flatMap(set -> scaled(scenario, set, factor))
                                        .toList(),
                                event.bursts()))
                        .toList());
    }

    private static <T> Assignment<?> scaled(
            Scenario scenario, Owner owner, Parameter<T> parameter, ToDoubleBiFunction<Owner, Parameter<?>> factor) {
        return times(scenario.atStart(owner, parameter), factor.applyAsDouble(owner, parameter));
    }

    /** One that covers several owners is split, unless they all scale alike. */
    private static <T> Stream<Assignment<?>> scaled(
            Scenario scenario, Assignment<T> set, ToDoubleBiFunction<Owner, Parameter<?>> factor) {
        List<Owner> owners = scenario.ownersAt(set.address());
        List<Double> factors = owners.stream()
                .map(owner -> factor.applyAsDouble(owner, set.parameter()))
                .toList();
        return factors.stream().distinct().count() == 1
                ? Stream.of(times(set, factors.get(0)))
                : IntStream.range(0, owners.size())
                        .mapToObj(i ->
                                times(new Address<>(owners.get(i), set.parameter()).to(set.value()), factors.get(i)));
    }

    private static Assignment<?> times(Assignment<?> set, double factor) {
        return factor != 1
                        && set.parameter().type() instanceof Quantity quantity
                        && set.value() instanceof Double value
                        && Double.isFinite(value)
                ? set.address().toText(quantity.print(quantity.nearest(value * factor)))
                : set;
    }

    private static Scenario withBursts(Scenario scenario, double factor) {
        return scenario.withEvents(scenario.events().stream()
                .map(event -> event.doing(
                        event.sets(),
                        event.bursts().stream()
                                .map(burst ->
                                        new Event.Burst(burst.group(), (int) Math.ceil(burst.operations() * factor)))
                                .toList()))
                .toList());
    }
}
