package retrystorm.postmortem.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.export.Brief;
import retrystorm.files.export.FindingsJson;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Costs;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.MarkedAction;
import retrystorm.postmortem.prose.Play;
import retrystorm.postmortem.prose.Report;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Fix;
import retrystorm.verdict.Demand;
import retrystorm.verdict.Faults;
import retrystorm.verdict.Verdict;

class AnalysisTest {
    private static final String STORM =
            "fault: 2 min, outage: 90 min, reported-cause: retries, retries: few, waiting: none, ";

    static Report report(Subject subject) {
        return new Report(new Analysis(subject, new Threads()).await(() -> {}));
    }

    private static Report report(String answers) {
        return report(Subject.of(CauseAssessmentTest.incident(answers)));
    }

    @Test
    void aStuckRunLastsUntilSomeoneStepsInAndTheRankingMatchesTheCourse() {
        Report report = report(Subject.of(BuiltIn.example("glitch")));
        assertThat(report.lead().text())
                .startsWith(
                        "The fault lasted 3 s. The outage lasts until someone steps in. Without retries it would have lasted about");
        assertThat(report.findings().effect(Fix.BACKOFF).isUseless()).isTrue();
        assertThat(report.findings().effect(Fix.BUDGET).isReliable()).isTrue();
    }

    @Test
    void eachActionItemGetsOneMarkAndOnlyTheTimeAfterTheFixIsSaved() {
        Report report = report(
                STORM
                        + "sla: '99.9%: 10%', monthly-bill: 1000, action-items: [{kind: prevents-trigger}, {kind: speeds-noticing}, {kind: longer-timeout}, Tidy up]");
        assertThat(report.actions())
                .extracting(action -> action.mark().name())
                .containsExactly("PREVENTS", "SHORTENS", "DOES_NOT_HELP", "CANNOT_TELL");
        assertThat(report.actionSummary()).startsWith("None of the action items");
        assertThat(report.offer().orElseThrow().mark()).isEqualTo(MarkedAction.Mark.CUTS);
        Costs costs = report.findings().incident().costs();
        assertThat(report.findings().ranking())
                .anyMatch(effect -> effect.cuts() > 0 && effect.cuts() < effect.tried())
                .allSatisfy(effect -> {
                    assertThat(effect.lengths()).allMatch(length -> length >= 120 && length <= 5400);
                    // Every run in which the fix fails pays the whole refund.
                    assertThat(effect.mean(costs::total))
                            .isGreaterThanOrEqualTo(99.9 * (effect.tried() - effect.cuts()) / effect.tried());
                });
        assertThat(Brief.html(report))
                .containsSubsequence("The report says", "Where the time went", "<svg", "Tidy up", "Appendix")
                .doesNotContainPattern("\\b[Yy]our?\\b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "outage: 73 h, cache: went-cold",
                "outage: 2 h, reported-cause: thrashing",
                "fault: 5 min, outage: 2 h"
            })
    void noLengthIsQuotedWhileTheCauseOrTheFaultsLengthIsUnknown(String answers) {
        Report report = report(answers + ", cost-per-minute: 5, proposals: [bounded-queue]");
        assertThat(report.findings().ranking())
                .allMatch(effect -> effect.lengths().isEmpty());
        assertThat(report.findings().secondsWithoutRetries()).isNaN();
        assertThat(Brief.html(report)).doesNotContain("have lasted");
    }

    @ParameterizedTest
    @EnumSource(names = {"RETRIES", "COLD_CACHE", "RESTARTS", "THRASHING", "RECONNECTS", "REDELIVERY"})
    @Tag("full")
    void eachLoopIsPlayedAndCutAlikeInSlicesAndOnThreads(OutageCause cause) {
        Subject subject = Subject.of(CauseAssessmentTest.incident(
                "fault: 2 min, outage: 2 h, tried: [{what: restart, result: relapse}], ended-by: blocking, reported-cause: "
                        + cause.key()));
        Report report = new Report(new Analysis(subject, new SlicedBackground()).await(() -> {}));
        assertThat(FindingsJson.of(report)).isEqualTo(FindingsJson.of(report(subject)));
        assertThat(report.offer()).isPresent();
        Play play = report.play().orElseThrow();
        assertThat(play.captions()).hasSize(5);
        Scenario alone = Faults.leftAlone(Validator.enforce(play.scenario())).withDuration(Cases.seconds(60));
        assertThat(Cases.explained(alone).loops())
                .extracting(loop -> OutageCause.of(loop.loop()))
                .contains(cause);
    }

    @Test
    void extraLoadIsNotPutDownToRetriesAloneWhileRepeatedJobsAreNotRuledOut() {
        Subject subject = Subject.of(CauseAssessmentTest.incident(
                "fault: 5 min, outage: 2 h, demand: normal, load: 3x, servers: stayed-up, cache: none, retries: few"));
        try (Analysis analysis = new Analysis(subject, new SlicedBackground())) {
            assertThat(new Report(analysis.findings()).lead().headline()).contains("by retries or by jobs");
        }
    }

    @Test
    void wordsCanChangeWithoutSimulatingAgain() {
        Subject subject = Subject.of(CauseAssessmentTest.incident("reported-cause: thrashing"));
        Analysis analysis = new Analysis(subject, new SlicedBackground());
        assertThat(analysis.findings().cause()).contains(OutageCause.THRASHING);
        analysis.await(() -> {});
        analysis.update(
                subject.map(told -> told.with(Question.SUMMARY, "Slow").withActions(List.of(ActionItem.of(Fix.CAP)))));
        assertThat(analysis.isOver()).isTrue();
        analysis.update(subject.map(told -> told.with(Question.BUSY, Answers.Busy.BUSY)));
        assertThat(analysis.isOver()).isFalse();
    }

    @Test
    void aScaleModelKeepsUtilisationAndTheEnding() {
        Scenario large = Cases.example("glitch", "rate=7000/s", "workers=1000");
        Scenario small = ScaleChooser.of(large, Runner.unstoppable(new Threads()));
        Demand demand = Demand.of(small);

        assertThat(demand.total()).isLessThanOrEqualTo(300);
        assertThat(demand.bottleneck().utilization()).isCloseTo(0.7, within(1e-9));
        assertThat(Run.of(small).verdict()).isEqualTo(Verdict.STUCK);
    }

    @Test
    void theExampleInTheDocsOpensAndSurvivesSaving() throws IOException {
        Matcher example = Pattern.compile("```yaml\\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("docs/post-mortems.md")));
        assertThat(example.find()).isTrue();
        Incident incident = IncidentFiles.read(example.group(1), "example.yaml");

        assertThat(incident.outage()).hasValue(5400);
        assertThat(IncidentFiles.read(IncidentFiles.write(incident), "saved.yaml"))
                .isEqualTo(incident);
    }
}
