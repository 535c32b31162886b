package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.RecentFiles;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.scenario.Address;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.LessonProgress;

class TwoWindowsTest {
    private final Challenge challenge =
            ChallengeReader.read(Challenge.in(BuiltIn.LIBRARY).get(0));

    @TempDir
    private Path home;

    private ChallengeSession window() {
        return new ChallengeSession(challenge, new DiskStore(home), new SlicedBackground());
    }

    private void move(ChallengeSession window, String path, String value) {
        window.session()
                .set(List.of(Address.parse(path, challenge.first().owners()).toText(value)));
    }

    private static Incident incident(String more) {
        return IncidentFiles.read("{incident: " + more + "}", "form.yaml");
    }

    @Test
    void aSliderInOneKeepsTheWordsAndSettingsOfTheOther() {
        ChallengeSession one = window();
        ChallengeSession other = window();

        one.setStudent("A. Student");
        one.changeAnswer("why", "", "Queues wait.");
        move(one, "queue.limit", "50");
        move(other, "workers", "20");
        one.changeAnswer("why", "Queues wait.", "Queues wait too long.");

        HandIn kept = window().work();
        assertThat(kept.student()).isEqualTo("A. Student");
        assertThat(kept.answers()).isEqualTo(Map.of("why", "Queues wait too long."));
        assertThat(kept.policy()).extracting(set -> set.printedValue()).containsExactlyInAnyOrder("50", "20");
        assertThat(other.work().answers()).isEqualTo(kept.answers());
        assertThat(other.work().policy()).isEqualTo(kept.policy());
        assertThat(challenge.policyOf(other.session().scenario()))
                .as("it hands in what its stage shows")
                .isEqualTo(kept.policy());
    }

    @Test
    void undoGoesBackOneChangeAtATimeWhicheverIncidentIsWatched() {
        ChallengeSession one = window();
        move(one, "queue.limit", "50");
        move(one, "workers", "20");
        challenge.incidents().forEach((name, scenario) -> one.watch(name, 3, 0));

        one.session().undo();

        assertThat(one.session().scenario().seed()).isEqualTo(3);
        assertThat(window().work().policy())
                .extracting(set -> set.printedValue())
                .containsExactly("50");
        one.reset();
        assertThat(window().work().policy()).isEmpty();
        one.session().undo();
        assertThat(one.work().policy()).hasSize(1);
    }

    @Test
    void aWindowThatWasLeftBehindHandsInTheNewestSettings() {
        ChallengeSession one = window();
        ChallengeSession other = window();
        move(one, "queue.limit", "500");
        move(one, "workers", "20");
        other.work();
        move(other, "queue.limit", "50");
        move(other, "workers", "10");

        assertThat(one.work().policy()).extracting(set -> set.printedValue()).containsExactly("50");
        assertThat(window().work()).isEqualTo(one.work());
    }

    @ParameterizedTest
    @CsvSource({
        "Queues wait, Queues wait too long, Queues wait., Queues wait too long.",
        "Queues wait, Long queues wait, Queues waits, Long queues waits",
        "Queues wait, Queues wait too long, Queues wai, Queues wai too long",
        "Queues wait, Queues, Queues wait!, Queues!",
        "a 😀, a 😁, a 😂, a 😁😂"
    })
    void typingInAnOutdatedAnswerKeepsBothChangesAndDoublesNothing(
            String before, String newer, String typed, String merged) {
        ChallengeSession one = window();
        one.changeAnswer("why", "", before);
        window().changeAnswer("why", before, newer);
        one.changeAnswer("why", before, typed);

        assertThat(window().work().answers()).containsEntry("why", merged);
    }

    @Test
    void aCopyWithTheSameTitleLeavesTheWorkOnTheOriginalAlone() throws IOException {
        // As release 0.2.0 stored it.
        Files.writeString(
                home.resolve("work-the-first-storm-f4c4664a.yaml"),
                "{challenge: The first storm, student: A, set: {queue.limit: 50}, answers: {why: Mine.}}");
        for (String key : List.of("how", "why")) {
            ChallengeSession copy = copyAsking(key);
            copy.changeAnswer(key, copy.work().answers().getOrDefault(key, ""), "For the copy.");
            move(copy, "queue.limit", "70");

            assertThat(window().work().answers()).isEqualTo(Map.of("why", "Mine."));
            assertThat(window().work().policy())
                    .extracting(set -> set.printedValue())
                    .containsExactly("50");
            assertThat(copyAsking(key).work().answers()).isEqualTo(Map.of(key, "For the copy."));
            assertThat(copyAsking(key).work().policy())
                    .extracting(set -> set.printedValue())
                    .containsExactly("70");
        }
    }

    private ChallengeSession copyAsking(String key) {
        Challenge copy = new Challenge(
                challenge.folder(),
                challenge.title(),
                challenge.summary(),
                challenge.language(),
                challenge.texts(),
                challenge.incidents(),
                challenge.allowances(),
                challenge.targets(),
                Map.of(key, "Another question?"),
                challenge.policyPlaces(),
                challenge.seeds(),
                challenge.isPractice(),
                challenge.variant(),
                challenge.numericQuestions());
        return new ChallengeSession(copy, new DiskStore(home), new SlicedBackground());
    }

    @Test
    void oneAnswerWrittenInBothKeepsBoth() {
        ChallengeSession one = window();
        ChallengeSession other = window();

        one.changeAnswer("why", "", "Queues wait.");
        other.changeAnswer("why", "", "Retries add load.");

        assertThat(window().work().answers()).containsEntry("why", "Queues wait.\n\nRetries add load.");
    }

    @Test
    void aWindowsOwnTypingIsNeverTakenForAnothers() throws IOException {
        for (Path folder : List.of(home, Files.createFile(home.resolve("unwritable")))) {
            ChallengeSession only = new ChallengeSession(challenge, new DiskStore(folder), new SlicedBackground());
            String typed = " a\u00A0# b \n\n\t: ";
            for (int length = 1; length <= typed.length(); length++) {
                only.changeAnswer("why", typed.substring(0, length - 1), typed.substring(0, length));
            }
            assertThat(only.work().answers()).containsEntry("why", typed);
        }
    }

    @Test
    void theIncidentFormKeepsTheAnswersOfBoth() {
        DiskStore one = new DiskStore(home);
        DiskStore other = new DiskStore(home);
        Incident opened = IncidentDraft.in(other);

        IncidentDraft.keep(one, opened, incident("Ours, fault: 5m, proposals: [jitter]"));
        IncidentDraft.keep(other, opened, opened);
        IncidentDraft.keep(other, opened, incident("unknown, outage: 2h, proposals: [cap]"));

        assertThat(IncidentDraft.in(one)).isEqualTo(incident("Ours, fault: 5m, outage: 2h, proposals: [jitter, cap]"));
    }

    @Test
    void progressAndRecentFilesNeverGoBack() {
        DiskStore one = new DiskStore(home);
        DiskStore other = new DiskStore(home);
        Lecture lesson = BuiltIn.LIBRARY.named("2");

        new LessonSession(lesson, one, new SlicedBackground()).goTo(3, false);
        new LessonSession(lesson, other, new SlicedBackground()).goTo(0, false);
        RecentFiles.add(one, home.resolve("a.yaml"));
        RecentFiles.add(other, home.resolve("b.yaml"));

        assertThat(LessonProgress.of(lesson.slides().get(0).lesson(), new DiskStore(home))
                        .reached())
                .isEqualTo(4);
        assertThat(RecentFiles.in(new DiskStore(home))).hasSize(2);
    }
}
