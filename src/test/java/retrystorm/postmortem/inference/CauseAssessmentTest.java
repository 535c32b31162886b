package retrystorm.postmortem.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;

class CauseAssessmentTest {
    static Incident incident(String answers) {
        return IncidentFiles.read("{incident: Ours, " + answers + "}", "ours.yaml");
    }

    static CauseAssessment check(String answers) {
        return CauseAssessment.of(Subject.of(incident(answers)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        unknown    | 0 | outage: 73 h, cache: went-cold, tried: [{what: blocking, result: relapse}]
        unknown    | 0 | outage: 4 h 40 min, servers: kept-dying, ended-by: more-servers
        unknown    | 0 | fault: 1 min, outage: 257 min, demand: normal, symptom: refusals, servers: stayed-up, cache: none
        unknown    | 0 | outage: 18 h, trigger: spike, demand: 3x, busy: busy
        redelivery | 0 | fault: 157 min, outage: 340 min, retries: endless, reported-cause: redelivery
        fault      | 0 | fault: 25 min, outage: 27 min, trigger: deploy, ended-by: rollback
        backlog    | 0 | fault: 5 min, outage: 2 h, reported-cause: backlog, tried: [{what: restart, result: nothing}]
        retries    | 0 | fault: 5 min, outage: 2 h, demand: normal, load: much higher, servers: stayed-up, cache: none, retries: few
            retries    | 0 | fault: 5 min, outage: 2 h, demand: normal, load: 3x, servers: stayed up, cache: None, also-seen: none
            unknown    | 0 | fault: 5 min, outage: 2 h, demand: normal, load: 3x, servers: stayed-up, cache: none
            unknown    | 0 | fault: 387 s, outage: 7 min, also-seen: repeated jobs
            redelivery | 1 | fault: 387 s, outage: 7 min, also-seen: repeated-jobs, reported-cause: redelivery
            cold-cache | 0 | reported-cause: Cold_Cache, ended-by: roll back, tried: [{what: More servers, result: Nothing}], action-items: [{kind: shared fetch}]
        unknown    | 0 | fault: 5 min, outage: 2 h, demand: normal, load: 3x
        unknown    | 0 | fault: 5 min, outage: 2 h, demand: normal, load: normal, servers: stayed-up, cache: none
        restarts   | 0 | fault: 5 min, outage: 2 h, servers: kept-dying
        unknown    | 0 | fault: 5 min, outage: 2 h, servers: kept-dying, cache: went-cold
        fault      | 0 | fault: 70 h, outage: 73 h, cache: went-cold
        overload   | 0 | fault: 1 h, outage: 1 h, trigger: spike
        fault      | 1 | fault: 1 h, outage: 62 min, reported-cause: retries
        retries    | 1 | fault: 10 h, outage: 11 h, reported-cause: retries
        retries    | 1 | fault: 5 min, outage: 2 h, reported-cause: retries, cache: went-cold
        unknown    | 1 | reported-cause: retries, load: normal
        unknown    | 1 | reported-cause: cold-cache, cache: none
        unknown    | 1 | fault: 5 min, outage: 2 h, reported-cause: fault
        unknown    | 1 | fault: 3 h, outage: 90 min
        other      | 1 | reported-cause: other, outage: 3 h, timeline: {began: 14:00, ended: 15:00}
        """)
    void aStatedCauseStandsUnlessRuledOutAndNoneIsNamedByElimination(String cause, int clashes, String answers) {
        CauseAssessment check = check(answers);
        assertThat(check.cause().map(OutageCause::key).orElse("unknown")).isEqualTo(cause);
        assertThat(check.clashes()).hasSize(clashes);
        assertThat(check.questions()).isNotEmpty();
    }

    @Test
    void answersAreReadAsPeopleWriteThem() {
        Incident incident =
                IncidentFiles.read("outage: 2h40\ncost-per-minute: $5,000\nload: 2.5 X\ndemand: Normal", "ours.yaml");

        assertThat(incident.outage()).hasValue(9600);
        assertThat(incident.costs().perMinute()).isEqualTo(5000);
        assertThat(List.of(incident.text(Question.LOAD), incident.text(Question.DEMAND)))
                .containsExactly("2.5x", "normal");
        assertThat(incident("cost-per-minute: '5,00'").costs().perMinute()).isEqualTo(5);
        assertThatThrownBy(() -> incident("cost-per-minute: '5,0,0'"))
                .hasMessageContainingAll("line 1", "not a number");
    }
}
