package retrystorm.app.editing;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.ServiceName;
import retrystorm.param.Settings;
import retrystorm.param.ValueType;
import retrystorm.scenario.Address;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** What the control for a parameter shows and does. All of it follows from the parameter's declaration. */
public record ParameterControl<T>(Address<T> address, Session session) {
    public String id() {
        return address.parameter().key().replace('.', '-');
    }

    public String name() {
        Owner owner = address.owner();
        return address.parameter().label()
                + (owner == null
                                || owner.equals(session.selected())
                                || session.scenario().owners(owner.scope()).size() == 1
                        ? ""
                        : " (" + shortName(owner, session.scenario()) + ")");
    }

    public String help() {
        return address.parameter().help() + (address.parameter().live() ? "" : " Changing it restarts the run.");
    }

    /** Returns the words to choose from, or an empty list for a number. */
    public List<String> words() {
        ValueType<T> type = address.parameter().type();
        if (type instanceof Quantity) {
            return List.of();
        }
        if (type instanceof ChoiceSet<?> set) {
            return set.choice().words();
        }
        Stream<String> services =
                session.scenario().owners(Scope.SERVICES).stream().map(Owner::name);
        return type instanceof Choice<?> choice
                ? choice.words()
                : Stream.concat(Stream.of(ServiceName.NONE), services).toList();
    }

    /** Returns what a list shows for one of {@link #words}, such as "token bucket" for "bucket". */
    public String nameOf(String word) {
        ValueType<T> type = address.parameter().type();
        return type instanceof Choice<?> choice && choice.words().contains(word) ? type.show(type.parse(word)) : word;
    }

    public String printed(ControlValues values) {
        return values.common(address).map(address.parameter().type()::print).orElse(ControlValues.MIXED);
    }

    /** Returns the slider's value, for a parameter that is a number. */
    public Optional<Double> number(ControlValues values) {
        return values.at(address).stream().findFirst().map(settings -> (Double) settings.get(address.parameter()));
    }

    /** Returns whether the value is this word or, for a set of words, includes it. */
    public SwitchState has(String word, ControlValues values) {
        List<Settings> all = values.at(address);
        return SwitchState.of(
                all.stream()
                        .filter(settings -> settings.print(address.parameter()).contains(word))
                        .count(),
                all.size());
    }

    /** Returns the state of a parameter that is on or off. */
    public SwitchState isOn(ControlValues values) {
        return has("true", values);
    }

    /** Switches it off if it is on everywhere, and otherwise on. */
    public void flip() {
        enter(String.valueOf(isOn(session.values()) != SwitchState.ON));
    }

    /** Adds a word to a set of words, or takes it out if any part has it. */
    public void flip(String word) {
        ControlValues values = session.values();
        enter(String.join(
                ",",
                words().stream()
                        .filter(each -> each.equals(word) == (has(each, values) == SwitchState.OFF))
                        .toList()));
    }

    public void enter(String text) {
        try {
            session.set(List.of(address.toText(text)));
        } catch (BadInputException bad) {
            String label = address.parameter().label();
            String why = String.valueOf(bad.getMessage());
            // If the message starts with the setting's path, the label replaces it, so that it is named only once.
            throw new BadInputException(
                    why.startsWith(address.path() + " ")
                            ? label + why.substring(address.path().length())
                            : label + ": " + why);
        } finally {
            session.announce();
        }
    }

    public void slide(double number) {
        enter(((Quantity) address.parameter().type()).print(number));
    }

    public void reset() {
        session.set(session.values().reset(address));
    }

    /** A call site is named after its callee, if nothing else calls that service. */
    private static String shortName(Owner owner, Scenario scenario) {
        boolean sole = owner.scope() == Scope.CALLS
                && scenario.owners(Scope.CALLS).stream()
                                .filter(site -> site.callee().equals(owner.callee()))
                                .count()
                        == 1;
        return sole ? "to " + owner.callee() : owner.label();
    }
}
