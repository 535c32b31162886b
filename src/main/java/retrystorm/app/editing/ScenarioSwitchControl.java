package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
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

/** The control of a switch that a scenario defines. One that sets a number has a slider while it is on. */
public final class ScenarioSwitchControl implements SwitchControl {
    private final Switch declared;
    private final Assignment<?> first;
    private final Session session;

    public ScenarioSwitchControl(Switch declared, Session session) {
        this.declared = declared;
        this.session = session;
        first = declared.on().get(0);
    }

    @Override
    public String label() {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(declared.label()), 80);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public String tooltip() {
        return declared.on().stream().map(Captions::of).collect(Collectors.joining(", "));
    }

    @Override
    public Parameter<?> parameter() {
        return first.parameter();
    }

    @Override
    public Look look(ControlValues values) {
        List<Boolean> satisfied = satisfied(values);
        boolean on = !satisfied.contains(false);
        boolean partly = satisfied.contains(true) && declared.on().size() == 1;
        boolean adjusting = on && declared.isAdjustable();
        return new Look(
                on ? SwitchState.ON : partly ? SwitchState.MIXED : SwitchState.OFF,
                adjusting
                        ? new ParameterControl<>(first.address(), session)
                                .number(values)
                                .orElse(0.0)
                        : 0,
                adjusting ? values.shown(first.address()) : "",
                StringUtils.abbreviate(StringUtils.normalizeSpace(declared.help()), 220),
                null,
                values.whyNoEffect(first.address()).orElse(""),
                values.common(first.address()).isPresent(),
                adjusting && sliderScale().stops().size() > 1);
    }

    /** Switching it on again brings back the number to which its slider had been moved, for each part that it sets. */
    @Override
    public void flip() {
        ControlValues values = session.values();
        boolean on = satisfied(values).contains(false);
        if (!declared.isAdjustable()) {
            session.set(on ? declared.on() : declared.off());
            return;
        }
        List<Owner> owners = values.owners(first.address());
        if (on) {
            session.set(values.briefest(owners.stream()
                    .<Assignment<?>>map(owner -> whenOn(owner, values))
                    .toList()));
        } else {
            session.set(declared.off());
            session.document()
                    .rememberBeforeFlip(owners.stream()
                            .<Assignment<?>>map(owner -> values.current(owner, first.parameter()))
                            .toList());
        }
    }

    @Override
    public void slide(double number) {
        session.set(List.of(first.address().toText(((Quantity) first.parameter().type()).print(number))));
    }

    /** Keeps only the values at which the switch counts as on, or the slider would vanish during a drag. */
    @Override
    public SliderScale sliderScale() {
        return new SliderScale(first.parameter().sliderScale().stops().stream()
                .filter(stop -> declared.isAdjustable()
                        && Double.isFinite(stop)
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
}
