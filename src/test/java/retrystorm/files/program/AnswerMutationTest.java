package retrystorm.files.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.format.Mutants;

/** A policy's damaged answers are accepted or clearly refused. The pom runs this under -Xmx256m. */
@Tag("small-heap")
class AnswerMutationTest {
    @Test
    void waits() {
        Mutants.loadOrAreRefused(
                List.of(
                        "{\"retry_in\": 0.5}",
                        "{\"retry_in\": 2e1, \"why\": [1, {\"a\": 2}]}",
                        "{\"retry_in\": null}",
                        "{ }"),
                10 * Mutants.COUNT,
                "^The policy",
                (index, line) ->
                        assertThat(PolicyAnswer.parse(line).retryIn().orElse(0)).isBetween(0.0, 48 * 3600.0));
    }

    @Test
    void decisions() {
        Mutants.loadOrAreRefused(
                List.of("{\"admit\": true}", "{\"admit\": false, \"queued\": 12}"),
                10 * Mutants.COUNT,
                "^The policy",
                (index, line) -> assertThat(line)
                        .contains(String.valueOf(PolicyAnswer.parse(line).decision("admit"))));
    }
}
