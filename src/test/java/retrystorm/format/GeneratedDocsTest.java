package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.export.JsonReport;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Topic;
import retrystorm.param.Words;
import retrystorm.scenario.Parameters;
import retrystorm.validation.RandomScenarios;

/** Keeps the reference and the schema in step with the catalogue. Run it with {@code -Dregenerate} to rewrite them. */
class GeneratedDocsTest {
    private static final String BEGIN = "<!-- Generated from the parameter catalogue: begin -->\n";
    private static final String END = "<!-- Generated: end -->";

    @Test
    void theReferenceIsCurrent() throws IOException {
        Path page = Path.of("docs/scenarios.md");
        String text = Files.readString(page);
        assertCurrent(
                page,
                text.substring(0, text.indexOf(BEGIN) + BEGIN.length()) + tables() + text.substring(text.indexOf(END)));
    }

    @Test
    void theSchemaIsCurrent() throws IOException {
        assertCurrent(Path.of("docs/scenario.schema.json"), JsonReport.print(SchemaMaker.schema()) + "\n");
    }

    @Test
    void aRealValidatorAcceptsOurFilesAndRefusesMistakes() throws IOException {
        JsonSchema schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(SchemaMaker.schema().toString());
        for (String name : Examples.NAMES) {
            assertThat(schema.validate(yaml(Files.readString(Path.of("lessons/scenarios", name + ".yaml")))))
                    .as(name)
                    .isEmpty();
        }
        for (int seed = 0; seed < 20; seed++) {
            assertThat(schema.validate(yaml(ScenarioWriter.write(new RandomScenarios(seed).next()))))
                    .isEmpty();
        }
        String restart = ScenarioWriter.write(BuiltIn.opening());
        for (String mistake : List.of(
                "timeout: 1s>timeout: 500",
                "workers: 10>workers: 2.7",
                "attempts:>retries:",
                "fixed>fixd",
                "api.state>api.stat")) {
            assertThat(schema.validate(yaml(restart.replace(mistake.split(">")[0], mistake.split(">")[1]))))
                    .as(mistake)
                    .isNotEmpty();
        }
    }

    private static JsonNode yaml(String text) throws IOException {
        return new YAMLMapper().readTree(text);
    }

    private static void assertCurrent(Path file, String generated) throws IOException {
        if (System.getProperty("regenerate") != null) {
            Files.writeString(file, generated);
        }
        assertThat(file)
                .as("Run mvn test -Dtest=GeneratedDocsTest -Dregenerate")
                .content(StandardCharsets.UTF_8)
                .isEqualTo(generated);
    }

    private static String tables() {
        StringBuilder text = new StringBuilder();
        for (Scope scope : List.of(Scope.CLIENTS, Scope.CALLS, Scope.SERVICES, Scope.QUEUES)) {
            Map<Boolean, List<Parameter<?>>> advanced = Parameters.of(scope).stream()
                    .collect(Collectors.partitioningBy(parameter -> parameter.topic() == Topic.ADVANCED));
            text.append("\n### Keys of a " + scope.noun() + "\n\n" + table(advanced.get(false)));
            if (!advanced.get(true).isEmpty()) {
                text.append("\n<details>\n<summary>Advanced</summary>\n\n")
                        .append(
                                "These keys exist so that a [preset](presets.md) or a [real settings file](real-settings.md) can imitate one library.\n\n")
                        .append(table(advanced.get(true)))
                        .append("\n</details>\n");
            }
        }
        return text + "\n";
    }

    private static String table(List<Parameter<?>> parameters) {
        return "| Key | On screen | Default | Values | Meaning |\n|---|---|---|---|---|\n"
                + Words.join(
                        "",
                        parameters,
                        parameter -> "| `%s` | %s | `%s` | %s | %s%s |\n"
                                .formatted(
                                        parameter.key(),
                                        parameter.label(),
                                        Settings.DEFAULTS.print(parameter),
                                        parameter.type().describe(),
                                        parameter.help(),
                                        parameter.live() ? "" : " No event can change it."));
    }
}
