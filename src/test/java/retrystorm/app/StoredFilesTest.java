package retrystorm.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.Cases;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.DrillRecord;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.format.ScenarioWriter;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Question;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Step;

/** What release 0.1.1 wrote, or its users wrote for it, opens whole. Never edit those files to make this pass. */
class StoredFilesTest {
    private static final Path STORED = Path.of("src/test/resources/stored-0.1.1");
    private static final String ANSWER = "Newest first means the caller is still there.";

    @TempDir
    Path home;

    @BeforeEach
    void copyHome() throws IOException {
        try (Stream<Path> files = Files.list(STORED.resolve("home"))) {
            for (Path file : files.toList()) {
                Files.copy(file, home.resolve(file.getFileName()));
            }
        }
    }

    private static Challenge ownChallenge() {
        return ChallengeReader.read(DiskFolder.at(STORED.resolve("challenge")));
    }

    static Challenge builtIn(String name) {
        return ChallengeReader.read(BuiltIn.FOLDER.child("challenges").child(name));
    }

    static List<String> printed(List<Assignment<?>> policy) {
        return policy.stream()
                .map(set -> set.address().path() + "=" + set.printedValue())
                .toList();
    }

    private void assertWork(Challenge challenge, Map<String, String> answers, String... policy) {
        DiskStore store = new DiskStore(home);
        assertThat(ChallengeSession.isSolved(challenge, store)).isTrue();
        try (ChallengeSession homework = new ChallengeSession(challenge, store, new Threads())) {
            assertThat(homework.work().student()).isEqualTo("Student 1");
            assertThat(homework.work().answers()).isEqualTo(answers);
            assertThat(printed(homework.work().policy())).containsExactly(policy);
        }
        assertThat(store.takeProblem()).isEmpty();
    }

    @Test
    void workOnChallenges() {
        assertWork(ownChallenge(), Map.of("why", ANSWER), "queue.order=lifo");
        assertWork(builtIn("1-first-storm"), Map.of(), "budget.kind=bucket");
        assertWork(builtIn("5-three-bad-days"), Map.of(), "timeout=500ms", "queue.order=lifo");
        assertThat(home).isDirectoryNotContaining("glob:**.old-*");
    }

    @Test
    void progress() {
        DiskStore store = new DiskStore(home);

        assertThat(Stream.of("01-why-retry", "02-the-storm", "10-queues-and-shedding", "04-jitter")
                        .map(name -> LessonProgress.of(LessonReader.read(BuiltIn.FOLDER.child(name)), store)
                                .status()
                                .replaceAll(" of .*", "")))
                .containsExactly("At step 1", "✓ Done", "✓ Done", "");
        assertThat(new DrillRecord(Drill.in(BuiltIn.LIBRARY), store).status()).contains("10,104 served");
        try (ChallengeSession fresh = new ChallengeSession(builtIn("2-reconnect"), store, new Threads())) {
            assertThat(fresh.work().student()).isEqualTo("Student 1");
        }
        assertThat(store.takeProblem()).isEmpty();
    }

    @Test
    void theDraftOfAnIncident() {
        Incident draft =
                new DiskStore(home).read("incident.yaml", IncidentFiles::read).orElseThrow();

        assertThat(draft.title()).isEqualTo("The checkout outage");
        assertThat(draft.fault()).hasValue(120);
        assertThat(draft.outage()).hasValue(205 * 60);
        assertThat(draft.answers())
                .containsAllEntriesOf(Map.of(
                        Question.TRIGGER, Answers.Trigger.CRASH,
                        Question.ENDING, Answers.Ending.MORE_SERVERS,
                        Question.LAYERS, Answers.Layers.ONE,
                        Question.CALLERS, Answers.Callers.DEVICES));
        assertThat(draft.actions()).isEmpty();
        assertThat(draft.costs().perMinute()).isEqualTo(5000);
        assertThat(draft.answer(Question.SEED)).contains(1.0);
    }

    @Test
    void scenarios() throws IOException {
        for (String file : List.of("lesson/glitch.yaml", "lesson/closed.yaml", "challenge/q.yaml")) {
            // Whatever was dropped or changed on the way in would be missing on the way out.
            assertThat(values(ScenarioWriter.write(ScenarioFiles.open(STORED.resolve(file)))))
                    .as(file)
                    .containsAll(values(Files.readString(STORED.resolve(file)).replace(": 1m", ": 60s")));
        }
    }

    static List<String> values(String yaml) {
        return Stream.of(yaml.split("[\n,{}]"))
                .map(part -> part.replaceFirst("^[ -]+", "").strip())
                .filter(part -> part.contains(": "))
                .toList();
    }

