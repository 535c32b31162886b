package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.teavm.jso.browser.Location;
import retrystorm.app.postmortem.Room;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.experiment.jobs.Batch;
import retrystorm.format.Examples;
import retrystorm.format.Folder;
import retrystorm.param.Spelling;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.lesson.Library;

/** The page that holds everything built in. The first part of a link says which thing to open. */
public final class CoursePages {
    static final String LESSON = "lesson";
    static final String LECTURE = "lecture";
    static final String CHALLENGE = "challenge";
    private static final String EXAMPLE = "example";
    private static final String LIST = "list";
    private static final List<String> KEYS = List.of(
            EXAMPLE, LESSON, LECTURE, CHALLENGE, DrillView.ROUND, LIST, PostMortemPages.ROOM, PostMortemPages.REPLAY);
    private static final PageAddress LESSONS = PageAddress.EMPTY.with(LIST, "lessons");
    private static final PageAddress CHALLENGES = PageAddress.EMPTY.with(LIST, "challenges");

    private final Library library;
    private final GlossaryProse terms;
    private final PageContext context;
    private final Tag sandbox;
    private final Tag lessons;
    private final Tag challenges;
    private final Tag drill;
    private final Tag examples = Tag.of("select").id("examples").label("Example");
    private final List<Tag> options = new ArrayList<>();
    private final PostMortemPages postMortems;
    private Supplier<Scenario> inSandbox;

    public CoursePages(Library library, GlossaryProse terms, PageContext context) {
        this.library = library;
        this.terms = terms;
        this.context = context;
        inSandbox = () -> Examples.read(library.root(), Examples.NAMES.get(0));
        postMortems = new PostMortemPages(library, terms, context, () -> inSandbox.get());
        sandbox = link(PageAddress.EMPTY.with(EXAMPLE, Examples.NAMES.get(0)), "tab", context)
                .text("Sandbox");
        lessons = link(LESSONS, "tab", context).text("Lessons");
        challenges = link(CHALLENGES, "tab", context).text("Challenges");
        drill = link(PageAddress.EMPTY.with(DrillView.ROUND, ""), "tab", context)
                .text("Drill");
        for (Examples.Group group : Examples.GROUPS) {
            Tag heading = Tag.of("optgroup").set("label", group.heading());
            for (String name : group.names()) {
                Tag option = Tag.of("option", name).set("value", String.valueOf(options.size()));
                options.add(option);
                examples.add(heading.add(option));
            }
        }
        // The examples' titles are read in the background, so that they do not delay the first frame.
        Batch.of(context.background(), options.size(), (index, runner) -> {
            Scenario example = Examples.read(library.root(), Examples.NAMES.get(index));
            return options.get(index).text(example.name());
        });
        examples.onChoice(index -> go(PageAddress.EMPTY.with(EXAMPLE, Examples.NAMES.get(index))));
    }

    /** The part of a link that says what to open. */
    public static PageAddress subject(PageAddress link) {
        return new PageAddress(link.parts().stream()
                .filter(part -> KEYS.contains(part.key()))
                .limit(1)
                .toList());
    }

    public List<Tag> navigation() {
        return List.of(Tag.of("nav", sandbox, lessons, challenges, drill).add(postMortems.tabs()), examples);
    }

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    public View open(PageAddress link) {
        PageAddress.Part subject =
                subject(link).parts().stream().findFirst().orElse(new PageAddress.Part(EXAMPLE, Examples.NAMES.get(0)));
        PageAddress rest = link.without(subject.key());
        postMortems.tabs().forEach(tab -> tab.set("aria-current", null));
        View view = switch (subject.key()) {
            case PostMortemPages.ROOM, PostMortemPages.REPLAY -> postMortems.open(link);
            case LESSON, LECTURE ->
                new LessonView(subject.read(library::named), rest, terms, context, () -> go(LESSONS));
            case CHALLENGE -> new ChallengeView(subject.read(this::challenge), rest, terms, context);
            case DrillView.ROUND -> new DrillView(Drill.in(library), link, context);
            case LIST ->
                listsLessons(subject)
                        ? CourseList.ofLessons(library, terms, context)
                        : CourseList.ofChallenges(library, context);
            default -> example(subject.read(name -> Spelling.among(name, Examples.NAMES)), rest);
        };
        Tag current = switch (subject.key()) {
            case PostMortemPages.ROOM, PostMortemPages.REPLAY -> null;
            case EXAMPLE -> sandbox;
            case DrillView.ROUND -> drill;
            case CHALLENGE -> challenges;
            case LIST -> listsLessons(subject) ? lessons : challenges;
            default -> lessons;
        };
        List.of(sandbox, lessons, challenges, drill)
                .forEach(tab -> tab.set("aria-current", tab.equals(current) ? "page" : null));
        postMortems.tabs().get(1).show(current == null);
        examples.show(sandbox.equals(current));
        return view;
    }

    /** An ordinary link would leave a page that a course site has pasted into a frame. */
    static Tag link(PageAddress to, String classes, PageContext context) {
        Tag link = Tag.of("a." + classes).set("href", "#" + to.print());
        link.element().addEventListener("click", event -> {
            event.preventDefault();
            context.attempt(() -> go(to));
        });
        return link;
    }

    static void go(PageAddress to) {
        Location.current().setHash(to.print());
    }

    /** Throws {@link BadInputException} if none of the folders has that name. */
    static Folder named(String name, List<Folder> folders) {
        List<String> names = folders.stream().map(Folder::name).toList();
        return folders.get(names.indexOf(Spelling.among(name, names)));
    }

    private static boolean listsLessons(PageAddress.Part list) {
        return list.read(name -> Spelling.among(name, List.of("lessons", "challenges")))
                .equals("lessons");
    }

    private View example(String name, PageAddress link) {
        Scenario scenario = Examples.read(library.root(), name);
        int index = Examples.NAMES.indexOf(name);
        options.get(index).text(scenario.name());
        examples.choose(index);
        ScenarioView view = new ScenarioView(scenario, link, context);
        view.addFootnote(link(PostMortemPages.OWN, "footnote", context)
                .id("to-post-mortem")
                .text(Room.INVITATION));
        inSandbox = view::scenario;
        return view;
    }

    private Challenge challenge(String name) {
        List<Folder> all = new ArrayList<>(Challenge.in(library));
        all.addAll(Challenge.problemSetsIn(library));
        return ChallengeReader.read(named(name, all));
    }
}
