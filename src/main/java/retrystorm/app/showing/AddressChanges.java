package retrystorm.app.showing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.FileErrors;
import retrystorm.format.ScenarioWriter;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Limits;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/**
 * Converts a scenario's changes to and from the parts of a page's address: {@code PATH=VALUE} for a starting value,
 * {@code PATH@TIME=VALUE} for a live change, and {@code event=} followed by an event's YAML.
 */
public final class AddressChanges {
    private static final String EVENT = "event";
    private static final String DURATION = "duration";

    private static final String SEED = "seed";
    /** A name may have an @ too, but then a dot and a parameter's key come after it. */
    private static final Pattern LIVE_CHANGE = Pattern.compile("@(?![^@.]*+\\.[a-z])[^@]*+$");

    private AddressChanges() {}

    public static PageAddress between(Scenario original, Scenario changed) {
        PageAddress address = PageAddress.EMPTY;
        for (Parameter<?> parameter : Parameters.all()) {
            address = address.then(of(startingValues(parameter, original, changed)));
        }
        address = address.withIf(changed.duration() != original.duration(), DURATION, Words.exact(changed.duration()));
        address = address.withIf(changed.seed() != original.seed(), SEED, String.valueOf(changed.seed()));
        List<Event> added = new ArrayList<>(changed.events());
        original.events().forEach(added::remove);
        for (Event event : added) {
            address = event.live()
                    ? address.then(of(event.sets(), "@" + Words.exact(event.at())))
                    : address.with(EVENT, ScenarioWriter.write(event));
        }
        return address;
    }

    /** Throws {@link BadInputException} if a part is not a change, or if the result is invalid. */
    public static Scenario apply(Scenario original, PageAddress address) {
        Scenario scenario = address.read(DURATION, value -> Overrides.apply(original, DURATION, value))
                .orElse(original);
        for (PageAddress.Part part : address.without(DURATION).parts()) {
            Scenario before = scenario;
            scenario = part.read(value -> apply(before, part.key(), value));
        }
        Scenario result = scenario;
        return BadInputException.withPrefix(
                "The address asks for something that cannot run. ", () -> Validator.enforce(result));
    }

    /** Applies changes to a lesson's step, where only the settings that have controls may change. */
    public static Scenario apply(Scenario original, PageAddress address, List<Address<?>> controls) {
        Scenario changed = apply(original, address);
        Scenario undone = changed;
        for (Address<?> control : controls) {
            for (Owner owner : original.ownersAt(control)) {
                undone = restored(undone, original, new Address<>(owner, control.parameter()));
                for (MainSwitch mainSwitch :
                        MainSwitch.switchedBy(control).stream().toList()) {
                    undone = restored(undone, original, new Address<>(owner, mainSwitch.slider()));
                }
            }
        }
        if (!undone.equals(original)) {
            throw new BadInputException("The address has "
                    + Spelling.quote(between(original, undone).print()) + ". This step has no control for that.");
        }
        return changed;
    }

    private static <T> Scenario restored(Scenario changed, Scenario original, Address<T> address) {
        return changed.with(
                address.to(original.settings(requireNonNull(address.owner())).get(address.parameter())));
    }

    /** Parses a time within the run. */
    public static long moment(String text, Scenario scenario) {
        long time = Time.ofSeconds(Quantity.DURATION.parse(text));
        if (time > scenario.duration()) {
            throw new BadInputException("The run ends at " + Words.exact(scenario.duration()) + ".");
        }
        return time;
    }

    private static Scenario apply(Scenario scenario, String key, String value) {
        if (key.equals(EVENT)) {
            FileErrors mistakes = new FileErrors("The event");
            Event event =
                    new EventReader(scenario).event(Field.root(value, mistakes, "It needs at, and set or burst."));
            mistakes.throwIfAny();
            return scenario.withEvent(event);
        }
        if (key.equals(SEED)) {
            return scenario.withSeed(Limits.SEED.parse(value).longValue());
        }
        if (!LIVE_CHANGE.matcher(key).find()) {
            return Overrides.apply(scenario, key, value);
        }
        Assignment<?> set = Address.parse(StringUtils.substringBeforeLast(key, "@"), scenario.owners())
                .toText(value);
        long at = moment(StringUtils.substringAfterLast(key, "@"), scenario);
        List<Event> events = new ArrayList<>(scenario.events());
        List<Assignment<?>> sets = new ArrayList<>();
        // Live changes at the same time are merged into one event.
        events.stream()
                .filter(event -> event.at() == at)
                .reduce((first, second) -> second)
                .filter(Event::live)
                .ifPresent(last -> {
                    events.remove(events.lastIndexOf(last));
                    sets.addAll(last.sets());
                });
        sets.add(set);
        events.add(Event.liveChange(at, List.copyOf(sets)));
        return scenario.withEvents(events);
    }

    private static <T> List<Assignment<?>> startingValues(Parameter<T> parameter, Scenario original, Scenario changed) {
        List<Owner> owners = changed.owners(parameter.scope());
        Function<Owner, T> value = owner -> changed.settings(owner).get(parameter);
        List<Owner> differing = owners.stream()
                .filter(owner ->
                        !value.apply(owner).equals(original.settings(owner).get(parameter)))
                .toList();
        if (!differing.isEmpty() && owners.stream().map(value).distinct().count() == 1) {
            return List.of(Address.everywhere(parameter).to(value.apply(owners.get(0))));
        }
        return differing.stream()
                .<Assignment<?>>map(owner -> new Address<>(owner, parameter).to(value.apply(owner)))
                .toList();
    }

    public static PageAddress of(List<Assignment<?>> startingValues) {
        return of(startingValues, "");
    }

    private static PageAddress of(List<Assignment<?>> sets, String when) {
        return new PageAddress(sets.stream()
                .map(set -> new PageAddress.Part(set.address().path() + when, set.printedValue()))
                .toList());
    }
}