    @Test
    void aChallengeAndItsHandIn() throws IOException {
        Challenge challenge = ownChallenge();
        Scenario stall = ScenarioFiles.open(STORED.resolve("challenge/q.yaml"));

        assertThat(challenge.title()).isEqualTo("HW3 Queues");
        assertThat(challenge.incidents().values()).map(Scenario::name).containsExactly("A stall", "A flaky day");
        assertThat(challenge.first()).isEqualTo(stall.withName("A stall"));
        assertThat(ScenarioWriter.write(challenge.incidents().get("flaky")))
                .contains("errors: 5%")
                .doesNotContain("events");
        assertThat(challenge.allowances())
                .map(one -> one.address().path() + " " + one.least() + " " + one.most() + " "
                        + one.words().contains("lifo"))
                .containsExactly("retry.attempts 1.0 10.0 false", "queue.order 0.0 0.0 true");
        assertThat(challenge.targets())
                .map(goal -> goal.text() + ": " + goal.figure().text() + " " + goal.demand())
                .containsExactly(
                        "Served in the stall: stall.share_served at least 85%",
                        "Served on the flaky day: flaky.share_served at least 98%");
        assertThat(challenge.questions()).isEqualTo(Map.of("why", "Why does it work?"));
        assertThat(challenge.told(Runner.UNSTOPPABLE))
                .satisfiesExactly(
                        story -> assertThat(story.toString()).contains("Survive both days."),
                        hint -> assertThat(hint.toString()).contains("Who is still waiting?"));
        ChallengeCheck.Solution solution = ChallengeCheck.solution(challenge).orElseThrow();
        assertThat(printed(solution.policy())).containsExactly("queue.order=lifo");
        assertThat(solution.margins()).isEqualTo(Map.of("stall", 0.05, "flaky", 0.01));
        assertThat(Material.handIn(STORED.resolve("hand-ins/hw3.yaml"), challenge))
                .isEqualTo(new HandIn("Student 1", solution.policy(), Map.of("why", ANSWER)));

        Path marks = home.resolve("marks.csv");
        Cases.command("grade", STORED.resolve("challenge"), STORED.resolve("hand-ins"), "--csv", marks);
        assertThat(Files.readAllLines(marks).get(1))
                .startsWith("hw3.yaml,Student 1,")
                .endsWith(",pass,2,2," + ANSWER + ",");
    }

    @Test
    void aLesson() throws IOException {
        Lesson lesson = LessonReader.read(DiskFolder.at(STORED.resolve("lesson")));

        assertThat(lesson.title()).isEqualTo("Retry budgets");
        assertThat(lesson.summary()).isEqualTo("When backoff and jitter are not enough, ration the retries.");
        assertThat(lesson.runs().keySet()).containsExactly("storm", "polite", "budget", "lavish", "turns", "patient");
        assertThat(ScenarioWriter.write(lesson.runs().get("lavish")))
                .contains("duration: 60s", "kind: bucket", "tokens: 500");
        assertThat(lesson.runs().get("lavish"))
                .isEqualTo(Overrides.apply(lesson.runs().get("lavish"), List.of("budget.ratio=10%")));
        assertThat(printed(lesson.without())).containsExactly("budget.kind=none");
        assertThat(lesson.steps())
                .map(step -> step.title() + ": " + step.choices().size() + " choices, "
                        + step.claims().size() + " claims")
                .containsExactly(
                        "Do everything right: 3 choices, 0 claims",
                        "Later is not fewer: 0 choices, 1 claims",
                        "Ration the retries: 0 choices, 2 claims",
                        "What it costs: 0 choices, 1 claims",
                        "When backoff is enough: 0 choices, 1 claims",
                        "Your turn: 0 choices, 0 claims");
        Step first = lesson.steps().get(0);
        assertThat(List.of(first.from(), first.to())).containsExactly(Cases.seconds(15), Cases.seconds(19.9));
        assertThat(first.choices()).map(Step.Option::right).containsExactly(false, false, true);
        assertThat(lesson.steps().get(2).pointedAt().key()).isEqualTo("users/api");
        assertThat(lesson.steps().get(3).view()).isEqualTo(new Step.SideBySide(List.of("polite", "budget")));
        assertThat(lesson.steps().get(5).controls())
                .map(control -> control.path())
                .containsExactly("budget.tokens");
        assertThat(lesson.steps().toString())
                .contains(Files.readAllLines(STORED.resolve("lesson/lesson.md")).stream()
                        .filter(line -> line.matches("[A-Z{>].*|.* (text|why): .*"))
                        .map(line -> line.replaceFirst("^> |^.* (text|why): ", ""))
                        .toList());
        assertThat(Cases.command("check", STORED.resolve("lesson"), "--seeds", 1)
                        .out())
                .contains("All 1 hold");
    }
}
