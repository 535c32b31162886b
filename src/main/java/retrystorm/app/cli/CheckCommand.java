package retrystorm.app.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.VariantCheck;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillCheck;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.AnswerPositionCheck;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonCheck;
import retrystorm.teaching.lesson.LessonLinter;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.lesson.Sections;

@Command(
        name = "check",
        description =
                "Checks the claims, answers and goals of teaching material against the simulation. Exits with 1 if any fails.")
final class CheckCommand extends Subcommand {
    private static final int FAILED = 1;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description =
                    "A lesson, a challenge, a lab or a drill, or a folder of them. The default is all that comes with the app.")
    private @Nullable Path directory;

    @Option(names = "--seeds", paramLabel = "N", description = "Checks lessons on seeds 1 to N. The default is 10.")
    private int seeds = 10;

    @Option(names = "--strict", description = "Fails on warnings too, as it does for the app's own lessons.")
    private boolean strict;

    @ArgGroup(exclusive = false)
    private @Nullable LabOptions program;

    @Option(
            names = "--variants",
            paramLabel = "N",
            description = "Solves N variants of a problem set. The default is 20.")
    private int variants = 20;

    private final List<Challenge> problemSets = new ArrayList<>();
    private final List<Function<Runner, List<String>>> checks = new ArrayList<>();
    private final List<Function<Runner, List<String>>> warningChecks = new ArrayList<>();
    private final Map<Folder, Lesson> lessons = new HashMap<>();
    private boolean hasLabs;

    @Override
    public Integer call() {
        requireCount("--seeds", seeds, 1000);
        if (program != null) {
            return program.check(Material.lab(directory == null ? "." : directory.toString()), this) ? 0 : FAILED;
        }
        DiskFolder root = directory == null ? BuiltIn.FOLDER : folderAt(directory);
        List<String> unreadable = new ArrayList<>();
        int count = 0;
        for (Folder folder : Library.tree(root)) {
            try {
                count += addChecks(folder);
            } catch (BadInputException bad) {
                unreadable.add(bad.getMessage());
            }
        }
        Library.tree(root).forEach(this::addCourseCheck);

        List<Function<Runner, List<String>>> all =
                Stream.concat(checks.stream(), warningChecks.stream()).toList();
        Batch<List<String>> batch = Batch.of(
                new Threads(), all.size(), (index, runner) -> all.get(index).apply(runner));
        List<List<String>> results = await(batch, "checks");
        int mustPass = strict || root.isBuiltIn() ? all.size() : checks.size();
        List<String> failures = Stream.concat(
                        results.stream().limit(mustPass).flatMap(List::stream), checkProblemSets().stream())
                .toList();
        List<String> warnings =
                results.stream().skip(mustPass).flatMap(List::stream).toList();
        warnings.forEach(warning -> out().println("Warning: " + warning));
        failures.forEach(out()::println);
        if (!unreadable.isEmpty() || count == 0) {
            throw new BadInputException(
                    unreadable.isEmpty()
                            ? "There is no " + Lesson.FILE + ", " + Challenge.FILE + " or " + Drill.FILE
                                    + " in or below " + root.path() + "."
                            : String.join("\n", unreadable));
        }
        String warned = warnings.isEmpty() ? "" : ", with " + Words.count(warnings.size(), "warning");
        String passed = "All " + count + " hold on " + Words.count(seeds, "seed")
                + (hasLabs ? " (a lab sets its own number)" : "") + warned + ".";
        out().println(failures.isEmpty() ? passed : Words.count(failures.size(), "check") + " failed.");
        return failures.isEmpty() ? 0 : FAILED;
    }

    private static DiskFolder folderAt(Path path) {
        return DiskFolder.isFolderOrMarkdown(path)
                        || Spelling.fold(path.toString()).endsWith(Drill.FILE)
                ? DiskFolder.at(path)
                : Material.challengeFolder(path.toString()).map(DiskFolder::of).orElse(new DiskFolder(path));
    }

    /** Prints what was measured, and returns the failures. */
    private List<String> checkProblemSets() {
        requireCount("--variants", variants, 1000);
        List<String> failures = new ArrayList<>();
        for (Challenge set : problemSets) {
            VariantCheck check = VariantCheck.of(set, variants, Runner.unstoppable(new Threads()));
            check.report().forEach(out()::println);
            failures.addAll(check.failures());
        }
        return failures;
    }

    /** Students take the lessons in a folder in turn, so the positions of their answers are checked together. */
    private void addCourseCheck(Folder folder) {
        List<Lecture.Slide> slides = Stream.concat(Stream.of(folder), folder.folders().stream())
                .filter(one -> lessons.containsKey(one) && (!one.equals(folder) || lessons.size() == 1))
                .flatMap(one -> Lecture.of(requireNonNull(lessons.get(one))).slides().stream())
                .toList();
        warningChecks.add(runner -> AnswerPositionCheck.findings(folder.name(), slides));
    }

    /** Adds the checks for a folder, and returns 1 if it holds a lesson, a challenge or a drill. */
    private int addChecks(Folder folder) {
        if (folder.has(Lesson.FILE)) {
            Lesson lesson = LessonReader.read(folder);
            lessons.put(folder, lesson);
            checks.add(runner -> LessonCheck.once(lesson, runner));
            warningChecks.add(runner -> LessonLinter.findings(lesson, runner));
            LongStream.rangeClosed(1, seeds)
                    .forEach(seed -> checks.add(runner -> LessonCheck.onSeed(lesson, seed, runner)));
            return 1;
        }
        if (folder.has(Challenge.FILE)) {
            Challenge challenge = ChallengeReader.read(folder);
            String file = folder.describe(Challenge.FILE);
            challenge.texts().forEach(text -> checks.add(runner -> text.flaws(file)));
            checks.add(runner -> Sections.of(folder.read(Challenge.FILE), new FileErrors(file))
                    .unshownNotes(file));
            if (challenge.isProblemSet()) {
                problemSets.add(challenge);
                return 1;
            }
            checks.addAll(ChallengeCheck.checks(challenge));
            if (challenge.isLab()) {
                hasLabs = true;
                if (directory != null) {
                    out().println(file + " is a lab, and no program was run. To check one, add --policy COMMAND.");
                }
            } else if (!folder.has(Challenge.SOLUTION)) {
                out().println(folder.describe(Challenge.FILE) + " has no " + Challenge.SOLUTION
                        + ", so nothing shows that it can be solved.");
            }
            return 1;
        }
        if (DrillReader.isIn(folder)) {
            Drill drill = DrillReader.read(folder);
            checks.addAll(DrillCheck.checks(drill));
            if (directory != null) {
                out().println(DrillCheck.key(drill));
            }
            return 1;
        }
        if (Spelling.fold(folder.name()).equals("lectures")) {
            folder.files().stream()
                    .filter(name -> Spelling.fold(name).matches(".*\\.ya?ml"))
                    .forEach(name -> {
                        Lecture lecture = Lecture.read(folder, name);
                        warningChecks.add(
                                runner -> AnswerPositionCheck.findings(folder.describe(name), lecture.slides()));
                    });
        }
        return 0;
    }
}
