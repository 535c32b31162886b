package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.trace.Trace;
import retrystorm.experiment.trace.Tracer;
import retrystorm.experiment.weakspot.ShortTimeout;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.run.Run;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Demand;

/** Holds failover to cases worked by hand. Each has ten operations. */
class FailoverTest {
    private static final String THREE = """
            duration: 9.9s
            clients:
              users: {rate: 1/s, arrivals: even, calls: {web: {}}}
            services:
              web: {time: 1ms, variation: 0, calls: {a: {}, b: {failover: true}, c: {}}}
              a: {time: 10ms, variation: 0}
              b: {time: 10ms, variation: 0}
              c: {time: 10ms, variation: 0}
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a.errors=0%                                                     | 0  | 10 | 10
            a.state=down                                                    | 10 | 10 | 10
            a.state=down b.state=down                                       | 10 | 0  | 0
            a.state=down web.calls.a.retry.attempts=3                       | 10 | 10 | 10
            a.state=down web.calls.a.fan-out=3                              | 10 | 10 | 10
            a.state=down web.calls.a.fallback=cached                        | 0  | 10 | 0
            a.state=down web.calls.a.share=0%                               | 0  | 10 | 10
            a.state=down web.calls.b.share=0% web.calls.c.failover=true     | 0  | 0  | 0
            a.state=down web.calls.c.failover=true                          | 10 | 0  | 10
            a.state=down b.state=down web.calls.c.failover=true             | 10 | 10 | 10
            a.state=down b.state=down web.calls.c.parallel=true             | 10 | 10 | 0
            c.state=down web.calls.c.parallel=true                          | 0  | 10 | 0
            a.state=down web.calls.b.failover=false web.calls.b.parallel=true web.calls.c.failover=true | 10 | 0 | 0
            b.state=down web.calls.b.failover=false web.calls.b.parallel=true web.calls.c.failover=true | 10 | 10 | 10
            """)
    void itIsMadeOnlyWhenTheCallBeforeItFails(String sets, int toB, int toC, int served) {
        Reading totals = Run.of(Cases.yaml(THREE, sets.split(" "))).totals();
        assertThat(totals.get(Owner.call("web", "b"), Metric.CALLS)).isEqualTo(toB);
        assertThat(totals.get(Owner.call("web", "c"), Metric.CALLS)).isEqualTo(toC);
        assertThat(totals.sum(Metric.SUCCEEDED)).isEqualTo(served);
        assertThat(totals.sum(Metric.UNFINISHED)).isZero();
    }

    @Test
    void aFirstCallOrAParallelOneCannotBeAFailover() {
        assertThatThrownBy(() -> Cases.yaml(THREE.replace("a: {}", "a: {failover: true}")))
                .hasMessageContainingAll("test.yaml", "5", "a is the first that web calls");
        assertThatThrownBy(() -> Cases.yaml(THREE + "events: [{at: 1s, set: {web.calls.b.parallel: true}}]"))
                .hasMessageContainingAll("test.yaml", "9", "both parallel and failover");
    }

    @Test
    void aHealthySystemAsksNothingOfItsFailoverWhichIsStillOnTheWay() {
        Demand demand = Demand.of(Cases.example("failover"));
        assertThat(demand.offered(Owner.service("west"))).isEqualTo(60);
        assertThat(demand.reaches(Owner.clients("users"), Owner.service("west")))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"east.workers=8", "east.rate-limit.rate=80/s"})
    void whatAServiceCannotTakeIsAskedOfItsFailover(String limit) {
        Scenario small = Cases.example("failover", limit, "east.queue.limit=20").withEvents(List.of());
        double arrived = Run.of(small).totals().get(Owner.service("west"), Metric.ARRIVED) / 120;
        assertThat(Demand.of(small).offered(Owner.service("west"))).isCloseTo(arrived, withinPercentage(5));
    }

    @Test
    void aTimeoutMustOutlastACallAndItsFailover() {
        Scenario nested = Cases.yaml(THREE, "timeout=1s", "users.calls.web.timeout=1.5s");
        assertThat(ShortTimeout.in(nested))
                .extracting(ShortTimeout::retriesTake)
                .containsExactly(2.0);
        assertThat(ShortTimeout.in(Cases.yaml(THREE, "timeout=1s", "failover=false")))
                .isEmpty();
    }

    @Test
    void theWaterfallMarksAFailoverAndItsHandshake() {
        Scenario scenario = Cases.yaml(THREE, "a.state=down", "web.calls.b.connection.setup=30ms", "connection.keep=0");
        Trace.Attempt toB = Tracer.trace(scenario, 0, Runner.UNSTOPPABLE)
                .orElseThrow()
                .attempts()
                .get(2);
        assertThat(toB.outcome()).isEqualTo("This is a failover. It needed a new connection. It succeeded.");
        assertThat(toB.spans())
                .filteredOn(span -> span.activity().isWork())
                .extracting(span -> span.activity() + " " + Math.round((span.to() - span.from()) / 1e6))
                .containsExactly("HANDSHAKE 30", "WORK 10");
    }

    @Test
    void aFaultThatSendsOthersToAGroupsServiceIsOnItsWay() {
        assertThat(Conditions.of(Cases.example("failover", "east.state=down")).faultsAffecting(Owner.clients("locals")))
                .hasSize(1);
    }

    @Test
    void aLastingFaultOverloadsTheFailoverOnlyIfThatIsTooSmall() {
        Owner locals = Owner.clients("locals");
        assertThat(Conditions.of(Cases.example("failover")).isTooSlowFor(locals))
                .isFalse();
        assertThat(Conditions.of(Cases.example("failover", "east.state=down")).isTooSlowFor(locals))
                .isTrue();
        assertThat(Conditions.of(Cases.example("failover", "east.state=down", "west.workers=20"))
                        .isTooSlowFor(locals))
                .isFalse();
    }
}
