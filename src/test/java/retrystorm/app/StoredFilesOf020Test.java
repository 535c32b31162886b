package retrystorm.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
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
import retrystorm.files.disk.Draft;
import retrystorm.files.disk.DraftSlot;
import retrystorm.files.disk.GraphFiles;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.format.ScenarioWriter;
import retrystorm.postmortem.graph.Curve;
import retrystorm.postmortem.graph.GraphReading;
import retrystorm.postmortem.graph.SeriesRole;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Costs;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Money;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.TriedMeasure;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.Order;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Step;
import retrystorm.teaching.marking.CourseWork;

/** What release 0.2.0 wrote, or its users wrote for it, opens whole. Never edit those files to make this pass. */
class StoredFilesOf020Test {
    private static final Path STORED = Path.of("src/test/resources/stored-0.2.0");
    private static final String DRAFT = "unsaved-a9cd5077-0919-4e32-9f99-3c832274bcce.properties";
    private static final String ANSWER = "A short queue refuses what it cannot serve in time.";

    @TempDir
    Path home;

    @Test
    void scenarios() throws IOException {
        for (String file : List.of("lesson/region.yaml", "challenge/region.yaml", "drill/system.yaml")) {
            // Whatever was dropped or changed on the way in would be missing on the way out, as is a default.
            assertThat(StoredFilesTest.values(ScenarioWriter.write(ScenarioFiles.open(STORED.resolve(file)))))
                    .as(file)
                    .containsAll(StoredFilesTest.values(
                            Files.readString(STORED.resolve(file)).replace("{rate: 0/s,", "{")));
        }
    }

    @Test
    void aChallengeAndItsHandIn() {
        Challenge challenge = ChallengeReader.read(DiskFolder.at(STORED.resolve("challenge")));

        assertThat(challenge.title()).isEqualTo("HW3 Regional failover");
        assertThat(challenge.incidents().values()).map(Scenario::name).containsExactly("East goes dark", "A flaky day");
        assertThat(ScenarioWriter.write(challenge.incidents().get("flaky")))
                .contains("errors: 5%")
                .doesNotContain("events");
        assertThat(challenge.allowances())
                .map(one -> one.address().path() + " " + one.least() + " " + one.most())
                .containsExactly(
                        "retry.attempts 1.0 5.0",
                        "west.queue.limit 0.0 Infinity",
                        "west.queue.order 0.0 0.0",
                        "west.workers 10.0 30.0",
                        "budget.kind 0.0 0.0");
        assertThat(challenge.targets())
                .map(goal -> goal.text() + ": " + goal.figure().text() + " " + goal.demand())
                .containsExactly(
                        "Served through the failover: failover.share_served at least 85%",
                        "Served on the flaky day: flaky.share_served at least 99%",
                        "Server cost: failover.worker_seconds at most 6,000");
        assertThat(challenge.points()).isEqualTo(5);
        assertThat(challenge.questions()).isEqualTo(Map.of("why", "Name the trigger and the sustaining effect."));
        assertThat(challenge.told(Runner.UNSTOPPABLE))
                .satisfiesExactly(
                        story -> assertThat(story.toString()).contains("Keep West alive without doubling it."),
                        hint -> assertThat(hint.toString()).contains("requests that nobody is waiting for?"));
        ChallengeCheck.Solution solution = ChallengeCheck.solution(challenge).orElseThrow();
        assertThat(printed(solution.policy())).containsExactly("west.queue.limit=30", "west.workers=12");
        assertThat(solution.margins()).isEqualTo(Map.of("served", 0.01, "flaky", 0.003, "cost", 50.0));
        assertThat(Material.handIn(STORED.resolve("hand-ins/failover.yaml"), challenge))
                .isEqualTo(new HandIn(
                        "Student Two",
                        solution.policy(),
                        Map.of("why", "The trigger is the failover; retries sustain it.")));
    }

    @Test
    void handInsForTheBuiltInCourse() throws IOException {
        assertFirstStorm(Material.handIn(STORED.resolve("hand-ins/first-storm.yaml"), firstStorm()));

        Path marks = home.resolve("marks.csv");
        Cases.command("grade", "course", STORED.resolve("hand-ins"), "--lessons", "2", "--csv", marks);
        assertThat(Files.readAllLines(marks))
                .anyMatch(row -> row.startsWith("lessons.yaml,Student One,done,right: It never recovers,1,1,1,2,"));
    }

