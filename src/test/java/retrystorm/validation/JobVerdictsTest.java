package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.trace.Trace;
import retrystorm.experiment.trace.Tracer;
import retrystorm.format.ScenarioWriter;
import retrystorm.param.Scope;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.ring.Ring;
import retrystorm.picture.story.Captions;
import retrystorm.picture.story.Narrator;
import retrystorm.picture.story.Sentence;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Run;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Restructuring;
import retrystorm.scenario.edit.ScenarioTemplate;
import retrystorm.scenario.edit.Wiring;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Loop;
import retrystorm.verdict.Verdict;

/** A queue is judged, explained and spoken of as a client group is. */
class JobVerdictsTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            backlog | duration=19s | steady | nobody failed
            backlog | duration=400s | recovered | jobs in outbox are done on time again
            backlog | duration=150s | recovering | jobs in outbox are back to normal in about
            backlog | rate=60/s workers=20 | overloaded | the consumers of outbox can finish 50 jobs a second, and 60 are offered
            backlog | rate=60/s workers=20 limit=5000 | overloaded | the consumers of outbox can finish 50
            backlog | paused=true | impaired | the consumers of outbox are paused
            backlog | paused=true limit=10000 | impaired | the consumers of outbox are paused
            backlog | mailer.errors=30% deliveries=1 visibility=5s duration=19s | impaired | mailer fails 30%
            redelivery | duration=60s | stuck | Redeliveries of the jobs in orders keep the outage going
            """)
    void theVerdictIsOfTheJobs(String file, String sets, String verdict, String words) {
        Summary summary = Cases.explained(
                file.equals("backlog") ? Cases.run(file, sets.split(" ")) : Cases.example(file, sets.split(" ")));

        assertThat(Verdicts.sentence(summary)).startsWithIgnoringCase(verdict).contains(words);
    }

    @Test
    void theDueTimeIsNeverACause() {
        assertThat(Verdicts.sentence(Cases.explained(Cases.run("backlog", "due=50ms"))))
                .contains("only 1% of jobs in outbox are done on time")
                .doesNotContain("due time");
    }

    @Test
    void aPauseIsCaptionedInPlainWords() {
        assertThat(Captions.of(new Address<>(Owner.queue("outbox"), QueueParameters.PAUSED).to(true)))
                .isEqualTo("outbox: Consumers paused");
    }

    @Test
    void aRunIsStuckWhileNoUserSeesAnError() {
        Summary summary = Cases.explained(Cases.example("redelivery"));

        assertThat(summary.loops()).extracting(ActiveLoop::loop).containsExactly(Loop.REDELIVERY);
        assertThat(Score.SERVED.of(summary)).isEqualTo(1);
        assertThat(Verdicts.sentence(summary)).startsWith("Stuck").endsWith("Users see no error.");
        assertThat(Plot.usual(summary, null)).isEqualTo(Plot.BACKLOG);
    }

    @ParameterizedTest
    @CsvSource({"Twice the consumers, false", "Fewer consumers, true", "Longer visibility timeout, true"})
    void ofTheExamplesSwitchesTheTemptingOneFails(String label, boolean works) {
        Scenario example = Cases.example("redelivery");
        List<Assignment<?>> sets = example.switches().stream()
                .filter(one -> one.label().equals(label))
                .findFirst()
                .orElseThrow()
                .on();

        for (int seed = 1; seed <= (Cases.FULL ? 10 : 1); seed++) {
            Scenario seeded = example.withSeed(seed);
            assertThat(Run.of(seeded.withAll(sets)).verdict()).isEqualTo(works ? Verdict.RECOVERED : Verdict.STUCK);
            assertThat(Run.of(seeded.withEvent(Event.liveChange(60 * Time.SECOND, sets)))
                            .verdict())
                    .isEqualTo(works ? Verdict.RECOVERED : Verdict.STUCK);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 | Calm. | everyone is served
            60 | mailer has stalled. | jobs, and the oldest has waited 40 s
            200 | Catching up. | Users see no error.
            399 | Back to normal. | jobs were done late
            """)
    void theSentenceFollowsTheBacklog(int seconds, String headline, String words) {
        Sentence sentence = Narrator.describe(
                new Run(Cases.run("backlog")).advanceTo(seconds * Time.SECOND).frame(Traffic.NONE));

        assertThat(sentence.headline()).isEqualTo(headline);
        assertThat(sentence.text()).contains(words);
    }

    @Test
    void theRingShowsWhichDefenceCutTheLoop() {
        Scenario fixed = Cases.example("redelivery")
                .withEvent(Event.liveChange(
                        60 * Time.SECOND,
                        List.of(Address.everywhere(QueueParameters.CONSUMERS).to(50.0))));

        assertThat(ringAt(fixed, 55).caption()).startsWith("Active").contains("Jobs are redelivered");
        assertThat(ringAt(fixed, 170).caption()).startsWith("Loop cut by few consumers");
    }

    @Test
    void theWaterfallFollowsAJobThroughItsDeliveries() {
        Trace trace = Tracer.trace(Cases.example("redelivery"), 1400, Runner.UNSTOPPABLE)
                .orElseThrow();

        assertThat(trace.attempts())
                .extracting(Trace.Attempt::label)
                .startsWith(
                        "orders, attempt 1",
                        "orders, job",
                        "orders, delivery 1",
                        "db, attempt 1",
                        "orders, delivery 2");
        assertThat(trace.attempts()).extracting(Trace.Attempt::outcome).contains("It repeated a finished job.");
        assertThat(trace.isTruncated()).isFalse();
    }

    @Test
    void thePatternUnderNewFallsBehindUntilItHasMoreConsumers() {
        Scenario pattern = ScenarioTemplate.JOB_QUEUE.scenario();

        assertThat(Narrator.describe(new Run(pattern).advanceTo(Time.SECOND).frame(Traffic.NONE))
                        .headline())
                .isEqualTo("Overloaded.");
        assertThat(Verdicts.sentence(Run.of(pattern))).startsWith("Overloaded: the consumers of tasks can finish");
        assertThat(Run.of(pattern.with(
                                Address.everywhere(QueueParameters.CONSUMERS).to(4.0)))
                        .verdict())
                .isEqualTo(Verdict.STEADY);
    }

    @Test
    @Tag("full")
    void aPostMortemNamesTheLoopAndItsFix() {
        assertThat(Cases.command("report", "lessons/scenarios/redelivery.yaml").out())
                .contains(
                        "jobs that took too long were handed out again",
                        "Our suggestion — Cuts the loop. A longer visibility timeout");
    }

    @Test
    void aQueueCanBeAddedRenamedCopiedAndRemoved() {
        Scenario added = Wiring.withQueue(ScenarioTemplate.ONE_SERVICE.scenario(), Owner.service("api"));
        Scenario renamed = Restructuring.renamed(added, Owner.queue("tasks"), "mail");
        Scenario copied = Restructuring.duplicated(renamed, Owner.queue("mail"));
        Scenario removed = Restructuring.without(renamed, Owner.queue("mail"));

        assertThat(copied.owners(Scope.CALLS))
                .extracting(Owner::key)
                .containsExactly("users/api", "api/mail", "api/mail2", "mail/worker", "mail2/worker");
        assertThat(removed.owners(Scope.CALLS)).extracting(Owner::key).containsExactly("users/api", "api/worker");
        for (Scenario edited : List.of(added, renamed, copied, removed)) {
            assertThat(Cases.yaml(ScenarioWriter.write(edited)).isSameAs(edited))
                    .isTrue();
            assertThat(Run.of(edited.withDuration(20 * Time.SECOND)).verdict()).isEqualTo(Verdict.STEADY);
        }
    }

    private static Ring ringAt(Scenario scenario, int seconds) {
        return Ring.of(Cases.explained(
                        new Run(scenario).advanceTo(seconds * Time.SECOND).frame(Traffic.NONE)))
                .orElseThrow();
    }
}
