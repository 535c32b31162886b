package retrystorm.files.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.api.PolicyCases;
import retrystorm.files.program.PolicyProgram.TimeLimits;
import retrystorm.param.Scope;
import retrystorm.policy.CustomPolicy;
import retrystorm.policy.PolicyException;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

class PolicyProgramTest {
    private static final String GLITCH = "lessons/scenarios/glitch.yaml";
    private static final Owner CALL = Owner.call("users", "api");
    private static final TimeLimits SHORT = new TimeLimits(Duration.ofSeconds(20), Duration.ofSeconds(1), null);

    /** Answers until an attempt fails, and then does what follows. */
    private static final String UNTIL_A_FAILURE = """
            import os, subprocess, sys, time
            def say(line): print(line, flush=True)
            for line in sys.stdin:
                if '"timeout"' in line: break
                say('{"send": true}' if '"send"' in line else '{}')
            """;

    @TempDir
    Path folder;

    private final List<String> printed = new CopyOnWriteArrayList<>();

    private PolicyProgram python(String source, TimeLimits limits) throws IOException {
        Files.writeString(folder.resolve("mine.py"), source);
        return new PolicyProgram(List.of("python3", "mine.py"), folder, printed::add, limits);
    }

    private PolicyProgram starter(Starter starter, Owner place, Map<String, String> edits) throws IOException {
        for (Map.Entry<String, String> file : starter.files(place).entrySet()) {
            String text = file.getValue();
            for (Map.Entry<String, String> edit : edits.entrySet()) {
                text = text.replace(edit.getKey(), edit.getValue());
            }
            Files.writeString(folder.resolve(file.getKey()), text);
        }
        return new PolicyProgram(starter.command(), folder, printed::add);
    }

    private static void run(PolicyProgram program) {
        PolicyCases.counts(
                Cases.example("glitch", "duration=3s", "timeout=50ms").withPolicy(program, List.of(CALL)));
    }

    @Test
    void aCommandIsSplitAtSpacesOutsideQuotes() {
        assertThat(CommandWords.split(" python3  \"my policy.py\" C:\\a\\b --x='it \"is\"' '' $HOME;"))
                .containsExactly("python3", "my policy.py", "C:\\a\\b", "--x=it \"is\"", "", "$HOME;");
        assertThatThrownBy(() -> CommandWords.split("python3 'a")).hasMessageContaining("never closed");
        assertThatThrownBy(() -> CommandWords.split(" ")).hasMessageContaining("empty");
    }

    @Test
    void theCommandLineSaysWhatIsMissing() {
        Cases.Output missing = Cases.command("run", GLITCH, "--policy", "no-such-program x");

        assertThat(missing.status()).isEqualTo(2);
        assertThat(missing.err()).contains("decides at users.calls.api", "could not be started: \"no-such-program\"");
        assertThat(Cases.command("run", GLITCH, "--policy-at", "api").err()).contains("needs --policy");
        assertThat(Cases.command("run", GLITCH, "--policy", "x", "--policy-at", "db")
                        .err())
                .contains("Choose from: users.calls.api, api.");
        assertThat(Cases.command("run", "lessons/scenarios/layers.yaml", "--policy", "x")
                        .err())
                .contains("Say where the policy decides");
        assertThat(Cases.command("run", GLITCH, "--policy", "x", "--set", "retry.attempts=5")
                        .err())
                .contains("Your policy replaces this setting");
        Cases.Output sweep = Cases.command("sweep", GLITCH, "--policy", "no-such-program", "--vary", "rate=5/s,9/s");
        assertThat(sweep.status()).isEqualTo(2);
        assertThat(sweep.err()).contains("could not be started");
    }

    @Tag("full")
    @ParameterizedTest
    @EnumSource(Starter.class)
    void threeAttemptsGiveTheCountsOfTheSetting(Starter language) throws IOException {
        try (PolicyProgram program = starter(language, CALL, Map.of())) {
            for (long seed = 1; seed <= 2; seed++) {
                for (Scenario setting : PolicyCases.withThreeAttempts(seed)) {
                    Scenario own =
                            PolicyCases.withOtherRetries(setting).withPolicy(program, setting.owners(Scope.CALLS));

                    assertThat(PolicyCases.counts(own)).isEqualTo(PolicyCases.counts(setting));
                }
            }
        }
    }

    @Tag("full")
    @ParameterizedTest
    @EnumSource(Starter.class)
    void anAdmissionStarterCanLimitTheQueueAndPrint(Starter language) throws IOException {
        Map<String, String> edits = Map.of(
                "        return True\n", "        print('asked')\n        return event.queued < 20\n",
                "        return true;", "System.out.println(\"asked\"); return event.queued() < 20;");
        Owner api = Owner.service("api");
        try (PolicyProgram program = starter(language, api, edits)) {
            assertThat(PolicyCases.counts(
                            Cases.example("glitch", "duration=25s").withPolicy(program, List.of(api))))
                    .isEqualTo(PolicyCases.counts(Cases.example("glitch", "duration=25s", "queue.limit=20")));
        }
        assertThat(printed).containsOnly("asked");
    }

