package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.param.BadInputException;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.policy.Jitter;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;

/** What the toggle and the slider of a {@link MainSwitch} show and do, in the window or on the page. */
public final class MainSwitchControl {
    public static final List<Jitter> JITTERS =
            Stream.of(Jitter.values()).filter(kind -> kind != Jitter.NONE).toList();

    /**
     * @param number the slider's value
     * @param kind the kind of jitter, for a menu that replaces the words; null if there is no menu
     * @param idle why the control has no effect, or empty
     * @param uniform whether the slider's value is in force at every call that it acts on
     */
    public record Look(
            SwitchState switchState,
            double number,
            String value,
            String words,
            @Nullable Jitter kind,
            String idle,
            boolean uniform) {}

    private final MainSwitch mainSwitch;
    private final Session session;

    public MainSwitchControl(MainSwitch mainSwitch, Session session) {
        this.mainSwitch = mainSwitch;
        this.session = session;
    }

    public SliderScale sliderScale() {
        return new SliderScale(mainSwitch.slider().sliderScale().stops().stream()
                .filter(Double::isFinite)
                .toList());
    }

    public Look look(ControlValues values) {
        List<Owner> owners = sites();
        if (owners.isEmpty()) {
            double number = mainSwitch.slider().defaultValue();
            return isReplaced()
                    ? new Look(SwitchState.OFF, number, "", PolicyInUse.DECIDES, null, "", false)
                    : new Look(SwitchState.OFF, number, "off", "", null, "", false);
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
                uniform);
    }

    /** Switches it off if it is on everywhere, and otherwise on. Each call gets back the value that it last had in that state. */
    public void flip() {
        ControlValues values = session.values();
        boolean on = !sites().stream().map(values::of).allMatch(mainSwitch::isOn);
        List<Assignment<?>> before = sites().stream()
                .filter(site -> mainSwitch.isOn(values.of(site)) != on)
                .<Assignment<?>>map(site -> values.current(site, mainSwitch.toggle()))
                .toList();
        set(forEachSite(values, site -> switched(site, on, values)));
        session.document().rememberBeforeFlip(before);
    }

    /** Moving the slider also turns the switch on, because the slider would otherwise have no effect. */
    public void slide(double number) {
        ControlValues values = session.values();
        List<Assignment<?>> sets = new ArrayList<>();
        boolean already = sites().stream()
                .allMatch(site -> mainSwitch.on(site, number).equals(values.current(site, mainSwitch.toggle())));
        if (!already && mainSwitch != MainSwitch.CAP) {
            sets.addAll(forEachSite(values, site -> mainSwitch.on(site, number)));
        }
        sets.addAll(forEachSite(values, site -> new Address<>(site, mainSwitch.slider()).to(number)));
        set(sets);
    }

    public void choose(Jitter kind) {
        set(forEachSite(session.values(), site -> new Address<>(site, CallParameters.JITTER).to(kind)));
    }

    /** Whether the user's own policy decides at every call that it would act on. */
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

    /** A change that is refused is announced too, so that the control goes back. */
    private void set(List<Assignment<?>> sets) {
        try {
            if (!sets.isEmpty()) {
                session.set(sets);
            }
        } finally {
            session.announce();
        }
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
