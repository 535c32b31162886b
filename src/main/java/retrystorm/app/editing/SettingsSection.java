package retrystorm.app.editing;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Topic;
import retrystorm.scenario.Address;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;

/** A folded group of settings: a topic's parameters, for the selected part or else for all parts. */
public final class SettingsSection {
    private static final int MAX_VALUES_LISTED = 3;

    private final Topic topic;
    private final Session session;
    private List<Address<?>> addresses = List.of();
    private @Nullable Scenario listedFor;
    private @Nullable Owner selected;
    private boolean wantedOpen;

    public SettingsSection(Topic topic, Session session) {
        this.topic = topic;
        this.session = session;
    }

    /**
     * Follows the session's scenario and selection.
     *
     * @param inUse whether one of its controls has the focus, which rebuilding them would lose
     * @param rebuild called when the controls must be made afresh from {@link #addresses}
     * @param setOpen called when it opens or closes by itself
     */
    public void update(ControlValues values, boolean inUse, Runnable rebuild, Consumer<Boolean> setOpen) {
        Scenario scenario = session.scenario();
        boolean reselected = !Objects.equals(selected, session.selected());
        boolean otherParts =
                reselected || listedFor == null || !listedFor.owners().equals(scenario.owners());
        selected = session.selected();
        if (otherParts || (!inUse && !session.isDragging() && !scenario.equals(listedFor))) {
            List<Address<?>> before = addresses;
            listedFor = scenario;
            addresses = applicable(scenario);
            if (otherParts || !addresses.equals(before)) {
                rebuild.run();
            }
        }
        boolean open = wantsToBeOpen(values);
        boolean changes = reselected || (open && !wantedOpen);
        wantedOpen = open;
        if (changes) {
            setOpen.accept(open);
        }
    }

    /** Returns its settings, as of the last {@link #update}. */
    public List<Address<?>> addresses() {
        return addresses;
    }

    /** With nothing selected, an optional part's parameters are listed only for the owners that have that part. */
    private List<Address<?>> applicable(Scenario scenario) {
        List<Parameter<?>> parameters = Parameters.all().stream()
                .filter(parameter ->
                        parameter.topic() == topic && (selected == null || parameter.scope() == selected.scope()))
                .toList();
        Stream<Address<?>> all = parameters.stream().map(parameter -> new Address<>(selected, parameter));
        if (selected == null && Parts.isOptional(topic)) {
            List<Owner> users = Parts.using(scenario, topic);
            if (users.size() < scenario.owners(parameters.get(0).scope()).size()) {
                all = users.stream()
                        .flatMap(owner -> parameters.stream().map(parameter -> new Address<>(owner, parameter)));
            }
        }
        return all.filter(address -> Parts.canSet(scenario, address)).toList();
    }

    /** A selected box shows its main settings, and the advanced settings show as soon as one is in use. */
    private boolean wantsToBeOpen(ControlValues values) {
        return switch (topic) {
            case TRAFFIC, JOBS -> selected != null && selected.scope() != Scope.CALLS;
            case ADVANCED -> !summary(values).isEmpty();
            default -> false;
        };
    }

    /** Lists those of its settings that differ from their defaults, so that folding it hides no active one. */
    public String summary(ControlValues values) {
        return addresses.stream()
                .filter(address -> !isShownByMainSwitch(address, values))
                .filter(address -> !values.at(address).stream().allMatch(own -> own.isDefault(address.parameter())))
                // A line breaks between settings, or within a list of words.
                .map(address -> (address.parameter().label() + " " + shown(address, values))
                        .replace(' ', '\u00A0')
                        .replace(",\u00A0", ", "))
                .distinct()
                .collect(Collectors.joining(" · "));
    }

    private static String shown(Address<?> address, ControlValues values) {
        List<String> distinct = values.at(address).stream()
                .map(settings -> settings.show(address.parameter()))
                .distinct()
                .toList();
        return distinct.size() > MAX_VALUES_LISTED ? ControlValues.MIXED : String.join(" / ", distinct);
    }

    private static boolean isShownByMainSwitch(Address<?> address, ControlValues values) {
        return Stream.of(MainSwitch.values())
                        .anyMatch(mainSwitch -> mainSwitch.toggle().equals(address.parameter())
                                || mainSwitch.slider().equals(address.parameter()))
                && values.common(address).isPresent();
    }
}