    /** {@code StoredWorkJourneyTest} gives the same entries to a real browser. */
    @Test
    void aBrowsersStorage() throws IOException {
        DiskStore store = new DiskStore(home);
        JsonParser.parseString(Files.readString(STORED.resolve("local-storage.json")))
                .getAsJsonObject()
                .asMap()
                .forEach((prefixed, value) -> {
                    String key = prefixed.substring("retrystorm:".length());
                    if (key.endsWith(".yaml")) {
                        store.write(key, value.getAsString());
                    } else {
                        store.put(key, value.getAsString());
                    }
                });

        Lesson storm = LessonReader.read(BuiltIn.FOLDER.child("02-the-storm"));
        assertThat(CourseWork.of("Student One", List.of(storm), store).write())
                .isEqualTo(Files.readString(STORED.resolve("hand-ins/lessons.yaml"))
                        .replace("It is about to freeze", "What happens after a short stall?"));
        assertThat(ChallengeSession.isSolved(firstStorm(), store)).isTrue();
        try (ChallengeSession session = new ChallengeSession(firstStorm(), store, new Threads())) {
            assertFirstStorm(session.work());
        }
        assertThat(store.takeProblem()).isEmpty();
    }

    @Test
    void progressAndAnUnsavedScenario() throws IOException {
        for (String name : List.of("settings.properties", DRAFT)) {
            Files.copy(STORED.resolve("home").resolve(name), home.resolve(name));
        }
        DiskStore store = new DiskStore(home);

        assertThat(Stream.of("square-2017", "dynamodb-2015", "canva-2024")
                        .map(name -> LessonReader.read(
                                BuiltIn.FOLDER.child("postmortems").child(name)))
                        .map(lesson -> LessonProgress.of(lesson, store).status().replaceAll(" of .*", "")))
                .containsExactly("At step 1", "✓ Done", "");
        assertThat(new DrillRecord(Drill.in(BuiltIn.LIBRARY), store).status())
                .isEqualTo("Target reached in 1 of 1 round");

        Properties written = new Properties();
        try (var reader = Files.newBufferedReader(home.resolve(DRAFT))) {
            written.load(reader);
        }
        DraftSlot.Found found = DraftSlot.leftBehind(store).get(0);
        found.slot().release();
        Draft draft = found.draft();
        assertThat(ScenarioWriter.write(draft.original())).isEqualTo(written.getProperty("original"));
        assertThat(ScenarioWriter.write(draft.changed())).isEqualTo(written.getProperty("changed"));
        assertThat(draft.changed().events()).map(Event::live).containsExactly(false, false);
        assertThat(draft.at()).isEqualTo(Instant.ofEpochMilli(1_798_751_041_554L));
        assertThat(store.takeProblem()).isEmpty();
    }

    @Test
    void anIncidentAndItsGraph() throws IOException {
        Path file = STORED.resolve("incident/incident.yaml");
        Incident incident = GraphFiles.open(Files.readString(file), file);

        assertThat(incident.title()).isEqualTo("Checkout outage");
        assertThat(incident.fault()).hasValue(120);
        assertThat(incident.answers())
                .containsAllEntriesOf(Map.of(
                        Question.TRIGGER, Answers.Trigger.FREEZE,
                        Question.SERVERS, Answers.Servers.STAYED_UP,
                        Question.CACHE, Answers.Cache.NONE,
                        Question.RETRIES, Answers.Retries.FEW,
                        Question.ENDING, Answers.Ending.BLOCKING));
        assertThat(incident.actions()).containsExactly(ActionItem.of(Fix.BACKOFF), ActionItem.of(Fix.MORE_SERVERS));
        assertThat(incident.tried())
                .containsExactly(new TriedMeasure(Answers.Measure.RESTART, Answers.Result.RELAPSE, "16:45"));
        Costs costs = incident.costs();
        assertThat(List.of(
                        costs.perMinute(),
                        costs.currency(),
                        incident.answer(Question.HOW_OFTEN).orElseThrow(),
                        costs.monthlyBill()))
                .isEqualTo(List.of(500.0, "EUR", 2.0, 200_000.0));
        assertThat(incident.fixCosts())
                .isEqualTo(Map.of(Fix.BUDGET, new Money(15_000, ""), Fix.BOUNDED_QUEUE, new Money(20_000, "")));
        assertThat(costs.tiers()).isEqualTo(Map.of(0.999, 0.1, 0.99, 0.25));

        GraphReading reading = new GraphReading(incident.graphs());
        int rows = Files.readAllLines(STORED.resolve("incident/grafana.csv")).size() - 1;
        Map.of(SeriesRole.DEMAND, 412.0, SeriesRole.LOAD, 423.0, SeriesRole.ERRORS, 0.0021, SeriesRole.LATENCY, 0.195)
                .forEach((role, first) -> {
                    Curve curve = reading.series().stream()
                            .filter(series -> series.role() == role)
                            .findFirst()
                            .orElseThrow()
                            .parts()
                            .get(0);
                    assertThat(curve.points()).hasSize(rows);
                    assertThat(curve.points().firstEntry().getValue()).isCloseTo(first, within(1e-12));
                });
        assertThat(reading.span().orElseThrow().words()).isEqualTo("The outage ran from 16:05 to 17:40: 1 h 35 min.");
    }

