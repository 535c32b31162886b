package retrystorm.files.disk;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.Examples;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.Subject;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;

/** Opens what a user names: by its path, or else by the name of something that comes with the app. */
public final class Material {
    private static final String COURSE = "course";

    private Material() {}

    /** Opens a lesson's folder or file, or a lecture's file. */
    public static Lecture lecture(String what) {
        Path path = Path.of(what).toAbsolutePath();
        challengeFolder(what)
                .filter(folder ->
                        !folder.has(Lesson.FILE) && (!Files.isRegularFile(path) || path.endsWith(Challenge.FILE)))
                .ifPresent(folder -> ChallengeReader.read(folder).refuseIfLab());
        if (!Files.exists(path)) {
            return BuiltIn.LIBRARY.named(what);
        }
        return DiskFolder.isFolderOrMarkdown(path)
                ? Lecture.of(LessonReader.read(DiskFolder.at(path)))
                : FileKind.LECTURE.read(
                        path, text -> Lecture.read(DiskFolder.at(path), String.valueOf(path.getFileName())));
    }

    /** Finds a challenge or a lab by its folder, its Markdown file or its built-in name. */
    public static Optional<Folder> challengeFolder(String what) {
        Path path = Path.of(what);
        return Files.exists(path)
                ? Optional.<Folder>of(DiskFolder.at(path))
                        .filter(folder -> DiskFolder.isFolderOrMarkdown(path) && folder.has(Challenge.FILE))
                : builtInChallenges().stream()
                        .filter(folder -> folder.name().equals(Spelling.fold(what)))
                        .findFirst();
    }

    /** Opens a lab by its folder, its Markdown file or its built-in name. */
    public static Challenge lab(String what) {
        return challengeFolder(what)
                .map(ChallengeReader::read)
                .filter(Challenge::isLab)
                .orElseThrow(() -> new BadInputException(Spelling.quote(what)
                        + " is not a programming lab. Give a lab's folder, or one of "
                        + Words.join(", ", Challenge.labsIn(BuiltIn.LIBRARY), Folder::name) + "."));
    }

    public static HandIn handIn(Path file, Challenge challenge) {
        return FileKind.HAND_IN.read(file, text -> HandIn.strictly(text, file.toString(), challenge));
    }

    /** Makes a new folder with no hidden runs, solution, comments or notes, and no file that the challenge does not use. */
    public static DiskFolder copyForStudents(Challenge challenge, Path copy) {
        Packer.StudentFiles files = Packer.studentFiles(challenge);
        return DiskFolder.of(challenge.folder()).copyAs(copy, files.texts(), files.pictures());
    }

    private static List<Folder> builtInChallenges() {
        return Stream.of(
                        Challenge.in(BuiltIn.LIBRARY),
                        Challenge.labsIn(BuiltIn.LIBRARY),
                        Challenge.problemSetsIn(BuiltIn.LIBRARY))
                .flatMap(List::stream)
                .toList();
    }

    /** Opens an incident's or a scenario's file, or a replay's folder. */
    public static Subject subject(String what) {
        Path file = Path.of(what);
        if (DiskFolder.isFolderOrMarkdown(file) || (!Files.exists(file) && !what.contains("."))) {
            return Subject.of(lecture(what).slides().get(0).lesson());
        }
        String text = TextFiles.read(file);
        return FileKind.of(text, what) == FileKind.INCIDENT
                ? Subject.of(GraphFiles.open(text, file))
                : Subject.of(ScenarioFiles.open(file));
    }

    /** Opens what is to be published as a web page. */
    public static PageContent page(String what) {
        Path path = Path.of(what);
        if (what.isBlank() || !Files.exists(path)) {
            return builtIn(what);
        }
        if (DiskFolder.isFolderOrMarkdown(path)) {
            return inFolder(path);
        }
        FileKind kind = FileKind.of(TextFiles.read(path), what);
        if (kind == FileKind.INCIDENT) {
            throw new BadInputException(what + " is an incident, which is not put in a page."
                    + " Write its brief with \"report\", or open it in the page that \"publish post-mortem\" writes.");
        }
        if (kind == FileKind.DRILL) {
            return drill(DiskFolder.at(path));
        }
        return kind == FileKind.LECTURE
                ? new PageContent.OfLecture(lecture(what), BuiltIn.FOLDER)
                : new PageContent.OfScenario(ScenarioFiles.open(path), BuiltIn.FOLDER);
    }

    private static PageContent inFolder(Path path) {
        Folder folder = DiskFolder.at(path);
        if (Files.isDirectory(path)
                && !folder.has(Lesson.FILE)
                && !folder.has(Challenge.FILE)
                && DrillReader.isIn(folder)) {
            return drill(folder);
        }
        String file = Files.isDirectory(path)
                ? folder.has(Lesson.FILE) ? Lesson.FILE : Challenge.FILE
                : Spelling.fold(String.valueOf(path.getFileName()));
        if (!List.of(Lesson.FILE, Challenge.FILE).contains(file) || !folder.has(file)) {
            throw new BadInputException(path + " is not a lesson, a challenge or a drill. Give a " + Lesson.FILE
                    + ", a " + Challenge.FILE + ", a " + Drill.FILE
                    + ", or the folder of one. For several lessons, give a lecture's file.");
        }
        return file.equals(Lesson.FILE)
                ? new PageContent.OfLecture(Lecture.of(LessonReader.read(folder)), BuiltIn.FOLDER)
                : new PageContent.OfChallenge(ChallengeReader.read(folder), BuiltIn.FOLDER);
    }

    private static PageContent drill(Folder folder) {
        return new PageContent.OfDrill(DrillReader.read(folder), BuiltIn.FOLDER);
    }

    private static PageContent builtIn(String what) {
        Library library = BuiltIn.LIBRARY;
        Map<String, Supplier<PageContent>> known = new LinkedHashMap<>();
        known.put(COURSE, () -> new PageContent.Course(library));
        known.put("post-mortem", () -> new PageContent.PostMortem(library));
        for (String example : Examples.NAMES) {
            known.put(example, () -> new PageContent.OfScenario(BuiltIn.example(example), BuiltIn.FOLDER));
        }
        for (Folder folder : builtInChallenges()) {
            known.put(folder.name(), () -> new PageContent.OfChallenge(ChallengeReader.read(folder), BuiltIn.FOLDER));
        }
        known.put(Drill.folderIn(library).name(), () -> drill(Drill.folderIn(library)));
        Supplier<PageContent> lecture = () -> new PageContent.OfLecture(library.named(what), BuiltIn.FOLDER);
        Stream.concat(library.course().stream(), library.incidents().stream())
                .forEach(folder -> known.put(folder.name(), lecture));
        library.root()
                .child("lectures")
                .files()
                .forEach(file -> known.put(StringUtils.substringBeforeLast(file, "."), lecture));
        String name = Spelling.fold(what);
        if (!known.containsKey(name) && !name.matches("\\d{1,2}")) {
            throw new BadInputException("There is no file or folder " + Spelling.quote(what)
                    + ", and nothing built in has that name."
                    + Spelling.nearest(name, known.keySet())
                            .map(near -> " Did you mean " + Spelling.quote(near) + "?")
                            .orElse(""));
        }
        return known.getOrDefault(name, lecture).get();
    }
}
