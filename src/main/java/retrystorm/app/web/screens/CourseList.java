package retrystorm.app.web.screens;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.postmortem.Room;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.ChallengeText;
import retrystorm.app.study.CoursePart;
import retrystorm.app.study.Preview;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.format.Folder;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;

/** A list of the course's lessons, replays or challenges. Their cards appear as they are read, one on each frame. */
final class CourseList extends View {
    private final PageContext context;
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final List<CourseCard> cards = new ArrayList<>();

    /** Each brings a part of the list up to date with the store. */
    private final List<Runnable> refreshers = new ArrayList<>();

    /** The lessons of the course that have been read so far. */
    private final List<Lesson> course = new ArrayList<>();

    /** The index of the lesson to take next, or -1 if there is none or it is not yet known. */
    private int next = -1;

    private CourseList(String title, PageContext context) {
        super("shelf", title);
        this.context = context;
    }

    static CourseList ofLessons(Library library, GlossaryProse terms, PageContext context) {
        CourseList list = new CourseList("Lessons", context);
        Runnable handIn = () -> HandInDialog.open(library.readCourseAndReplays(), context);
        list.addCourse(
                library.course(),
                Tag.of(
                        "div.row",
                        terms.browseButton("Glossary").id("glossary"),
                        context.button("Hand in your lessons", "plain", handIn).id("hand-in")));
        Tag replays = list.addSection("Real incidents", Tag.of("p.help", "Published outages, replayed in miniature."));
        library.incidents()
                .forEach(folder -> list.pending.add(
                        () -> list.addLesson(replays, CoursePages.LESSON, LessonReader.read(folder), "")));
        Tag talks =
                list.addSection("Lectures", Tag.of("p.help", "Open one and choose Present. A clicker does the rest."));
        Folder lectures = library.root().child("lectures");
        lectures.files()
                .forEach(file -> list.pending.add(() -> {
                    Lecture lecture = Lecture.read(lectures, file);
                    String name = StringUtils.substringBeforeLast(file, ".");
                    list.addCard(
                            talks,
                            PageAddress.EMPTY.with(CoursePages.LECTURE, name),
                            lecture.title(),
                            lecture.slides().size() + " steps.");
                }));
        return list;
    }

    static CourseList ofReplays(Library library, boolean hasSandbox, PageContext context) {
        CourseList list = new CourseList("Real outages", context);
        Tag replays = list.addSection(
                "Real outages",
                Tag.of(
                        "p.help",
                        "Two minutes each. The order of events is published; the rates and capacities are our assumptions."));
        Tag fixes = list.addSection(
                Room.FIXES, Tag.of("p.help", "Every fix is tried on the outage, and you can save a brief."));
        BiConsumer<String, String> offer = (name, title) ->
                fixes.add(CoursePages.link(PageAddress.EMPTY.with(PostMortemPages.ROOM, name), "card.fix-link", context)
                        .text(title));
        if (hasSandbox) {
            offer.accept(PostMortemPages.SANDBOX, "The sandbox's scenario");
        }
        library.incidents()
                .forEach(folder -> list.pending.add(() -> {
                    Lesson lesson = LessonReader.read(folder);
                    list.addLesson(replays, PostMortemPages.REPLAY, lesson, "");
                    offer.accept(folder.name(), lesson.title());
                }));
        return list;
    }

    static CourseList ofChallenges(Library library, PageContext context) {
        CourseList list = new CourseList("Challenges", context);
        list.addChallenges("Challenges", ChallengeText.ABOUT_CHALLENGES, Challenge.in(library));
        list.addChallenges("Problem sets", ChallengeText.ABOUT_PROBLEM_SETS, Challenge.problemSetsIn(library));
        return list;
    }

    @Override
    public boolean tick(long wallClock) {
        Runnable read = pending.poll();
        if (read != null) {
            read.run();
        }
        cards.forEach(CourseCard::tick);
        return !pending.isEmpty();
    }

    @Override
    public PageAddress link(boolean exact) {
        return PageAddress.EMPTY;
    }

    @Override
    public void storeChanged() {
        refreshers.forEach(Runnable::run);
    }

    @Override
    public void close() {
        pending.clear();
        cards.forEach(CourseCard::close);
    }

    private void addCourse(List<Folder> folders, Tag tools) {
        List<CoursePart> parts = CoursePart.of(folders.size(), false);
        Tag introduction = Tag.of("p.help", parts.get(0).introduction());
        for (CoursePart part : parts) {
            Tag section = part.from() == 0
                    ? addSection(part.heading(), introduction, tools)
                    : addSection(part.heading(), Tag.of("p.help", part.introduction()));
            IntStream.range(part.from(), part.to())
                    .forEach(index -> pending.add(() -> {
                        course.add(LessonReader.read(folders.get(index)));
                        addLesson(section, CoursePages.LESSON, course.get(index), (index + 1) + ". ");
                    }));
        }
        pending.add(() -> {
            // This goes first, because the cards depend on which lesson is next.
            refreshers.add(0, () -> {
                next = LessonProgress.next(course.stream()
                        .map(lesson -> LessonProgress.of(lesson, context.store()))
                        .toList());
                introduction.text(CoursePart.of(folders.size(), next < 0).get(0).introduction());
            });
            storeChanged();
        });
    }

    private void addChallenges(String heading, String introduction, List<Folder> folders) {
        Tag section = addSection(heading, Tag.of("p.help", introduction));
        folders.forEach(folder -> pending.add(() -> {
            Challenge challenge = ChallengeReader.read(folder);
            String number = challenge.isProblemSet() ? "" : (folders.indexOf(folder) + 1) + ". ";
            PageAddress to = PageAddress.EMPTY.with(CoursePages.CHALLENGE, folder.name());
            CourseCard card = addCard(section, to, number + challenge.title(), challenge.summary());
            keepFresh(() ->
                    card.show(ChallengeSession.cardStatus(challenge, context.store()), false, Preview.of(challenge)));
        }));
    }

    /** Returns what holds the section's cards. */
    private Tag addSection(String heading, Tag introduction, Tag... tools) {
        Tag list = Tag.of("div.cards");
        root().add(Tag.of(
                "section",
                Tag.of("header", Tag.of("div", Tag.of("h2", heading), introduction))
                        .add(tools),
                list));
        return list;
    }

    private void addLesson(Tag section, String key, Lesson lesson, String number) {
        PageAddress to = PageAddress.EMPTY.with(key, lesson.folder().name());
        CourseCard card = addCard(section, to, number + lesson.title(), lesson.summary());
        keepFresh(() -> {
            LessonProgress progress = LessonProgress.of(lesson, context.store());
            boolean isNext = next >= 0 && course.get(next).folder().equals(lesson.folder());
            card.show(progress.statusWithNextStep(), isNext, Preview.of(progress));
        });
    }

    private CourseCard addCard(Tag section, PageAddress to, String title, String summary) {
        CourseCard card = new CourseCard(to, title, summary, context);
        cards.add(card);
        section.add(card.root());
        return card;
    }

    private void keepFresh(Runnable refresher) {
        refreshers.add(refresher);
        refresher.run();
    }
}
