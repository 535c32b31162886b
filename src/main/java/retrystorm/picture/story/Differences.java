package retrystorm.picture.story;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.policy.CustomPolicy;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;

/** Describes how one scenario differs from another. */
public final class Differences {
    private static final int MAX_EVENTS_NAMED = 5;

    private Differences() {}

    /** Returns what the second has that the first has not, such as "Backoff on, Workers 20". Their lengths are not compared. */
    public static String between(Scenario from, Scenario to) {
        if (from.isSameAs(to)) {
            return "";
        }
        if (!from.policies().equals(to.policies())) {
            List<String> places =
                    to.policies().keySet().stream().map(Owner::label).toList();
            String policy = places.isEmpty()
                    ? "the settings in place of your policy"
                    : from.policies().keySet().equals(to.policies().keySet())
                            ? "another version of your policy"
                            : "your policy at " + Words.list(places);
            return Words.joinNonEmpty(", ", policy, between(withPolicies(from, from, to), withPolicies(to, from, to)));
        }
        List<String> parts = new ArrayList<>();
        onlyIn(to, from).forEach(part -> parts.add(part + " added"));
        onlyIn(from, to).forEach(part -> parts.add(part + " removed"));
        reorderedCallers(from, to).forEach(caller -> parts.add("another order of calls from " + caller.name()));
        String separator = parts.isEmpty() ? ", " : "; ";
        Optional<Preset> preset = Stream.of(Preset.values())
                .filter(one -> one.isUsedBy(to) && !one.isUsedBy(withSharedOwners(from, to)))
                .findFirst();
        preset.ifPresent(one -> parts.add(one.label()));
        String settings = String.join(
                ", ",
                settingsChanged(preset.map(one -> from.withAll(one.on(from))).orElse(from), to));
        List<String> events = eventsChanged(from, to);
        if (!settings.isEmpty()) {
            parts.add(settings + (events.isEmpty() ? "" : " from the start"));
        }
        parts.addAll(events);
        if (from.seed() != to.seed()) {
            parts.add("seed " + to.seed());
        }
        return String.join(separator, parts);
    }

    /** Names the parts and calls that the other lacks. A call to or from such a part is not named too. */
    private static Stream<String> onlyIn(Scenario one, Scenario other) {
        List<Owner> own = one.owners().stream()
                .filter(owner -> !other.settings().containsKey(owner))
                .toList();
        Set<String> parts = own.stream()
                .filter(owner -> owner.scope() != Scope.CALLS)
                .map(Owner::name)
                .collect(Collectors.toSet());
        return own.stream()
                .filter(owner -> owner.scope() != Scope.CALLS
                        || !(parts.contains(owner.name()) || parts.contains(owner.callee())))
                .map(owner -> owner.scope() == Scope.CALLS
                        ? "the call " + owner.label()
                        : "the " + owner.scope().noun() + " “" + owner.name() + "”");
    }

    private static Stream<Owner> reorderedCallers(Scenario from, Scenario to) {
        Scenario before = withSharedOwners(from, to);
        Scenario after = withSharedOwners(to, from);
        return after.owners().stream()
                .filter(owner ->
                        owner.scope() != Scope.CALLS && !before.callsFrom(owner).equals(after.callsFrom(owner)));
    }

    private static Scenario withSharedOwners(Scenario one, Scenario other) {
        Map<Owner, Settings> shared = new LinkedHashMap<>(one.settings());
        one.owners().stream()
                .filter(owner -> !other.settings().containsKey(owner))
                .forEach(shared::remove);
        return one.withSettings(shared);
    }

    /** A copy without the settings that the policies of either side replace, which are no difference worth listing. */
    private static Scenario withPolicies(Scenario scenario, Scenario from, Scenario to) {
        Map<Owner, CustomPolicy> both = new LinkedHashMap<>(from.policies());
        both.putAll(to.policies());
        Scenario copy = new Scenario(
                "", "", scenario.seed(), scenario.duration(), scenario.settings(), scenario.events(), List.of(), both);
        return new Scenario("", "", copy.seed(), copy.duration(), copy.settings(), copy.events());
    }

    /** Lists the changes that apply everywhere first, and then the rest grouped by owner. */
    private static List<String> settingsChanged(Scenario from, Scenario to) {
        List<String> parts = new ArrayList<>();
        Map<Owner, List<String>> own = new LinkedHashMap<>();
        for (Parameter<?> parameter : Parameters.all()) {
            List<Owner> owners = to.owners(parameter.scope());
            long values = owners.stream()
                    .map(owner -> to.settings(owner).get(parameter))
                    .distinct()
                    .count();
            for (Owner owner : owners) {
                Settings after = to.settings(owner);
                Settings before = from.settings().get(owner);
                if (before == null || before.get(parameter).equals(after.get(parameter))) {
                    continue;
                }
                if (values == 1) {
                    parts.add(Captions.of(parameter, after));
                    break;
                }
                own.computeIfAbsent(owner, unused -> new ArrayList<>()).add(Captions.of(parameter, after));
            }
        }
        own.forEach((owner, changes) -> parts.add(owner.label() + ": " + String.join(", ", changes)));
        return parts;
    }

    private static List<String> eventsChanged(Scenario from, Scenario to) {
        List<Event> before = Captions.withoutDrags(from);
        List<Event> after = Captions.withoutDrags(to);
        List<String> parts = Stream.concat(
                        after.stream()
                                .filter(event -> !before.contains(event))
                                .map(event -> Captions.of(event) + " at " + Words.clock(event.at())),
                        before.stream()
                                .filter(event -> !event.live() && !after.contains(event))
                                .map(event ->
                                        "without the event “" + Captions.of(event) + "” at " + Words.clock(event.at())))
                .toList();
        int unnamed = parts.size() - MAX_EVENTS_NAMED;
        return unnamed <= 1
                ? parts
                : Stream.concat(parts.stream().limit(MAX_EVENTS_NAMED), Stream.of(unnamed + " more changes of events"))
                        .toList();
    }
}
