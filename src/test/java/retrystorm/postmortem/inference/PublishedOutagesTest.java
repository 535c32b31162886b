package retrystorm.postmortem.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Report;

/** Real outages, entered on the form. The answers are model-read from their reports, and leave out what those do. */
class PublishedOutagesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            dynamodb-2015        | RETRIES    | false | outage: 4 h 51 min, trigger: freeze, symptom: timeouts, failed: 55%, callers: devices, retries: endless, ended-by: blocking, tried: [{what: more-servers, result: nothing}, {what: blocking, result: relief}]
            app-engine-2016      | RETRIES    | false | fault: 11 min, outage: 1 h 47 min, trigger: slowdown, demand: normal, tried: [{what: rollback, result: nothing}]
            app-engine-auth-2015 | RETRIES    | false | outage: 45 min, trigger: errors, failed: 7%, ended-by: blocking
            pokemon-go-2016      | RETRIES    | false | trigger: spike, symptom: timeouts, demand: 3x, load: 20x, callers: devices, layers: two, waiting: fixed, ended-by: blocking
            square-2017          | RETRIES    | false | fault: 21 min, outage: 1 h 53 min, symptom: timeouts, callers: servers, retries: endless, waiting: none, ended-by: code-change, tried: [{what: rollback, result: nothing}, {what: restart, result: nothing}]
            canva-2024           | RESTARTS   | true  | fault: 1 min, outage: 52 min, trigger: spike, load: 3x, servers: kept-dying, callers: devices, ended-by: blocking, tried: [{what: more-servers, result: nothing}, {what: blocking, result: relief}]
            slack-2022           | COLD_CACHE | false | outage: 3 h 14 min, busy: busy, symptom: timeouts, cache: went-cold, ended-by: blocking, tried: [{what: rollback, result: nothing}, {what: blocking, result: relapse}]
            wikimedia-2020       | COLD_CACHE | false | outage: 9 min, cache: went-cold, ended-by: nothing
            """)
    void eachReplaysOutageGetsItsCompanysCauseOrNone(String name, OutageCause cause, boolean setApart, String answers) {
        CauseAssessment check = CauseAssessmentTest.check(answers);

        assertThat(check.possible()).contains(cause);
        assertThat(check.cause()).isEqualTo(Optional.of(cause).filter(named -> setApart));
        assertThat(CauseAssessmentTest.check(answers + ", reported-cause: " + cause.key())
                        .cause())
                .contains(cause);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ec2-seoul-2018     | 84   | 0   | fault      | fault    | None is meant to shorten an outage that starts in another way
            cloud-console-2019 | 234  | 0   | fault      | fault    | Until noticed: 5 min. Then until fixed: 3 h 49 min.
            ec2-tokyo-2019     | 354  | 189 | unknown    | unknown  | most of the outage came after that was over
            kinesis-2020       | 1028 | 764 | other      | unknown  | Until understood: 4 h 24 min. After the fix: 12 h 44 min.
            ebs-2012           | 401  | 381 | backlog    | unknown  | Ask whether such work may be refused or dropped
            pubsub-2016        | 124  | 124 | retries    | unknown  | It was understood 54 min after it began
            bigquery-2016      | 240  |     | cold-cache | unknown  | Unless the engineers can show that an action item cuts the loop
            blob-storage-2019  | 250  | 234 | restarts   | restarts | Give priority to “Shed load better”
            spotify-2025       | 202  |     | restarts   | unknown  | Another fault could start the same loop
            dixa-reconnects    | 6    |     | reconnects | unknown  | The real outage passed by itself
            """)
    void eachBriefKeepsToItsReport(
            String name, int minutes, @Nullable Integer afterTheFix, String cause, String unstated, String says)
            throws IOException {
        Incident incident =
                IncidentFiles.read(Files.readString(Path.of("src/test/resources/published", name + ".yaml")), name);
        Report report = AnalysisTest.report(Subject.of(incident));
        CauseAssessment blind = CauseAssessment.of(Subject.of(incident.withText(Question.REPORTED_CAUSE, "")));

        assertThat(incident.outage()).hasValue(60 * minutes);
        assertThat(incident.afterTheFix())
                .isEqualTo(afterTheFix == null ? OptionalDouble.empty() : OptionalDouble.of(60 * afterTheFix));
        assertThat(report.findings().cause().map(OutageCause::key).orElse("unknown"))
                .isEqualTo(cause);
        assertThat(blind.cause().map(OutageCause::key).orElse("unknown")).isEqualTo(unstated);
        assertThat(new BriefContent(report).firstSheetText()).contains(says);
        assertThat(report.findings().ranking())
                .flatMap(Effect::lengths)
                .allMatch(length ->
                        afterTheFix != null && length >= 60 * (minutes - afterTheFix) && length <= 60 * minutes);
    }
}
