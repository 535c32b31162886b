package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Scenario;

class ScenarioFilesTest {
    private static final String CLEAN = """
            name: Café
            duration: 60s
            clients:
              users:
                rate: 40/s
                calls:
                  api:
                    timeout: 500ms
                    retry: {attempts: unlimited, backoff: exponential}
            services:
              api:
                workers: 10
            events:
              - {at: 10s, for: 2s, label: Restart, set: {api.state: down}}
            """;

    @TempDir
    Path folder;

    private Scenario open(byte[] bytes) throws IOException {
        return ScenarioFiles.open(Files.write(folder.resolve("my.yaml"), bytes));
    }

    private Scenario open(String text) throws IOException {
        return open(text.getBytes(StandardCharsets.UTF_8));
    }

    static Stream<byte[]> asPeopleSaveThem() {
        Stream<String> texts = Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                "\uFEFF" + CLEAN,
                "\n\n---\n# mine\n" + CLEAN.replace("\n", "  \n\n"),
                CLEAN.replace("500ms", "500 ms").replace("40/s", "2400 / min").replace("60s", "1 MIN"),
                CLEAN.replace("500ms", "0.5\u00A0s"),
                CLEAN.replace("timeout", "Timeout")
                        .replace("exponential", "EXPONENTIAL")
                        .replace("unlimited", "Unlimited")
                        .replace("api.state: down", "API.State: Down")
                        .replace("services", "SERVICES"),
                CLEAN.replace(
                        "retry: {attempts: unlimited, backoff: exponential}",
                        "retry.attempts: 'unlimited'\n        retry.backoff: \"exponential\""),
                CLEAN.replace("api.state: down", "api: {state: down}"),
                """
                {"name": "Café", "duration": "60s", "services": {"api": {"workers": 10}},
                 "clients": {"users": {"rate": 40, "calls": {"api": {"timeout": "500ms", "retry": {"attempts": "unlimited", "backoff": "exponential"}}}}},
                 "events": [{"at": "10s", "for": "2s", "label": "Restart", "set": {"api.state": "down"}}]}""");
        Stream<byte[]> wide = Stream.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
                .map(charset -> ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(charset));
        return Stream.concat(texts.map(text -> text.getBytes(StandardCharsets.UTF_8)), wide);
    }

    @ParameterizedTest(name = "variant {index}")
    @MethodSource("asPeopleSaveThem")
    void aFileAsPeopleSaveItIsTheCleanOne(byte[] bytes) throws IOException {
        assertThat(open(bytes)).isEqualTo(open(CLEAN));
    }

    @ParameterizedTest(name = "{3}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timeout: 500ms     | timout: 500ms                     | 8  | Did you mean "timeout"?
            timeout: 500ms     | timeout: 500                      | 8  | Write 500ms or 500s
            timeout: 500ms     | timeout: 0                        | 8  | The least is 10us
            timeout: 500ms     | timeout:                          | 8  | has no value
            timeout: 500ms     | retries: 3                        | 8  | attempts: 4
            timeout: 500ms     | jitter: full                      | 8  | retry: {jitter: full}
            timeout: 500ms     | share: 20                         | 8  | Write 20% or 0.2
            attempts: unlimited| retries: 3                        | 9  | write attempts: 4
            attempts: unlimited| attempts:3                        | 9  | space after its colon
            exponential        | exponental                        | 9  | Did you mean "exponential"?
            workers: 10        | workers: 2.7                      | 12 | Write 2 or 3
            workers: 10        | workers: 1,000                    | 12 | no commas
            workers: 10        | timeout: 1s                       | 12 | belongs to a call site
            workers: 10        | workers: 1\\n    Workers: 2       | 13 | also on line 12
            workers: 10        | workers: 1\\n\\ttime: 1s          | 13 | tab
            workers: 10        | calls: {api: {}}                  | 12 | share below 100%
            workers: 10        | calls: {db: {}}\\n  db: {calls: {api: {}}} | 13 | api -> db -> api
            workers: 10        | queue: {overflow: spare}          | 12 | no service "spare"
            workers: 10        | errors: 60%\\n    invalid: 60%    | 13 | more than 100%
            `      api:`       | `      apii:`                     | 7  | Did you mean "api"?
            rate: 40/s         | rate: 40/s\\n    think: 1s        | 6  | both rate and think
            rate: 40/s         | count: 1000001                    | 5  | limit of 1000000
            60s                | 49h                               | 2  | limit of 48h
            duration: 60s      | version: 2\\nfuture: key          | 2  | newer release
            label: Restart     | label: Down, then up              | 14 | label: "Down, then up"
            at: 10s            | at: 61s                           | 14 | after the end
            `at: 10s, `        | ``                                | 14 | has no time
            api.state: down    | apo.state: down                   | 14 | Did you mean "api.state"?
            api.state: down    | users.count: 5                    | 14 | No event can change users.count
            api.state: down    | users.think: 1s                   | 14 | kind of loop
            for: 2s            | over: 2s                          | 14 | finite number
            down}}             | down}                             | 14 | not closed
            """)
    void aMistakeIsNamedWithItsLineAndFix(String right, String wrong, int line, String fix) {
        assertThatThrownBy(() -> open(CLEAN.replace(right, wrong.translateEscapes())))
                .isInstanceOf(BadInputException.class)
                .satisfies(bad -> assertThat(bad.getMessage().lines())
                        .anySatisfy(said -> assertThat(said)
                                .contains("my.yaml, line " + line + ": ")
                                .contains(fix)));
    }

    @Test
    void allMistakesAreReportedAtOnce() {
        assertThatThrownBy(() -> open(CLEAN.replace("500ms", "500")
                        .replace("workers", "wokers")
                        .replace("at: 10s", "at: 70s")))
                .satisfies(bad -> assertThat(
                                bad.getMessage().lines().map(said -> said.replaceAll(".*line (\\d+):.*", "$1")))
                        .containsExactly("8", "12", "14"));
    }

    static Stream<Arguments> pastTheLimits() {
        String bomb = IntStream.range(1, 12)
                .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(8) + "]\n")
                .collect(Collectors.joining("", "a0: &a0 [x]\n", ""));
        return Stream.of(
                Arguments.of("", "is empty"),
                Arguments.of("# nothing\n", "is empty"),
                Arguments.of("just words", "no keys"),
                Arguments.of("\0\1\2", "character"),
                Arguments.of(CLEAN + "#".repeat(1 << 20), "1 MB"),
                Arguments.of("a: " + "[".repeat(100_000), "nesting"),
                Arguments.of("a: &a [*a]", "nesting"),
                Arguments.of(bomb, "aliases"),
                Arguments.of(CLEAN + "  - {at: 1s, burst: {users: 1}}\n".repeat(10_000), "10,000 events"),
                Arguments.of(
                        CLEAN.replace(
                                "events:",
                                IntStream.range(0, 63)
                                                .mapToObj(i -> "  s" + i + ": {}\n")
                                                .collect(Collectors.joining()) + "events:"),
                        "64 client groups"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("pastTheLimits")
    void whatIsNoScenarioIsRefusedByName(String text, String cause) {
        assertThatThrownBy(() -> open(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("my.yaml", cause);
    }

    @Test
    void anotherEncodingIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> open(CLEAN.getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("line 1: This is not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "007",
                "yes",
                "a, b: {c} #d",
                "it's \"so\"",
                "=1+1",
                " padded ",
                "two\nlines",
                "*star",
                "日本語 🙂"
            })
    void aUsersTextSurvivesSaving(String text) {
        Scenario scenario = BuiltIn.opening()
                .withName(text)
                .withEvent(new Event(
                        0, 0, 0, Event.Kind.ACTION, text, List.of(MainSwitch.CAP.on(null, 3)), List.of(), false));
        ScenarioFiles.save(scenario, folder.resolve("saved.yaml"));

        assertThat(ScenarioFiles.open(folder.resolve("saved.yaml"))).isEqualTo(scenario);
    }

    @Test
    void everyStopOfEverySliderReadsBackAsItself() {
        for (Parameter<?> parameter : Parameters.all()) {
            if (parameter.type() instanceof Quantity quantity) {
                assertThat(parameter.sliderScale().stops())
                        .as(parameter.key())
                        .hasSizeGreaterThan(5)
                        .isSorted()
                        .allSatisfy(stop -> {
                            assertThat(quantity.parse(quantity.print(stop))).isEqualTo(stop);
                            assertThat(quantity.parse(quantity.show(stop))).isEqualTo(stop);
                        });
            }
        }
    }

    @Test
    void everyChoiceReadsBackFromItsLabel() {
        for (Parameter<?> parameter : Parameters.all()) {
            if (parameter.type() instanceof Choice<?> choice) {
                assertLabelsReadBack(choice);
            }
        }
        assertThat(CallParameters.WHEN.type().parse("nothing")).isEmpty();
    }

    private static <T> void assertLabelsReadBack(Choice<T> choice) {
        assertThat(choice.options()).map(choice::show).map(choice::parse).isEqualTo(choice.options());
    }

    @Test
    void theMenuHasEveryExample() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("lessons/scenarios"))) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".yaml", "")))
                    .containsExactlyInAnyOrderElementsOf(Examples.NAMES);
        }
        for (String name : Examples.NAMES) {
            assertThat(Examples.title(BuiltIn.FOLDER, name))
                    .isEqualTo(BuiltIn.example(name).name());
        }
    }
}
