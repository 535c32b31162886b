package retrystorm.teaching.edition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import retrystorm.format.Folder;
import retrystorm.format.LanguageTag;
import retrystorm.format.ScenarioReader;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;

/** What a web page holds. {@link Packer} makes one into text, and the page unpacks it. */
public sealed interface PageContent {
    String title();

    /** The language that its own files name. */
    default LanguageTag language() {
        return LanguageTag.ENGLISH;
    }

    /** Whether any of its text can be an author's, and so in another language. */
    default boolean hasAuthorsText() {
        return true;
    }

    /** The built-in material that it uses, which always includes the glossary. */
    Folder builtIn();

    /** A message, with file and line, for each thing that cannot be shown, such as a missing picture. */
    default List<String> flaws() {
        return List.of();
    }

    record OfScenario(Scenario scenario, Folder builtIn) implements PageContent {
        @Override
        public String title() {
            return scenario.name();
        }
    }

    /** A lesson, a replay or a lecture. */
    record OfLecture(Lecture lecture, Folder builtIn) implements PageContent {
        @Override
        public String title() {
            return lecture.title();
        }

        @Override
        public LanguageTag language() {
            return lecture.language();
        }

        @Override
        public boolean hasAuthorsText() {
            return !lecture.isSingleLesson()
                    || !lecture.slides().get(0).lesson().folder().isBuiltIn();
        }

        @Override
        public List<String> flaws() {
            return lecture.slides().stream()
                    .flatMap(slide -> slide.step().text().flaws(slide.lesson().file()).stream())
                    .distinct()
                    .toList();
        }
    }

    record OfChallenge(Challenge challenge, Folder builtIn) implements PageContent {
        public OfChallenge {
            challenge.refuseIfLab();
        }

        @Override
        public String title() {
            return challenge.title();
        }

        @Override
        public LanguageTag language() {
            return challenge.language();
        }

        @Override
        public boolean hasAuthorsText() {
            return !challenge.folder().isBuiltIn();
        }

        @Override
        public List<String> flaws() {
            return challenge.texts().stream()
                    .flatMap(text -> text.flaws(challenge.folder().describe(Challenge.FILE)).stream())
                    .toList();
        }
    }

    record OfDrill(Drill drill, Folder builtIn) implements PageContent {
        @Override
        public String title() {
            return drill.title();
        }
    }

    /** Built-in material, of which nothing is read until it is asked for. */
    sealed interface OfLibrary extends PageContent {
        Library library();

        @Override
        default String title() {
            return "Retry Storm";
        }

        @Override
        default boolean hasAuthorsText() {
            return false;
        }

        @Override
        default Folder builtIn() {
            return library().root();
        }
    }

    /** The examples, lessons, replays, lectures, challenges and the drill. */
    record Course(Library library) implements OfLibrary {}

    /** The post-mortem room, with the replays and the runs that show the glossary's terms. */
    record PostMortem(Library library) implements OfLibrary {}

    static PageContent unpack(String packed) {
        Pack pack = Pack.parse(packed);
        Folder builtIn = new PackedFolder(pack, PackedFolder.BUILT_IN);
        return switch (Pack.Kind.valueOf(pack.get(Pack.KIND))) {
            case SCENARIO -> new OfScenario(ScenarioReader.read(pack.get(Pack.SUBJECT), "The scenario"), builtIn);
            case LECTURE ->
                new OfLecture(
                        new Lecture(pack.get(Pack.TITLE), new LanguageTag(pack.get(Pack.LANGUAGE)), slides(pack)),
                        builtIn);
            case CHALLENGE ->
                new OfChallenge(ChallengeReader.read(new PackedFolder(pack, pack.get(Pack.SUBJECT))), builtIn);
            case DRILL -> new OfDrill(DrillReader.read(new PackedFolder(pack, pack.get(Pack.SUBJECT))), builtIn);
            case POST_MORTEM -> new PostMortem(new Library(builtIn));
            case COURSE -> new Course(new Library(builtIn));
        };
    }

    private static List<Lecture.Slide> slides(Pack pack) {
        Map<String, Lesson> lessons = new HashMap<>();
        List<Lecture.Slide> slides = new ArrayList<>();
        for (String slide : pack.under(Pack.SLIDE)) {
            String[] parts = pack.get(Pack.SLIDE + slide).split(" ", 4);
            slides.add(new Lecture.Slide(
                    lessons.computeIfAbsent(parts[3], path -> LessonReader.read(new PackedFolder(pack, path))),
                    Integer.parseInt(parts[0]),
                    Double.longBitsToDouble(Long.parseLong(parts[1])),
                    Double.longBitsToDouble(Long.parseLong(parts[2])),
                    ""));
        }
        return List.copyOf(slides);
    }
}
