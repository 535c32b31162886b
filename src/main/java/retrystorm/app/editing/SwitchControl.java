package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.SliderScale;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Switch;

/** What a switch that a scenario defines shows and does. A switch that sets a number has a slider while it is on. */
public final class SwitchControl {
    /** {@code number} is the slider's value, or empty if the owners' values differ. */
    public record Look(SwitchState switchState, Optional<Double> number, String value, String idle) {}

    private final Switch declared;
    private final Assignment<?> first;
    private final Session session;

    public SwitchControl(Switch declared, Session session) {
        this.declared = declared;
        this.session = session;
        first = declared.on().get(0);
    }

    public String label() {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(declared.label()), 80);
    }

    public String help() {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(declared.help()), 220);
    }

    /** Describes the settings that the switch makes. */
    public String effect() {
        return declared.on().stream().map(Captions::of).collect(Collectors.joining(", "));
    }

    /** Returns what its slider sets. */
    public Parameter<?> parameter() {
        return first.parameter();
    }

    /** Returns empty if the switch has no slider. */
    public Optional<SliderScale> sliderScale() {
        return declared.isAdjustable() && first.parameter().type() instanceof Quantity
                ? Optional.of(stops()).filter(scale -> scale.stops().size() > 1)
                : Optional.empty();
    }

    public Look look(ControlValues values) {
        List<Boolean> satisfied = satisfied(values);
        boolean on = !satisfied.contains(false);
        return new Look(
                on
                        ? SwitchState.ON
                        : satisfied.contains(true) && declared.on().size() == 1 ? SwitchState.MIXED : SwitchState.OFF,
                values.common(first.address()).filter(Double.class::isInstance).map(Double.class::cast),
                on && declared.isAdjustable() ? values.shown(first.address()) : "",
                values.whyNoEffect(first.address()).orElse(""));
    }

    /** Switching it on again brings back the number to which its slider had been moved, for each part that it sets. */
    public void flip() {
        ControlValues values = session.values();
        boolean on = satisfied(values).contains(false);
        if (!declared.isAdjustable()) {
            set(on ? declared.on() : declared.off());
            return;
        }
        List<Owner> owners = values.owners(first.address());
        if (on) {
            set(values.briefest(owners.stream()
                    .<Assignment<?>>map(owner -> whenOn(owner, values))
                    .toList()));
        } else {
            set(declared.off());
            session.document()
                    .rememberBeforeFlip(owners.stream()
                            .<Assignment<?>>map(owner -> values.current(owner, first.parameter()))
                            .toList());
        }
    }

    public void slide(double number) {
        set(List.of(first.address().toText(((Quantity) first.parameter().type()).print(number))));
    }

    /** Keeps only the values at which the switch counts as on, or the slider would vanish during a drag. */
    private SliderScale stops() {
        return new SliderScale(first.parameter().sliderScale().stops().stream()
                .filter(stop -> Double.isFinite(stop)
                        && session.scenario().ownersAt(first.address()).stream()
                                .allMatch(owner -> declared.counts(owner, stop)))
                .toList());
    }

    private Assignment<?> whenOn(Owner owner, ControlValues values) {
        List<Assignment<?>> latestFirst = new ArrayList<>();
        latestFirst.add(values.current(owner, first.parameter()));
        session.document().beforeFlip(new Address<>(owner, first.parameter())).ifPresent(latestFirst::add);
        return latestFirst.stream()
                .filter(value -> declared.counts(owner, (Double) value.value()))
                .findFirst()
                .orElse(first.forOwner(owner));
    }

    private List<Boolean> satisfied(ControlValues values) {
        return declared.on().stream()
                .flatMap(set -> values.owners(set.address()).stream()
                        .flatMap(owner -> values.at(new Address<>(owner, set.parameter())).stream()
                                .map(settings -> declared.holds(set, owner, settings))))
                .toList();
    }

    private void set(List<Assignment<?>> sets) {
        try {
            session.set(sets);
        } finally {
            session.announce();
        }
    }
}
