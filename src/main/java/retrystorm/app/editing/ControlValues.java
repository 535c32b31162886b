package retrystorm.app.editing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.ParameterContext;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.IdleSettings;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;

/** The settings that the controls show: those at the playhead, without the temporary changes of any event. */
public final class ControlValues {
    /** Shown in place of a value that differs between owners. */
    public static final String MIXED = "mixed";

    private final Scenario scenario;
    private final Scenario original;
    private final Timeline timeline;
    private final long time;

    ControlValues(Scenario scenario, Scenario original, long time) {
        this.scenario = scenario;
        this.original = original;
        this.time = time;
        timeline = Timeline.through(scenario, time);
    }

    /** Returns the settings of each owner that the address refers to. */
    public List<Settings> at(Address<?> address) {
        boolean partlyReplaced = PolicyPlaces.replaces(address.parameter()) && !isReplaced(address);
        return scenario.ownersAt(address).stream()
                .filter(scenario.settings()::containsKey)
                .filter(owner -> !partlyReplaced || !scenario.policies().containsKey(owner))
                .map(owner -> timeline.lastingSettings(owner, time))
                .toList();
    }

    /** Returns the value that all the owners share, or empty if they differ. */
    <T> Optional<T> common(Address<T> address) {
        List<T> values = at(address).stream()
                .map(settings -> settings.get(address.parameter()))
                .distinct()
                .toList();
        return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }

    public <T> String shown(Address<T> address) {
        return common(address).map(address.parameter().type()::show).orElse(MIXED);
    }

    /** Returns an owner's settings in the file, or the defaults if it was added later. */
    private Settings inFile(Owner owner) {
        return original.settings().getOrDefault(owner, Settings.DEFAULTS);
    }

    Settings of(Owner owner) {
        return timeline.lastingSettings(owner, time);
    }

    /** Returns the value that one owner has now. */
    <T> Assignment<T> current(Owner owner, Parameter<T> parameter) {
        return new Address<>(owner, parameter).to(of(owner).get(parameter));
    }

    /** Returns the values that one owner has had, from the latest back to the file's. */
    List<Assignment<?>> history(Owner owner, Parameter<?> parameter) {
        List<Assignment<?>> values = new ArrayList<>();
        if (original.settings().containsKey(owner)) {
            values.add(original.atStart(owner, parameter));
        }
        values.add(scenario.atStart(owner, parameter));
        for (Event event : scenario.eventsBefore(time + 1)) {
            for (Assignment<?> set : event.sets()) {
                if (event.duration() == 0
                        && set.parameter().equals(parameter)
                        && set.address().covers(owner)) {
                    values.add(set.forOwner(owner));
                }
            }
        }
        Collections.reverse(values);
        return values;
    }

    /** Returns one assignment for every owner in place of these, if that does the same. Otherwise it returns those that change something. */
    List<Assignment<?>> briefest(List<Assignment<?>> each) {
        Assignment<?> first = each.get(0);
        if (each.size() == scenario.owners(first.parameter().scope()).size()
                && each.stream().allMatch(set -> set.value().equals(first.value()))) {
            return List.of(first.forOwner(null));
        }
        return each.stream()
                .filter(set -> !set.equals(current(requireNonNull(set.address().owner()), set.parameter())))
                .toList();
    }

    List<Owner> owners(Address<?> address) {
        return scenario.ownersAt(address);
    }

    /** Returns the assignments that restore the file's values. There are none if nothing has changed. */
    public <T> List<Assignment<?>> reset(Address<T> address) {
        Parameter<T> parameter = address.parameter();
        return owners(address).stream()
                .filter(owner -> scenario.settings().containsKey(owner)
                        && !isReplaced(List.of(owner), parameter)
                        && !timeline.lastingSettings(owner, time)
                                .get(parameter)
                                .equals(inFile(owner).get(parameter)))
                .<Assignment<?>>map(owner ->
                        new Address<>(owner, parameter).to(inFile(owner).get(parameter)))
                .toList();
    }

    /** Returns the assignments that apply a preset at the playhead, to one call site or, with null, to all. */
    List<Assignment<?>> preset(Preset preset, @Nullable Owner site) {
        Map<Owner, Settings> now = new LinkedHashMap<>(scenario.settings());
        now.replaceAll((owner, atTheStart) -> timeline.lastingSettings(owner, time));
        return preset.on(scenario.withSettings(now), original, site);
    }

    /** Returns whether the user's own policy takes the place of this setting, at every owner that the address refers to. */
    public boolean isReplaced(Address<?> address) {
        return isReplaced(owners(address), address.parameter());
    }

    void requireSettable(List<Assignment<?>> sets) {
        for (Assignment<?> set : sets) {
            // A control can outlive its part until the next frame, or if it is being dragged during an undo.
            Owner owner = set.address().owner();
            if (owner != null && !scenario.settings().containsKey(owner)) {
                throw new BadInputException(owner.label() + " is no longer in this scenario.");
            }
        }
        if (sets.stream().allMatch(set -> isReplaced(set.address()))) {
            throw new BadInputException(PolicyInUse.DECIDES + ", so the setting is out of use.");
        }
    }

    private boolean isReplaced(List<Owner> owners, Parameter<?> parameter) {
        return PolicyPlaces.replaces(parameter)
                && !owners.isEmpty()
                && scenario.policies().keySet().containsAll(owners);
    }

    /** Says why moving the control would have no effect now, or returns empty if it would have one. */
    public Optional<String> whyNoEffect(Address<?> address) {
        return whyNoEffect(owners(address), address.parameter());
    }

    Optional<String> whyNoEffect(List<Owner> owners, Parameter<?> parameter) {
        if (isReplaced(owners, parameter)) {
            return Optional.of(PolicyInUse.DECIDES + ".");
        }
        for (Owner owner : owners) {
            Optional<Event> override = timeline.temporaryEvent(owner, parameter, time);
            if (override.isPresent()) {
                boolean everywhere = owners.stream()
                        .allMatch(each ->
                                timeline.temporaryEvent(each, parameter, time).equals(override));
                return Optional.of("“" + Captions.of(override.get()) + "” holds it at "
                        + timeline.settings(owner, time).show(parameter) + (everywhere ? "" : " for " + owner.label())
                        + " until " + Words.clock(override.get().end()) + ".");
            }
        }
        List<String> never = owners.stream()
                .flatMap(owner -> IdleSettings.whyNever(scenario, owner, parameter).stream())
                .toList();
        if (!never.isEmpty() && never.size() == owners.size()) {
            return Optional.of(never.get(0));
        }
        return parameter.whyNoEffect(
                owners.stream()
                        .filter(scenario.settings()::containsKey)
                        .map(this::of)
                        .toList(),
                new ParameterContext() {
                    @Override
                    public boolean anyoneSets(Parameter<?> other) {
                        return at(Address.everywhere(other)).stream().anyMatch(settings -> !settings.isDefault(other));
                    }

                    @Override
                    public boolean makesCalls() {
                        return owners.stream()
                                .anyMatch(owner -> !scenario.callsFrom(owner).isEmpty());
                    }
                });
    }
}
