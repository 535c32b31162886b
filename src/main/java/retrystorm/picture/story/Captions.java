package retrystorm.picture.story;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.policy.Backoff;
import retrystorm.policy.Jitter;
import retrystorm.policy.RetryDelay;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Preset;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.verdict.Demand;

/** Describes events and settings in a few words. */
public final class Captions {
    /** Moves of one control closer together than this share of the run are one drag. */
    private static final double MAX_DRAG_GAP = 0.025;

    private Captions() {}

    public static String of(Event event) {
        if (!event.label().isBlank()) {
            return StringUtils.normalizeSpace(event.label());
        }
        List<Assignment<?>> sets = event.sets();
        for (Preset preset : Preset.values()) {
            if (sets.size() > 1
                    && sets.containsAll(
                            preset.policy(sets.get(sets.size() - 1).address().owner()))) {
                return preset.label();
            }
        }
        Stream<String> bursts = event.bursts().stream()
                .map(burst ->
                        Words.count(burst.operations()) + " " + burst.group().name() + " at once");
        return Stream.concat(sets.stream().map(Captions::of), bursts).distinct().collect(Collectors.joining(", "));
    }

    public static String of(Assignment<?> assignment) {
        Owner owner = assignment.address().owner();
        if (assignment.parameter().equals(ServiceParameters.STATE)) {
            return (owner == null ? "every service" : owner.name()) + " " + assignment.shownValue();
        }
        return (owner == null ? "" : owner.label() + ": ")
                + of(assignment.parameter(), assignment.applyTo(Settings.DEFAULTS));
    }

    public static String of(Parameter<?> parameter, Settings settings) {
        String value = settings.show(parameter);
        if (PolicyPlaces.decides(settings) && PolicyPlaces.replaces(parameter)) {
            return "Your policy decides";
        }
        if (parameter.equals(PolicyPlaces.ROLE)) {
            return "No retries";
        }
        if (parameter.equals(CallParameters.ATTEMPTS)) {
            return !MainSwitch.CAP.isOn(settings)
                    ? "No cap"
                    : settings.isDefault(parameter) ? "No retries" : "Cap of " + value;
        }
        if (parameter.equals(CallParameters.BACKOFF)) {
            return MainSwitch.BACKOFF.isOn(settings)
                    ? "Backoff on"
                    : settings.get(CallParameters.BACKOFF) == Backoff.LINEAR
                            ? "Linear backoff"
                            : settings.isDefault(parameter) ? "No wait" : "Fixed wait";
        }
        if (parameter.equals(CallParameters.JITTER)) {
            return settings.isDefault(parameter)
                    ? "Jitter off"
                    : settings.get(CallParameters.JITTER) == Jitter.PROPORTIONAL
                            ? "Jitter on"
                            : StringUtils.capitalize(value) + " jitter";
        }
        if (parameter.equals(QueueParameters.PAUSED)) {
            return settings.isDefault(parameter) ? "Consumers resumed" : parameter.label();
        }
        return parameter.label() + " " + value;
    }

    /** The events, with each drag of a slider reduced to where it ended. */
    public static List<Event> withoutDrags(Scenario scenario) {
        List<Event> kept = new ArrayList<>();
        for (Event event : scenario.events()) {
            Event previous = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (previous != null
                    && isChange(previous)
                    && isChange(event)
                    && event.at() - previous.at() <= MAX_DRAG_GAP * scenario.duration()
                    && addresses(previous).containsAll(addresses(event))) {
                List<Assignment<?>> sets = new ArrayList<>(previous.sets());
                sets.removeIf(set -> addresses(event).contains(set.address()));
                sets.addAll(event.sets());
                kept.set(kept.size() - 1, event.doing(sets, List.of()));
            } else {
                kept.add(event);
            }
        }
        return kept;
    }

    /** The figures that matter most in a scenario, in a line. */
    public static String system(Scenario scenario) {
        Demand demand = Demand.of(scenario);
        Owner service = demand.busiest();
        double capacity = demand.capacity(service);
        Stream<String> calls = scenario.owners(Scope.CALLS).stream()
                .filter(site -> site.target().equals(service))
                .limit(1)
                .map(scenario::settings)
                .flatMap(site -> Stream.of(of(CallParameters.TIMEOUT, site), of(CallParameters.ATTEMPTS, site)));
        Stream<String> faults = scenario.events().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT)
                .limit(2)
                .map(event ->
                        of(event) + (event.duration() > 0 ? " for " + Words.span(Time.seconds(event.duration())) : ""));
        String start = "Capacity " + (Double.isFinite(capacity) ? Words.amount(capacity) + "/s" : "unlimited");
        return Stream.concat(calls, faults).map(part -> "; " + part).collect(Collectors.joining("", start, "."));
    }

    /** The first waits that a call site's backoff gives, such as "Wait 1, 2, 4, 8 … 30 s". */
    public static String waits(Settings site) {
        RetryDelay delay = CallParameters.retryDelay(site);
        if (delay.withoutJitter(2) == 0) {
            return "Retry at once";
        }
        if (delay.withoutJitter(1) == delay.withoutJitter(2)) {
            return "Always wait " + Words.span(Time.seconds(delay.withoutJitter(1)));
        }
        boolean millis = delay.withoutJitter(1) < Time.SECOND / 10;
        String first = LongStream.rangeClosed(1, 4)
                .map(delay::withoutJitter)
                .distinct()
                .mapToObj(wait -> Words.amount(Time.seconds(wait) * (millis ? 1000 : 1)))
                .collect(Collectors.joining(", "));
        boolean capped = delay.withoutJitter(4) == delay.maxDelay();
        return "Wait " + first + (capped ? "" : " …") + (millis ? " ms" : " s");
    }

    private static boolean isChange(Event event) {
        return event.kind() == Event.Kind.ACTION
                && event.label().isEmpty()
                && event.end() == event.at()
                && event.bursts().isEmpty();
    }

    private static List<Address<?>> addresses(Event event) {
        return event.sets().stream().<Address<?>>map(Assignment::address).toList();
    }
}
