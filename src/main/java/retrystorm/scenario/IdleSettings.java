package retrystorm.scenario;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Settings;

/**
 * Finds settings that have no effect at any moment of a run. It keeps to the optional parts, CoDel and the throttle, since a
 * file often holds the values of a retry policy ready for a switch.
 */
public final class IdleSettings {
    private static final List<Parameter<?>> CHECKED = Parameters.all().stream()
            .filter(parameter ->
                    Parts.isOptional(parameter.topic()) || parameter.key().matches("(codel|throttle)\\..*"))
            .toList();

    private final Map<Address<?>, String> idle = new LinkedHashMap<>();
    private final Set<Address<?>> working = new HashSet<>();
    private final Set<Parameter<?>> everywhere = new HashSet<>();

    private IdleSettings() {}

    /**
     * A sentence for each setting that is idle in all of these scenarios.
     *
     * @param paths the paths that were varied to make the scenarios. One that names no owner is idle only if it is idle everywhere.
     */
    public static List<String> in(Stream<Scenario> scenarios, List<String> paths) {
        IdleSettings search = new IdleSettings();
        paths.forEach(path -> Parameters.find(path).ifPresent(search.everywhere::add));
        scenarios.forEach(search::inspect);
        return search.sentences();
    }

    /** Why a parameter has no effect, for the reasons that lie outside its owner's own settings. */
    public static Optional<String> whyNever(Scenario scenario, Owner owner, Parameter<?> parameter) {
        if (owner.callsQueue() && ConnectionParameters.OF_HANDSHAKES.contains(parameter)) {
            return Optional.of("No effect: a connection to a queue costs nothing.");
        }
        if (parameter.equals(ReplicaParameters.AFFECTED)
                && !Parts.setting(scenario, ServiceParameters.BY_REPLICA.toArray(new Parameter<?>[0]))
                        .contains(owner)) {
            return Optional.of("No effect: the service has no fault in this run.");
        }
        if (parameter.equals(ReplicaParameters.STARTUP)
                && !Parts.setting(
                                scenario,
                                ReplicaParameters.AUTOSCALE,
                                ReplicaParameters.CRASH_AT,
                                ReplicaParameters.HEALTH_ACTION)
                        .contains(owner)
                && Parts.sets(scenario)
                        .noneMatch(set -> set.parameter().equals(ReplicaParameters.REPLICAS)
                                && set.address().covers(owner))) {
            return Optional.of("No effect: nothing adds or restarts a replica in this run.");
        }
        return Optional.empty();
    }

    private void inspect(Scenario scenario) {
        Parts.sets(scenario)
                .filter(set -> set.address().owner() == null)
                .forEach(set -> everywhere.add(set.parameter()));
        List<Owner> owners = Parts.setting(scenario, CHECKED.toArray(new Parameter<?>[0]));
        Map<Owner, Set<Settings>> states = new LinkedHashMap<>();
        Timeline timeline = new Timeline(scenario);
        List<Event> events = scenario.events();
        int next = 0;
        for (long moment : moments(scenario)) {
            while (next < events.size() && events.get(next).at() <= moment) {
                timeline.apply(events.get(next++));
            }
            owners.forEach(owner -> states.computeIfAbsent(owner, unused -> new LinkedHashSet<>())
                    .add(timeline.settings(owner, moment)));
        }
        states.forEach(
                (owner, all) -> CHECKED.forEach(parameter -> classify(scenario, new Address<>(owner, parameter), all)));
    }

    /** Ramps are linear, so it is enough to look at the times at which events start and end. */
    private static long[] moments(Scenario scenario) {
        return LongStream.concat(
                        LongStream.of(0),
                        scenario.events().stream()
                                .flatMapToLong(
                                        event -> LongStream.of(event.at(), event.at() + event.ramp(), event.end())))
                .sorted()
                .distinct()
                .toArray();
    }

    private void classify(Scenario scenario, Address<?> address, Set<Settings> states) {
        Parameter<?> parameter = address.parameter();
        List<Settings> set = states.stream()
                .filter(settings -> !settings.isDefault(parameter))
                .toList();
        if (!set.isEmpty()) {
            whyNever(scenario, requireNonNull(address.owner()), parameter)
                    .or(() -> set.stream()
                                    .allMatch(settings ->
                                            parameter.whyNoEffect(settings).isPresent())
                            ? parameter.whyNoEffect(set.get(0))
                            : Optional.empty())
                    .ifPresentOrElse(why -> idle.putIfAbsent(address, why), () -> working.add(address));
        }
    }

    private List<String> sentences() {
        return idle.entrySet().stream()
                .flatMap(entry -> {
                    Parameter<?> parameter = entry.getKey().parameter();
                    boolean all = everywhere.contains(parameter);
                    boolean works = all
                            ? working.stream()
                                    .anyMatch(address -> address.parameter().equals(parameter))
                            : working.contains(entry.getKey());
                    return works
                            ? Stream.empty()
                            : Stream.of(entry.getValue()
                                    .replace(
                                            "No effect",
                                            (all
                                                            ? parameter.key()
                                                            : entry.getKey().path()) + " has no effect"));
                })
                .distinct()
                .toList();
    }
}
