package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.policy.Jitter;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;

/** The control of one of the four {@link MainSwitch}es. */
public record MainSwitchControl(MainSwitch mainSwitch, Session session) implements SwitchControl {
    public static List<MainSwitchControl> all(Session session) {
        return Stream.of(MainSwitch.values())
                .map(each -> new MainSwitchControl(each, session))
                .toList();
    }

    /** Returns the digit that flips it. */
    public String key() {
        return String.valueOf(1 + mainSwitch.ordinal());
    }

    /** Describes {@link #key} for the list of shortcuts. */
    public String keyHelp() {
        return label() + " on or off";
    }

    @Override
    public Optional<String> id() {
        return Optional.of(Spelling.fold(mainSwitch.name()));
    }

    @Override
    public String label() {
        return mainSwitch.label();
    }

    @Override
    public String tooltip() {
        return mainSwitch.help();
    }

    @Override
    public Parameter<?> parameter() {
        return mainSwitch.slider();
    }

    @Override
    public List<Jitter> kinds() {
        return Stream.of(Jitter.values())
                .filter(kind -> mainSwitch == MainSwitch.JITTER && kind != Jitter.NONE)
                .toList();
    }

    @Override
    public SliderScale sliderScale() {
        return new SliderScale(mainSwitch.slider().sliderScale().stops().stream()
                .filter(Double::isFinite)
                .toList());
    }

    @Override
    public Look look(ControlValues values) {
        List<Owner> owners = sites();
        if (owners.isEmpty()) {
            double number = mainSwitch.slider().defaultValue();
            return isReplaced()
                    ? new Look(SwitchState.OFF, number, "", PolicyInUse.DECIDES, null, "", false, false)
                    : new Look(SwitchState.OFF, number, "off", "", null, "", false, true);
        }
        List<Settings> sites = owners.stream().map(values::of).toList();
        SwitchState switchState =
                SwitchState.of(sites.stream().filter(mainSwitch::isOn).count(), sites.size());
        boolean on = switchState != SwitchState.OFF;
        // While it is off, the slider stands where switching it on would put it.
        Settings shown = sites.stream()
                .filter(mainSwitch::isOn)
                .findFirst()
                .orElseGet(() -> switched(owners.get(0), true, values).applyTo(sites.get(0)));
        double number = shown.get(mainSwitch.slider());
        boolean uniform = switchState == SwitchState.ON
                && sites.stream()
                        .allMatch(site -> site.get(mainSwitch.slider()).equals(number)
                                && site.get(mainSwitch.toggle()).equals(shown.get(mainSwitch.toggle())));
        List<String> wordings = sites.stream()
                .map(site -> words(site, mainSwitch.isOn(site)))
                .distinct()
                .toList();
        return new Look(
                switchState,
                number,
                !on ? "off" : uniform ? valueWords(shown, number) : ControlValues.MIXED,
                wordings.size() == 1 ? wordings.get(0) : "It differs from call to call",
                mainSwitch == MainSwitch.JITTER && on ? shown.get(CallParameters.JITTER) : null,
                values.whyNoEffect(owners, mainSwitch.toggle())
                        .or(() -> values.whyNoEffect(owners, mainSwitch.slider())
                                .filter(why -> uniform)
                                .map(why -> why.replace("No effect", "The slider has no effect")))
                        .orElse(""),
                uniform,
                true);
    }

    /** Switches it off if it is on everywhere, and otherwise on. Each call gets back the value that it last had in that state. */
    @Override
    public void flip() {
        ControlValues values = session.values();
        boolean on = !sites().stream().map(values::of).allMatch(mainSwitch::isOn);
        List<Assignment<?>> before = sites().stream()
                .filter(site -> mainSwitch.isOn(values.of(site)) != on)
                .<Assignment<?>>map(site -> values.current(site, mainSwitch.toggle()))
                .toList();
        session.set(forEachSite(values, site -> switched(site, on, values)));
        session.document().rememberBeforeFlip(before);
    }

    /** Moving the slider also turns the switch on, because the slider would otherwise have no effect. */
    @Override
    public void slide(double number) {
        ControlValues values = session.values();
        List<Assignment<?>> sets = new ArrayList<>();
        boolean already = sites().stream()
                .allMatch(site -> mainSwitch.on(site, number).equals(values.current(site, mainSwitch.toggle())));
        if (!already && mainSwitch != MainSwitch.CAP) {
            sets.addAll(forEachSite(values, site -> mainSwitch.on(site, number)));
        }
        sets.addAll(forEachSite(values, site -> new Address<>(site, mainSwitch.slider()).to(number)));
        session.set(sets);
    }

    @Override
    public void choose(Jitter kind) {
        session.set(forEachSite(session.values(), site -> new Address<>(site, CallParameters.JITTER).to(kind)));
    }

    @Override
    public boolean isReplaced() {
        return sites().isEmpty()
                && !SwitchTarget.of(session.scenario(), session.selected())
                        .sites()
                        .isEmpty();
    }

    private List<Owner> sites() {
        return SwitchTarget.of(session.scenario(), session.selected()).sites().stream()
                .filter(site -> !session.simulated().policies().containsKey(site))
                .toList();
    }

    /** Returns the latest value with which the switch was on at this call, or off. Failing that, it is the usual one. */
    private Assignment<?> switched(Owner site, boolean on, ControlValues values) {
        List<Assignment<?>> latestFirst = new ArrayList<>();
        latestFirst.add(values.current(site, mainSwitch.toggle()));
        session.document().beforeFlip(new Address<>(site, mainSwitch.toggle())).ifPresent(latestFirst::add);
        latestFirst.addAll(values.history(site, mainSwitch.toggle()));
        return latestFirst.stream()
                .filter(value -> mainSwitch.isOn(value.applyTo(Settings.DEFAULTS)) == on)
                .findFirst()
                .orElseGet(() -> on ? mainSwitch.on(site, MainSwitch.USUAL_CAP) : mainSwitch.off(site));
    }

    private List<Assignment<?>> forEachSite(ControlValues values, Function<Owner, Assignment<?>> value) {
        SwitchTarget target = SwitchTarget.of(session.scenario(), session.selected());
        if (sites().isEmpty()) {
            session.announce();
            throw new BadInputException(
                    isReplaced() ? PolicyInUse.DECIDES + ", so the switch is out of use." : target.sentence());
        }
        return values.briefest(sites().stream().map(value).toList());
    }

    private String words(Settings site, boolean on) {
        return switch (mainSwitch) {
            case BACKOFF -> Captions.waits(site);
            case JITTER -> "Everyone waits equally long";
            case CAP -> on ? "Give up after" : "Never give up";
            case BREAKER -> on ? "Stop when failures reach" : "Always keep sending";
        };
    }

    private String valueWords(Settings site, double number) {
        return switch (mainSwitch) {
            case BACKOFF -> "×" + site.show(CallParameters.MULTIPLIER);
            case JITTER ->
                mainSwitch.isOn(site) && site.get(CallParameters.JITTER) != Jitter.PROPORTIONAL
                        ? ""
                        : "±" + site.show(CallParameters.SPREAD);
            case CAP -> Words.count(number, "attempt");
            case BREAKER -> site.show(BreakerParameters.THRESHOLD);
        };
    }

    public static String jitterWords(Jitter kind) {
        return switch (kind) {
            case NONE, PROPORTIONAL -> "Spread each wait by";
            case FULL -> "Full: from 0 to the wait";
            case EQUAL -> "Equal: from half to all of it";
            case DECORRELATED -> "Decorrelated: up to 3× the last";
            case POLLY -> "Polly's: about doubling";
        };
    }
}
