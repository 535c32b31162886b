package retrystorm.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.metrics.Metric;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/** The three questions, with the further runs that they need replaced by given answers. */
class JudgeTest {
    private static final Owner USERS = Owner.clients("users");
    private static final Owner API = Owner.service("api");
    private static final Prognosis NEVER = new Prognosis(Double.POSITIVE_INFINITY, 60, 1, true, List.of());
    private static final Prognosis SOON = new Prognosis(20, 60, 0, false, List.of());

    private final List<String> asked = new ArrayList<>();

    @Test
    void aGroupThatIsServedNeedsNoFurtherRun() {
        assertThat(judge(15, NEVER, scenario -> 1).verdict()).isEqualTo(Verdict.STEADY);
        assertThat(asked).isEmpty();
    }

    @Test
    void tooManyFirstTriesAreAnOverloadWhateverAFurtherRunWouldSay() {
        Judgement judgement = judge(40, SOON, scenario -> 0, "rate=150/s");

        assertThat(judgement.verdict()).isEqualTo(Verdict.OVERLOADED);
        assertThat(asked).isEmpty();
    }

    @Test
    void whereAFreshStartIsServedRunningOnDecides() {
        assertThat(judge(40, NEVER, scenario -> 0).verdict()).isEqualTo(Verdict.STUCK);
        assertThat(judge(40, SOON, scenario -> 0).verdict()).isEqualTo(Verdict.RECOVERING);
    }

    @Test
    void whereAFreshStartFailsTooTheSettingsExplainItAndItIsNotRunOn() {
        Judgement judgement = judge(40, SOON, scenario -> 0.9);

        assertThat(judgement.verdict()).isEqualTo(Verdict.IMPAIRED);
        assertThat(judgement.cause()).isEqualTo(Cause.NONE);
        assertThat(asked).doesNotContain("left alone");
    }

    @Test
    void aGuardThatAdaptsIsGivenTimeThoughAFreshStartFails() {
        assertThat(judge(24, SOON, scenario -> 0.9, "throttle.enabled=true").verdict())
                .isEqualTo(Verdict.RECOVERING);
    }

    @Test
    void onlyTheFaultWhoseLiftingHelpsIsBlamed() {
        ToDoubleFunction<Scenario> lost =
                scenario -> scenario.settings(API).isDefault(ServiceParameters.ERRORS) ? 0 : 0.9;
        Judgement judgement = judge(40, NEVER, lost, "errors=1%", "slowdown=1.01");

        assertThat(((Cause.Faulty) judgement.cause()).faults())
                .extracting(Fault::clause)
                .containsExactly("api fails 1% of its requests");
    }

    @Test
    void aSlightFaultIsNotBlamedForTheStormThatRetriesMakeOfIt() {
        ToDoubleFunction<Scenario> lost =
                scenario -> scenario.settings(Owner.call("users", "api")).isDefault(CallParameters.ATTEMPTS) ? 0.1 : 1;

        assertThat(judge(40, NEVER, lost, "errors=10%").verdict()).isEqualTo(Verdict.STUCK);
    }

    @Test
    void usersWhomAFailoverServesAreNotStuckForTheQueueThatTheyLeaveBehind() {
        Scenario covered = Cases.yaml("""
                duration: 60s
                clients: {users: {rate: 50/s, calls: {main: {timeout: 500ms, retry: {attempts: 3}}, spare: {failover: true}}}}
                services: {main: {workers: 7, time: 100ms, variation: 0.3}, spare: {workers: 20, time: 50ms}}
                events: [{at: 10s, for: 5s, set: {main.state: stalled}}]
                """);

        assertThat(Run.of(covered).totals().get(Owner.service("main"), Metric.QUEUED))
                .isGreaterThan(1000);
        assertThat(Run.of(covered).verdict()).isNotEqualTo(Verdict.STUCK);
    }

    @Test
    void aServiceThatIsDownForGoodStillImpairsOnceTheTrafficHasStopped() {
        String evening = """
                duration: %s
                clients: {users: {rate: 50/s, calls: {api: {timeout: 1s}}}}
                services: {api: {workers: 10, time: 50ms}}
                events: [{at: 10s, %s set: {api.state: down}}, {at: 30s, set: {users.rate: 0/s}}]
                """;

        assertThat(Run.of(Cases.yaml(evening.formatted("90s", ""))).verdict()).isEqualTo(Verdict.IMPAIRED);
        assertThat(Run.of(Cases.yaml(evening.formatted("1h", ""))).verdict()).isEqualTo(Verdict.IMPAIRED);
        assertThat(Run.of(Cases.yaml(evening.formatted("90s", "for: 40s,"))).verdict())
                .isEqualTo(Verdict.RECOVERED);
    }

    /** Judges the example in which a stall at 20 s starts a retry storm. */
    private Judgement judge(
            int second, Prognosis prognosis, ToDoubleFunction<Scenario> lossFromFreshStart, String... overrides) {
        Frame frame = new Run(Cases.example("glitch", overrides))
                .advanceTo(Cases.seconds(second))
                .frame(Traffic.NONE);
        return Judge.judge(frame.diagnosis(), frame.snapshot(), new Trials() {
            @Override
            public Prognosis leftAlone(Owner group) {
                asked.add("left alone");
                return prognosis;
            }

            @Override
            public Map<Owner, Double> lossFromFreshStart(Scenario scenario) {
                asked.add("afresh");
                return Map.of(USERS, lossFromFreshStart.applyAsDouble(scenario));
            }
        });
    }
}
