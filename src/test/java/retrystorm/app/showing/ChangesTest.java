package retrystorm.app.showing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.ParameterControl;
import retrystorm.app.editing.ScenarioSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SettingsSection;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.Examples;
import retrystorm.param.BadInputException;
import retrystorm.param.Topic;
import retrystorm.run.Run;
import retrystorm.run.Score;
import retrystorm.run.Seeker;
import retrystorm.scenario.Address;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Switch;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.FaultPreset;

class ChangesTest {
    private static final Scenario OPENING = BuiltIn.opening();

    @Test
    void whateverThePagesControlsDoComesBackFromTheLink() {
        Random luck = new Random(1);
        for (String name : Examples.NAMES) {
            Scenario original = BuiltIn.example(name);
            // Nothing works on these slices, so nothing is simulated.
            Session session = new Session(original, new SlicedBackground());
            for (int i = 0; i < 12; i++) {
                try {
                    useAControl(session, luck);
                } catch (BadInputException refused) {
                    continue;
                }
                String address =
                        AddressChanges.between(original, session.scenario()).print();
                assertThat(AddressChanges.apply(original, PageAddress.parse(address)))
                        .as(name + "#" + address)
                        .isEqualTo(session.scenario());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ops@home",
                "a@5s",
                "@",
                "v@1",
                "R&D #1",
                "50% + 5%25",
                "a: b, {c}",
                "it's [x]",
                "ΟΔΟΣ",
                "İstanbul",
                "支付 🙂",
                "calls",
                "at",
                "was",
                "event",
                "null",
                "1e3",
                "- x",
                "a?b*"
            })
    void anyNameThatAScenarioAllowsSurvivesALink(String name) {
        Scenario original = Cases.yaml("""
                duration: 60s
                clients:
                  "NAME 2": {rate: 5/s, calls: {"NAME": {timeout: 1s}}}
                services:
                  "NAME": {workers: 9, calls: {db: {}}}
                  db: {workers: 9}
                """.replace("NAME", name));
        Session session = new Session(original, new SlicedBackground());
        for (Session.Mode mode : List.of(Session.Mode.FROM_START, Session.Mode.FROM_NOW)) {
            session.setMode(mode);
            session.playback().seek(Cases.seconds(1.5));
            session.select(Owner.service(name));
            new MainSwitchControl(MainSwitch.CAP, session).slide(4 + mode.ordinal());
            session.set(
                    List.of(new Address<>(Owner.service(name), ServiceParameters.WORKERS).to(4.0 + mode.ordinal())));
        }
        session.injectFault(FaultPreset.RESTART);
        Scenario changed = session.scenario().withSeed(3);
        Seeker.Target previous = new Seeker.Target(changed, 12_345_678_901L, 0);

        PageAddress link = PageAddress.parse(AddressChanges.between(original, changed)
                .with("was", PreviousRunAddress.write(original, previous))
                .print());

        assertThat(AddressChanges.apply(original, link.without("was"))).isEqualTo(changed);
        assertThat(link.read("was", text -> PreviousRunAddress.read(original, text)))
                .contains(previous);
    }

    @Test
    void thePreviousRunIsSimulatedAgainFromALink() {
        Scenario original = OPENING.withDuration(Cases.seconds(15));
        SlicedBackground slices = new SlicedBackground();
        Session session = new Session(original, slices);
        session.playback().restorePreviousRun(PreviousRunAddress.read(original, "unchanged"));
        for (long now = 1; !session.playback().isSettled(); now++) {
            slices.work();
            session.playback().tick(now);
        }

        assertThat(new Commentary(session).before().map(Score.SERVED::show))
                .contains(Score.SERVED.show(Run.of(original)));
        assertThat(PreviousRunAddress.write(
                        original, session.playback().previousTarget().orElseThrow()))
                .isEqualTo("unchanged");
    }

    @Test
    void aLinkReadsAsAPersonWouldTypeIt() {
        Scenario changed = AddressChanges.apply(
                OPENING, PageAddress.parse("#Retry.Attempts=3&&retry.spread=25%&timeout@30s=2%20s&"));
        assertThat(AddressChanges.between(OPENING, changed).print())
                .isEqualTo("retry.attempts=3&retry.spread=25%25&timeout@30s=2s");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "retry.attempts=many | retry.attempts=many",
                "retry.atempts=3 | Did you mean",
                "retry.attempts | retry.attempts=",
                "retry.attempts@5min=3 | The run ends at",
                "event={at: 1s} | This event does nothing",
                "event=[ | event=[",
                "event={at: 1h, set: {api.state: down}} | cannot run",
                "duration=forever | duration=forever",
                "%E0%A4%=%zz | is not a path"
            })
    void aBadPartGetsASentence(String address, String expected) {
        assertThatThrownBy(() -> AddressChanges.apply(OPENING, PageAddress.parse(address)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void aStepTakesOnlyWhatItsControlsSet() {
        List<Address<?>> backoff = List.of(Address.everywhere(CallParameters.BACKOFF));
        assertThat(AddressChanges.apply(
                        OPENING, PageAddress.parse("retry.backoff=exponential&retry.multiplier=3"), backoff))
                .isNotEqualTo(OPENING);
        assertThatThrownBy(() -> AddressChanges.apply(
                        OPENING, PageAddress.parse("retry.backoff=exponential&workers=99"), backoff))
                .hasMessage("The address has \"workers=99\". This step has no control for that.");
    }

    private static void useAControl(Session session, Random luck) {
        session.playback().seek(luck.nextInt(4) * 10 * Time.SECOND + luck.nextInt(2) * Edits.TICK);
        MainSwitchControl remedy = new MainSwitchControl(MainSwitch.values()[luck.nextInt(4)], session);
        List<Switch> own = session.scenario().switches();
        List<Owner> owners = session.scenario().owners();
        session.select(luck.nextBoolean() ? null : owners.get(luck.nextInt(owners.size())));
        switch (luck.nextInt(8)) {
            case 0 -> remedy.flip();
            case 1 ->
                remedy.slide(remedy.sliderScale()
                        .stops()
                        .get(luck.nextInt(remedy.sliderScale().stops().size())));
            case 2 -> session.injectFault(FaultPreset.values()[luck.nextInt(FaultPreset.values().length)]);
            case 3 -> session.setMode(Session.Mode.values()[luck.nextInt(2)]);
            case 4 -> session.keepGoing();
            case 5, 6 -> changeASetting(session, luck);
            default -> own.forEach(each -> new ScenarioSwitchControl(each, session).flip());
        }
    }

    private static void changeASetting(Session session, Random luck) {
        List<Address<?>> all = Stream.of(Topic.values())
                .flatMap(topic -> {
                    SettingsSection section = new SettingsSection(topic, session);
                    section.update(session.values(), false, () -> {}, open -> {});
                    return section.addresses().stream();
                })
                .toList();
        ParameterControl<?> control = new ParameterControl<>(all.get(luck.nextInt(all.size())), session);
        List<Double> stops = control.address().parameter().sliderScale().stops();
        if (stops.isEmpty()) {
            control.enter(control.words().get(luck.nextInt(control.words().size())));
        } else {
            control.slide(stops.get(luck.nextInt(stops.size())));
        }
    }
}
