package retrystorm.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Batch;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.Submissions;
import retrystorm.files.export.CsvFiles;
import retrystorm.files.export.GradebookFiles;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.CourseMarking;
import retrystorm.teaching.marking.FilledGradebook;
import retrystorm.teaching.marking.Gradebook;
import retrystorm.teaching.marking.LabMarking;
import retrystorm.teaching.marking.Marking;
import retrystorm.teaching.marking.Submission;

@Command(name = "grade", description = "Marks a class's hand-ins, for a challenge, a lab or lessons.")
final class GradeCommand extends Subcommand {
    private static final String TABLE_HEADING = "file,student,";

    @Parameters(
            index = "0",
            paramLabel = "WORK",
            description =
                    "A challenge's or a lab's folder, or the name of a built-in one such as 1-first-storm. For progress"
                            + " through lessons: the word course, a lesson's folder, or a folder of them.")
    private Path work;

    @Parameters(index = "1", paramLabel = "HANDINS", description = "The zip from Canvas or Moodle, or a folder.")
    private Path handIns;

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            required = true,
            description = "Writes a row for each file or, with --gradebook, the file to import.")
    private Path csv;

    @Option(
            names = "--gradebook",
            paramLabel = "EXPORT.csv",
            description = "Canvas's gradebook export, or Moodle's grading worksheet.")
    private @Nullable Path export;

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "The assignment in Canvas to fill or add. The default is the challenge's title.")
    private @Nullable String column;

    @Option(
            names = "--details",
            paramLabel = "FILE",
            description = "With --gradebook, writes the row for each file too.")
    private @Nullable Path details;

    @Option(names = "--lessons", paramLabel = "NUMBERS", description = "The lessons to mark, such as 1-4,7.")
    private String numbers = "";

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Override
    public Integer call() {
        if (export == null && (column != null || details != null)) {
            throw new BadInputException("--column and --details go with --gradebook.");
        }
        Gradebook book = export == null ? null : GradebookFiles.open(export);
        if (book != null && column != null && !book.isCanvas()) {
            throw new BadInputException("--column is for Canvas. Moodle's worksheet has its own column, Grade.");
        }
        OverwriteGuard.checkAmong(csv, handIns, book == null ? TABLE_HEADING : book.firstHeading() + ",");
        if (details != null) {
            OverwriteGuard.checkAmong(details, handIns, TABLE_HEADING);
        }
        List<Path> skipped =
                Stream.of(csv, details, export).filter(Objects::nonNull).toList();
        ClassMarks marks = Material.challengeFolder(work.toString())
                .map(ChallengeReader::read)
                .filter(Challenge::isLab)
                .map(lab -> markLab(lab, skipped))
                .orElseGet(() -> mark(skipped, book));
        write(marks, book).forEach(out()::println);
        return 0;
    }

    private ClassMarks markLab(Challenge lab, List<Path> skipped) {
        LabMarking marking = sandbox.marking(ChallengeReader.forMarking(lab));
        List<Submission> files = Submissions.withZipsOpened(handIns, skipped);
        OverwriteGuard.check(csv, details);
        return marking.markClass(
                files, (done, all) -> reportProgress(() -> "Done " + done + " of " + all + " students"));
    }

    private ClassMarks mark(List<Path> skipped, @Nullable Gradebook book) {
        if (sandbox.isGiven()) {
            throw new BadInputException("--sandbox is for a programming lab, and " + work + " is not one.");
        }
        Marking marking = marking(Submissions.in(handIns, skipped), book);
        OverwriteGuard.check(csv, details);

        Batch<double[]> runs = marking.start(new Threads());
        ClassMarks marks = marking.finish(await(runs, "runs"));
        if (runs.size() > 0) {
            err().println("Done " + runs.done() + " of " + runs.size() + " runs.");
        }
        return marks;
    }

    /** Writes the files, and returns the lines to print about them. */
    private List<String> write(ClassMarks marks, @Nullable Gradebook book) {
        List<String> lines = new ArrayList<>(
                List.of("Marked " + Words.count(marks.submissions().size(), "file") + " into " + csv + "; "
                        + marks.unscored() + " could not be scored."));
        if (book == null) {
            CsvFiles.write(csv, marks.table());
            lines.addAll(marks.warnings());
            return lines;
        }
        FilledGradebook filled = new FilledGradebook(book, marks, column == null ? marks.title() : column);
        GradebookFiles.save(filled, csv);
        lines.addAll(filled.report());
        if (details == null) {
            lines.add("For each file's goals, answers and problems, add --details FILE.");
        } else {
            CsvFiles.write(details, marks.table());
        }
        return lines;
    }

    private Marking marking(List<Submission> submissions, @Nullable Gradebook book) {
        Optional<Folder> challenge = Material.challengeFolder(work.toString());
        if (challenge.isEmpty()) {
            return new CourseMarking(CourseMarking.pick(lessons(), numbers), submissions);
        }
        if (!numbers.isEmpty()) {
            throw new BadInputException("--lessons is for marking lessons, not a challenge.");
        }
        return Marking.of(ChallengeReader.read(challenge.get()), submissions, book);
    }

    private List<Lesson> lessons() {
        if (!Files.exists(work) && work.toString().equals("course")) {
            return BuiltIn.LIBRARY.readCourse();
        }
        Folder folder = DiskFolder.isFolderOrMarkdown(work) ? DiskFolder.at(work) : new DiskFolder(work);
        List<Folder> found = folder.has(Lesson.FILE) ? List.of(folder) : Library.holding(folder, Lesson.FILE);
        if (found.isEmpty()) {
            throw new BadInputException("There is no " + Challenge.FILE + " or " + Lesson.FILE + " in " + work + ".");
        }
        return found.stream().map(LessonReader::read).toList();
    }
}
