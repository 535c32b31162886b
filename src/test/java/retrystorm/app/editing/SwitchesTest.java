package retrystorm.app.editing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.policy.Jitter;
import retrystorm.scenario.Address;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

class SwitchesTest {
    private static final Scenario SHOP = Cases.yaml("""
            duration: 200s
            clients:
              users: {rate: 5/s, calls: {checkout: {retry: {attempts: 5, backoff: exponential, jitter: full}}}}
            services:
              checkout:
                workers: 9
                calls:
                  stock: {retry: {backoff: linear}}
                  pay: {retry: {attempts: 2, backoff: fixed, jitter: equal}, breaker: {enabled: true}}
              stock: {workers: 9, calls: {db: {retry: {attempts: 4}}}}
              pay: {workers: 9, calls: {db: {}}}
              db: {workers: 9}
              spare: {workers: 1}
            switches:
              - {label: Timeouts, set: {timeout: 2s}}
            """);

    // Nothing works on these slices, so nothing is simulated.
    private final Session session = new Session(SHOP, new SlicedBackground());

    @ParameterizedTest
    @EnumSource(Session.Mode.class)
    void offAndOnAgainRestoresEachCallsOwnValues(Session.Mode mode) {
        session.setMode(mode);
        for (MainSwitch each : MainSwitch.values()) {
            if (look(each).switchState() != SwitchState.ON) {
                flip(each);
            }
            List<String> before = shown(each.toggle());

            flip(each);
            assertThat(look(each).switchState()).isEqualTo(SwitchState.OFF);
            flip(each);

            assertThat(shown(each.toggle())).as(each.label()).isEqualTo(before);
        }
        assertThat(shown(CallParameters.ATTEMPTS)).containsExactly("5", "1", "2", "4", "1");
        assertThat(shown(CallParameters.JITTER))
                .containsExactly("full", "proportional", "equal", "proportional", "proportional");
    }

    @Test
    void onAndOffAgainRestoresEachCallsOwnWaits() {
        flip(MainSwitch.BACKOFF);
        flip(MainSwitch.BACKOFF);

        assertThat(shown(CallParameters.BACKOFF)).containsExactly("fixed", "linear", "fixed", "none", "none");
    }

    @ParameterizedTest
    @EnumSource(Session.Mode.class)
    void theUsersOwnValuesComeBackWhateverWasSelectedMeanwhile(Session.Mode mode) {
        session.setMode(mode);
        session.select(Owner.call("pay", "db"));
        control(MainSwitch.CAP).slide(7);
        control(MainSwitch.JITTER).choose(Jitter.POLLY);
        flip(MainSwitch.JITTER);
        session.select(null);
        flip(MainSwitch.CAP);
        session.select(Owner.service("db"));
        flip(MainSwitch.CAP);
        flip(MainSwitch.JITTER);

        assertThat(shown(CallParameters.ATTEMPTS)).containsExactly("unlimited", "unlimited", "unlimited", "4", "7");
        assertThat(shown(CallParameters.JITTER)).containsExactly("full", "none", "equal", "proportional", "polly");
    }

    @Test
    void aSwitchThatWasOffInALinkComesBackWithTheFilesValues() {
        session.resume(
                SHOP, SHOP.with(Address.everywhere(CallParameters.ATTEMPTS).toText("unlimited")), 0);
        assertThat(look(MainSwitch.CAP).number()).isEqualTo(5);

        flip(MainSwitch.CAP);

        assertThat(session.replayed()).isEqualTo(SHOP);
    }

    @Test
    void offAndOnAtOneMomentLeavesNoTraceOfBeingOff() {
        control(MainSwitch.CAP).flip();
        control(MainSwitch.CAP).flip();

        assertThat(session.scenario()).isEqualTo(SHOP);
    }

    @Test
    void resetAllForgetsTheUsersValues() {
        session.select(Owner.call("pay", "db"));
        control(MainSwitch.JITTER).choose(Jitter.POLLY);
        flip(MainSwitch.JITTER);
        session.resetAll();
        flip(MainSwitch.JITTER);

        assertThat(shown(CallParameters.JITTER)).doesNotContain("polly");
    }

    @Test
    void aSelectedBoxAimsTheSwitchesAtItsOwnCalls() {
        session.select(Owner.service("checkout"));
        control(MainSwitch.CAP).slide(9);

        assertThat(shown(CallParameters.ATTEMPTS)).containsExactly("5", "9", "9", "4", "1");
        assertThat(look(MainSwitch.CAP).value()).isEqualTo("9 attempts");
        assertThat(SwitchTarget.of(SHOP, Owner.service("checkout")).sentence())
                .isEqualTo("The switches act only on its calls to stock and pay.");
        assertThat(SwitchTarget.of(SHOP, Owner.service("db")).sentence())
                .isEqualTo("The switches act only on its calls from stock and pay.");
    }

    @Test
    void aBoxWithNoCallsChangesNothing() {
        session.select(Owner.service("spare"));

        assertThat(look(MainSwitch.CAP).switchState()).isEqualTo(SwitchState.OFF);
        assertThatThrownBy(() -> flip(MainSwitch.CAP))
                .isInstanceOf(BadInputException.class)
                .hasMessage("The switches act on calls, and spare has none.");
        assertThat(session.scenario()).isEqualTo(SHOP);
    }

    @Test
    void aScenariosOwnSwitchComesBackWhereItsSliderWas() {
        ScenarioSwitchControl own = new ScenarioSwitchControl(SHOP.switches().get(0), session);
        own.flip();
        own.slide(5);
        session.set(List.of(new Address<>(Owner.call("pay", "db"), CallParameters.TIMEOUT).toText("1s")));
        own.flip();
        assertThat(shown(CallParameters.TIMEOUT)).containsOnly("never");

        own.flip();

        assertThat(shown(CallParameters.TIMEOUT)).containsExactly("5s", "5s", "5s", "5s", "1s");
    }

    private MainSwitchControl control(MainSwitch mainSwitch) {
        return new MainSwitchControl(mainSwitch, session);
    }

    private SwitchControl.Look look(MainSwitch mainSwitch) {
        return control(mainSwitch).look(session.values());
    }

    private void flip(MainSwitch mainSwitch) {
        session.playback().seek(session.player().time() + Cases.seconds(1));
        control(mainSwitch).flip();
    }

    private List<String> shown(Parameter<?> parameter) {
        return SHOP.owners(Scope.CALLS).stream()
                .map(site -> session.values().of(site).print(parameter))
                .toList();
    }
}
