package retrystorm.teaching.edition;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.format.Examples;
import retrystorm.format.Folder;
import retrystorm.format.ScenarioWriter;
import retrystorm.scenario.Validator;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.Glossary;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.lesson.PrecomputedResults;

/** Makes the text that {@link PageContent#unpack} reads, without solutions, notes, comments or local paths. */
public final class Packer {
    private final Pack pack = new Pack();
    private final Folder builtIn;
    private final Map<Folder, String> paths = new HashMap<>();

    private Packer(Folder builtIn) {
        this.builtIn = builtIn;
    }

    /** Throws {@link BadInputException} if unpacking the result would give different content. */
    public static String pack(PageContent content) {
        Packer packer = new Packer(content.builtIn());
        packer.pack.put(Pack.KIND, packer.add(content).name());
        String packed = packer.pack.write();
        RoundTripCheck.enforce(content, PageContent.unpack(packed));
        return packed;
    }

    /** Adds the figures that its lessons' steps show, so that a browser need not simulate them. */
    public static String withResults(String packed, Runner runner) {
        List<List<Lecture.Slide>> lessons = List.copyOf(slidesOf(PageContent.unpack(packed)).stream()
                .collect(Collectors.groupingBy(
                        slide -> slide.lesson().folder(), LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Map<String, String>> results = Batch.of(
                        runner.background(),
                        lessons.size(),
                        (index, own) -> PrecomputedResults.of(lessons.get(index), own))
                .await(runner);
        Pack pack = Pack.parse(packed);
        for (int i = 0; i < lessons.size(); i++) {
            PackedFolder folder = (PackedFolder) lessons.get(i).get(0).lesson().folder();
            results.get(i).forEach((key, result) -> pack.put(folder.key(Pack.RESULT, key), result));
        }
        return pack.write();
    }

    private static List<Lecture.Slide> slidesOf(PageContent content) {
        if (content instanceof PageContent.OfLibrary all) {
            List<Folder> course =
                    all instanceof PageContent.Course ? all.library().course() : List.of();
            return Stream.concat(course.stream(), all.library().incidents().stream())
                    .flatMap(folder -> Lecture.of(LessonReader.read(folder)).slides().stream())
                    .toList();
        }
        return content instanceof PageContent.OfLecture one ? one.lecture().slides() : List.of();
    }

    /**
     * All that a student may have of a challenge, which is what a page of it would hold.
     *
     * @param texts the files that it reads, by name, without comments or notes
     * @param pictures the names of those that its story and hints show
     */
    public record StudentFiles(Map<String, String> texts, List<String> pictures) {}

    public static StudentFiles studentFiles(Challenge challenge) {
        PackedFolder copy = new PackedFolder(new Pack(), "copy");
        addChallenge(new CopyingFolder(challenge.folder(), copy));
        return new StudentFiles(
                copy.files().stream().collect(Collectors.toMap(name -> name, copy::read)),
                copy.pack().under(copy.key(Pack.PICTURE, "")));
    }

    /** The bytes that each picture takes, by its lesson and name. */
    public static Map<String, Integer> pictures(String packed) {
        Pack pack = Pack.parse(packed);
        Map<String, Integer> sizes = new LinkedHashMap<>();
        for (String path : pack.under(Pack.PICTURE)) {
            int bytes = pack.get(Pack.PICTURE + path).length() / 4 * 3;
            sizes.put(path.replaceFirst("^own-\\w+/", ""), bytes);
        }
        return sizes;
    }

    private Pack.Kind add(PageContent content) {
        Folder root = copying(builtIn, PackedFolder.BUILT_IN);
        root.read(Glossary.FILE);
        if (content instanceof PageContent.OfScenario one) {
            pack.put(Pack.SUBJECT, ScenarioWriter.write(Validator.enforce(one.scenario())));
            return Pack.Kind.SCENARIO;
        }
        if (content instanceof PageContent.OfLecture one) {
            addLecture(one.lecture());
            return Pack.Kind.LECTURE;
        }
        if (content instanceof PageContent.OfChallenge one) {
            String path = pathOf(one.challenge().folder(), one.title());
            addChallenge(copying(one.challenge().folder(), path));
            pack.put(Pack.SUBJECT, path);
            return Pack.Kind.CHALLENGE;
        }
        if (content instanceof PageContent.OfDrill one) {
            String path = pathOf(one.drill().folder(), one.title());
            DrillReader.read(copying(one.drill().folder(), path));
            pack.put(Pack.SUBJECT, path);
            return Pack.Kind.DRILL;
        }
        Library library = new Library(root);
        if (content instanceof PageContent.PostMortem) {
            library.incidents().forEach(Packer::addLesson);
            new Glossary(root).entries().forEach(term -> term.animation().ifPresent(shown -> shown.scenario(root)));
            return Pack.Kind.POST_MORTEM;
        }
        Examples.NAMES.forEach(name -> Examples.read(root, name));
        library.course().forEach(Packer::addLesson);
        library.incidents().forEach(Packer::addLesson);
        root.child("lectures").files().forEach(root.child("lectures")::read);
        Library.holding(root.child("lectures"), Lesson.FILE).forEach(Packer::addLesson);
        Challenge.in(library).forEach(Packer::addChallenge);
        Challenge.problemSetsIn(library).forEach(Packer::addChallenge);
        DrillReader.read(Drill.folderIn(library));
        return Pack.Kind.COURSE;
    }

    private void addLecture(Lecture lecture) {
        pack.put(Pack.TITLE, lecture.title());
        pack.put(Pack.LANGUAGE, lecture.language().tag());
        for (int i = 0; i < lecture.slides().size(); i++) {
            Lecture.Slide slide = lecture.slides().get(i);
            String path = paths.computeIfAbsent(slide.lesson().folder(), folder -> {
                String fresh = pathOf(folder, slide.lesson().title());
                addLesson(copying(folder, fresh));
                return fresh;
            });
            String times = Double.doubleToLongBits(slide.due()) + " " + Double.doubleToLongBits(slide.length());
            pack.put(Pack.SLIDE + i, slide.index() + " " + times + " " + path);
        }
    }

    /** Checking a text for flaws reads its pictures, which copies them into the page. */
    private static void addLesson(Folder copying) {
        LessonReader.read(copying).steps().forEach(step -> step.text().flaws(""));
    }

    private static void addChallenge(Folder copying) {
        ChallengeReader.read(copying).texts().forEach(text -> text.flaws(""));
    }

    private Folder copying(Folder source, String path) {
        return new CopyingFolder(source, new PackedFolder(pack, path));
    }

    /** Pages can share a browser's storage, so the title tells one author's "week-1" from another's. */
    private String pathOf(Folder folder, String title) {
        String above = folder.isBuiltIn()
                ? builtIn.folders().stream()
                        .filter(parent -> parent.folders().contains(folder))
                        .map(parent -> PackedFolder.BUILT_IN + "/" + parent.name())
                        .findFirst()
                        .orElse(PackedFolder.BUILT_IN)
                : "own-" + Integer.toHexString(title.hashCode());
        return above + "/" + folder.name();
    }
}
