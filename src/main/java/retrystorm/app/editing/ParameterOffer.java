package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.ServiceName;
import retrystorm.param.Topic;
import retrystorm.scenario.Address;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;

/**
 * A parameter in a menu, with the parts for which it can be chosen.
 *
 * @param addresses first the one for every part, if it can be set for all of them
 */
public record ParameterOffer(Parameter<?> parameter, List<Address<?>> addresses) {
    /** Returns what a tipping map can vary, by topic. An optional feature is offered only for the parts that have it. */
    public static List<ParameterOffer> toVary(Scenario scenario) {
        return Stream.of(Topic.values())
                .flatMap(topic -> of(scenario, topic, Parts.using(scenario, topic)))
                .filter(offer -> !(offer.parameter().type() instanceof ServiceName))
                .toList();
    }

    /** Returns every starting value that can be set, by topic. */
    public static List<ParameterOffer> toSet(Scenario scenario) {
        return Stream.of(Topic.values())
                .flatMap(topic -> of(scenario, topic, scenario.owners()))
                .toList();
    }

    public static String partLabel(Address<?> address) {
        Owner owner = address.owner();
        return owner == null ? "Every " + address.parameter().scope().noun() : owner.label();
    }

    private static Stream<ParameterOffer> of(Scenario scenario, Topic topic, List<Owner> candidates) {
        return Parameters.all().stream()
                .filter(parameter -> parameter.topic() == topic)
                .map(parameter -> of(scenario, parameter, candidates))
                .filter(offer -> !offer.addresses().isEmpty());
    }

    private static ParameterOffer of(Scenario scenario, Parameter<?> parameter, List<Owner> candidates) {
        List<Owner> owners = candidates.stream()
                .filter(owner ->
                        owner.scope() == parameter.scope() && Parts.canSet(scenario, new Address<>(owner, parameter)))
                .toList();
        List<Address<?>> addresses = new ArrayList<>();
        boolean all = !owners.isEmpty() && owners.equals(scenario.owners(parameter.scope()));
        if (all) {
            addresses.add(Address.everywhere(parameter));
        }
        if (!all || owners.size() > 1) {
            owners.forEach(owner -> addresses.add(new Address<>(owner, parameter)));
        }
        return new ParameterOffer(parameter, List.copyOf(addresses));
    }
}
