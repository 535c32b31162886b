package retrystorm.teaching.challenge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.teaching.lesson.AuthoringTest;

class ChallengesTest {
    /** A solution is carried whole to every link and service of the others, whatever their controls allow. */
    @Test
    @Tag("full")
    void noOneSolutionPassesThemAll() {
        List<Challenge> all = Challenge.in(BuiltIn.LIBRARY).stream()
                .map(ChallengeReader::read)
                .toList();
        for (Challenge own : all) {
            List<Assignment<?>> solution =
                    ChallengeCheck.solution(own).orElseThrow().policy();
            List<Assignment<?>> carried =
                    solution.stream().<Assignment<?>>map(set -> everywhere(set)).toList();
            List<Challenge> others = all.stream()
                    .filter(other ->
                            other != own && !other.first().withAll(carried).equals(other.first()))
                    .toList();

            assertThat(solves(solution, own)).as(own.title()).isTrue();
            assertThat(others)
                    .as(own.title())
                    .hasSizeGreaterThanOrEqualTo(4)
                    .filteredOn(other -> !solves(carried, other))
                    .hasSizeGreaterThan(others.size() / 2);
        }
        assertThat(all).hasSizeGreaterThanOrEqualTo(6);
    }

    private static <T> Assignment<T> everywhere(Assignment<T> set) {
        return Address.everywhere(set.parameter()).to(set.value());
    }

    private static boolean solves(List<Assignment<?>> policy, Challenge challenge) {
        return Grades.of(challenge, policy, Runner.UNSTOPPABLE).isSolved();
    }

    @Test
    void theExampleInTheDocsChecksAndAWeakenedOneDoesNot(@TempDir Path folder) throws IOException {
        AuthoringTest.writeExample("docs/writing-challenges.md", "my-challenge", folder);
        assertThat(Cases.command("check", folder).out()).contains("All 1 hold");

        Path file = folder.resolve(Challenge.FILE);
        String text = Files.readString(file);
        Files.writeString(file, text.replace("at-most: 700", "at-most: 70000"));
        assertThat(Cases.command("check", folder).out()).contains("\"buy ten times the servers\" meets every goal");
        Files.writeString(file, text.replace("at-least: 85%", "at-least: 99%"));
        assertThat(Cases.command("check", folder))
                .satisfies(output -> assertThat(output.status() + " " + output.out())
                        .startsWith("1 ")
                        .contains("does not clear at least 99%"));
    }
}
