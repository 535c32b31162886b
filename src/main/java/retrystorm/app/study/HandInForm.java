package retrystorm.app.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import retrystorm.format.Store;
import retrystorm.param.BadInputException;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.marking.CourseWork;

/**
 * The form in which a student gives their name and hands in some lessons or a challenge.
 *
 * @param summary how much of the work is done, which changes as it is marked
 * @param answers the written answers, by their questions' keys
 * @param contents says what the file holds
 * @param writer makes the file for a student's name
 */
public record HandInForm(
        String title,
        Supplier<String> summary,
        SavedField student,
        Map<String, SavedField> answers,
        String contents,
        Function<String, File> writer) {
    private static final String NAME = "Your name";

    /** @param key the top-level key by which a file is known as this kind of hand-in */
    public record File(String name, String key, String text) {}

    /** Throws {@link BadInputException} if none of the lessons has been started. */
    public static HandInForm of(List<Lesson> lessons, Store store) {
        CourseWork work = CourseWork.of("", lessons, store);
        if (work.lessons().isEmpty()) {
            throw new BadInputException(CourseWork.NOTHING_YET);
        }
        SavedField student = new SavedField(
                NAME,
                () -> store.get(ChallengeSession.STUDENT).orElse(""),
                (before, after) -> store.put(ChallengeSession.STUDENT, after.strip()));
        return new HandInForm(
                CourseWork.heading(lessons),
                work::tally,
                student,
                Map.of(),
                CourseWork.CONTENTS,
                name -> new File("Lessons " + name, CourseWork.KEY, new CourseWork(name, work.lessons()).write()));
    }

    /** @param isKept whether what is typed outlasts this window */
    public static HandInForm of(Challenge challenge, ChallengeSession session, boolean isKept) {
        Map<String, SavedField> answers = new LinkedHashMap<>();
        challenge.questions().forEach((key, question) -> answers.put(key, session.answer(key, question)));
        String contents = challenge.isProblemSet()
                ? "The file holds your name, your student ID ("
                        + challenge.variant().id() + "), your settings and your answers."
                : "The file holds your name, your settings and these answers.";
        return new HandInForm(
                "Hand in: " + challenge.title(),
                () -> session.marks().isPresent() ? session.worth() : session.status(),
                new SavedField(
                        NAME, () -> session.work().student(), (before, after) -> session.setStudent(after.strip())),
                answers,
                contents + (isKept ? " They are kept as you type." : ""),
                name -> new File(
                        challenge.title() + " " + name,
                        "challenge",
                        session.work().toHandIn(challenge)));
    }

    /** Throws {@link BadInputException} if the name is blank, or an answer cannot be read. */
    public File file() {
        String name = student.value().get().strip();
        if (name.isEmpty()) {
            throw new BadInputException("Give your name, so that your marks reach you.");
        }
        return writer.apply(name);
    }
}