    @Test
    void aDrill() {
        Drill drill = DrillReader.read(DiskFolder.at(STORED.resolve("drill")));

        assertThat(List.of(drill.title(), drill.story())).containsExactly("My drill", "The shop is failing.");
        assertThat(drill.start()).isEqualTo(Cases.seconds(25));
        assertThat(drill.orders())
                .map(order -> order.label() + " " + order.takes() / Cases.seconds(1) + " " + printed(order.sets())
                        + order.factors().stream()
                                .map(factor -> factor.address().path() + "*" + factor.by())
                                .toList())
                .containsExactly(
                        "Double the servers 20 [][api.replicas*2.0]",
                        "Turn retries off 5 [retry.attempts=1][]",
                        "Roll back 15 [][]");
        assertThat(drill.causes())
                .map(cause ->
                        cause.label() + " " + printed(cause.events().get(0).sets()))
                .containsExactly("A retry storm [api.state=stalled]", "A bad release [api.invalid=50%]");
        HiddenCause storm = drill.causes().get(0);
        assertThat(storm.lesson()).isEqualTo("The stall is over, and retries keep the queues full.");
        assertThat(storm.loop().map(Enum::name)).hasValue("RETRIES");
        assertThat(storm.remedy().steps()).map(step -> step.order().label()).containsExactly("Turn retries off");
        assertThat(drill.causes().get(1).endedBy()).map(Order::label).containsExactly("Roll back");
    }

    @Test
    void aLesson() {
        Lesson lesson = LessonReader.read(DiskFolder.at(STORED.resolve("lesson")));

        assertThat(lesson.title()).isEqualTo("Failover to a region that is too small");
        assertThat(lesson.summary()).isEqualTo("The rescue takes down the survivor.");
        assertThat(lesson.runs().values()).map(Scenario::name).containsExactly("Fail over", "With load shedding");
        assertThat(lesson.runs().get("shed"))
                .isEqualTo(Overrides.apply(lesson.runs().get("naive"), List.of("west.queue.limit=30"))
                        .withName("With load shedding"));
        assertThat(printed(lesson.without())).containsExactly("retry.attempts=1");
        List<Step> steps = lesson.steps();
        assertThat(steps)
                .map(Step::title)
                .containsExactly("East goes dark", "West never comes back", "Load shedding", "Your turn");
        assertThat(steps.get(0).to()).isEqualTo(Cases.seconds(29));
        assertThat(steps.get(0).choices()).map(Step.Option::right).containsExactly(false, true);
        assertThat(steps.get(1).pointedAt().key()).isEqualTo("west");
        assertThat(steps.get(1).loop()).isTrue();
        assertThat(steps.get(2).view()).isEqualTo(new Step.SideBySide(List.of("naive", "shed")));
        assertThat(steps.get(2).claims()).hasSize(1);
        assertThat(printed(steps.get(3).goal().solution())).containsExactly("west.workers=19");
        assertThat(steps.toString())
                .contains(
                        "West's own retries keep it above capacity.",
                        "Ask for N+1 headroom.",
                        "$\\lambda (1 + r) > \\mu$",
                        "{{shed.share_served | percent}}",
                        "Find how much headroom West needs.",
                        "Wie groß muss die Reserve sein?");
    }

    private static Challenge firstStorm() {
        return StoredFilesTest.builtIn("1-first-storm");
    }

    private static void assertFirstStorm(HandIn work) {
        assertThat(work.student()).isEqualTo("Student One");
        assertThat(printed(work.policy())).containsExactly("queue.limit=50");
        assertThat(work.answers()).isEqualTo(Map.of("why", ANSWER));
    }

    private static List<String> printed(List<Assignment<?>> policy) {
        return StoredFilesTest.printed(policy);
    }
}