    @Test
    void onlyPythonHasAnotherNameOnWindows() {
        assertThat(Starter.values())
                .extracting(starter -> starter.command(true) + ", " + starter.command(false))
                .containsExactly("py policy.py, python3 policy.py", "java Policy.java, java Policy.java");
    }

    @Tag("full")
    @Test
    void theCommandLinePrintsATracebackOnce() throws IOException {
        Path file = Files.writeString(
                folder.resolve("crash.py"), "import sys\nprint('starting', file=sys.stderr)\n1 / 0\n");
        String command = "python3 \"" + file + "\"";
        assertThat(Cases.command("run", GLITCH, "--policy", command).err())
                .startsWith("The policy decides")
                .contains("\nstarting")
                .containsOnlyOnce("Traceback")
                .containsOnlyOnce("ZeroDivisionError");
        assertThat(Cases.command("check", "1-retry-budget", "--policy", command).err())
                .containsOnlyOnce("ZeroDivisionError");
    }

    static Stream<Arguments> badPrograms() {
        return Stream.of(
                Arguments.of("1 / 0", "exited with code 1", "ZeroDivisionError"),
                Arguments.of("while True: pass", "did not answer within 1", ""),
                Arguments.of("sys.stdout.write('{}'); time.sleep(60)", "flush", ""),
                Arguments.of("os.close(1); time.sleep(60)", "closed its standard output", ""),
                Arguments.of("while True: sys.stdout.write('x' * 9999)", "not a JSON object", "It answered: xxx"),
                Arguments.of("while True: sys.stderr.write('y' * 9999)", "did not answer", "  yyy"),
                Arguments.of("while True: say('{}')", "must answer {\"send\": true}", ""),
                Arguments.of("say('debugging')", "on standard error", "It answered: debugging"),
                Arguments.of("say('')", "not a JSON object", "an empty line"),
                Arguments.of("say({'retry_in': 1})", "not a JSON object", ""),
                Arguments.of("say('[' * 5000)", "not a JSON object", ""),
                Arguments.of("say('{\"retry_in\": NaN}')", "not a JSON object", "NaN"),
                Arguments.of("say('{\"retry_in\": \"1\"}')", "a number of seconds", ""),
                Arguments.of("say('{\"retry\": 1}')", "a number of seconds", ""),
                Arguments.of("say('{\"retry_in\": -1}')", "out of range", ""),
                Arguments.of("say('{\"retry_in\": 1e999}')", "out of range", ""));
    }

    @Tag("full")
    @ParameterizedTest
    @MethodSource("badPrograms")
    void aBadProgramGetsAClearMessage(String fault, String what, String detail) throws IOException {
        try (PolicyProgram program = python(UNTIL_A_FAILURE + fault, SHORT)) {
            assertThatThrownBy(() -> run(program))
                    .isInstanceOf(PolicyException.class)
                    .hasMessageContainingAll(what, detail, "It was sent: {\"event\": ")
                    .satisfies(failure -> assertThat(failure.getMessage()).hasSizeLessThan(5000));
        }
        assertThat(printed).hasSizeLessThanOrEqualTo(10_001);
    }

    @Tag("full")
    @Test
    void aProgramThatNeverReadsIsEnded() throws IOException {
        try (PolicyProgram program = python("while True: print('{\"send\": true}')", SHORT)) {
            assertThatThrownBy(() -> PolicyCases.counts(Cases.example("glitch").withPolicy(program, List.of(CALL))))
                    .hasMessageContaining("did not answer");
        }
    }

    @Tag("full")
    @Test
    void theTotalTimeLimitBinds() throws IOException {
        try (PolicyProgram program = python("import time; time.sleep(60)", SHORT.withTotal(Duration.ofSeconds(1)))) {
            assertThatThrownBy(() -> run(program)).hasMessageContaining("time limit of 1");
        }
    }

    @Tag("full")
    @Test
    void aChildIsEndedEvenAfterItsParentHasCrashed() throws Exception {
        String parent = """
                import subprocess, sys
                child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])
                open('child', 'w').write(str(child.pid))
                """;
        try (PolicyProgram program = python(parent + UNTIL_A_FAILURE + "1 / 0", SHORT)) {
            CustomPolicy.Session session = program.start();
            ProcessHandle child = ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("child"))))
                    .orElseThrow();
            session.close();

            assertThatThrownBy(() -> run(program)).hasMessageContaining("exited with code 1");
            assertThat(child.onExit().get(20, TimeUnit.SECONDS).isAlive()).isFalse();
        }
    }

    @Tag("full")
    @Test
    void runsAtOnceHaveTheirOwnProcessesAndLaterRunsUseThemAgain() throws IOException {
        PolicyProgram program =
                python("import os, sys; print(os.getpid(), file=sys.stderr)\n" + UNTIL_A_FAILURE, SHORT);
        try (program) {
            CustomPolicy.Session unfinished = program.start();
            for (int i = 0; i < 3; i++) {
                Cases.explained(Cases.example("glitch", "duration=2s").withPolicy(program, List.of(CALL)));
            }
            unfinished.close();
        }

        assertThat(printed)
                .hasSize(2)
                .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid)).isEmpty());
        assertThatThrownBy(program::start).hasMessageContaining("stopped");
    }
}
