package retrystorm.app.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.format.Store;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.challenge.StudentVariant;

/**
 * A student's stored work on one challenge. Another window may change it too, so each change is merged into the latest.
 *
 * <p>Challenges with the same title and other questions, controls, goals or student IDs are versions of each other. Each version has
 * a file of its own, so that opening one never costs the work on another.
 */
final class SavedWork {
    private final Challenge challenge;
    private final Store store;
    private final String fileName;
    private HandIn work;

    /** What the store last held. It differs from {@link #work} if the store cannot be written to. */
    private HandIn seen = HandIn.BLANK;

    SavedWork(Challenge challenge, Store store) {
        this.challenge = challenge;
        this.store = store;
        fileName = "work-" + versionId(challenge) + ".yaml";
        work = new HandIn(store.get(ChallengeSession.STUDENT).orElse(""), List.of(), Map.of());
        if (read(fileName).isEmpty()) {
            // A revised challenge starts from the version that has most answers to its questions, or else the latest.
            files().flatMap(name -> read(name).stream())
                    .reduce((older, newer) ->
                            older.answers().size() > newer.answers().size() ? older : newer)
                    .ifPresent(this::replace);
        }
    }

    /** Derived from the title, which is also how marking identifies a challenge. */
    static String id(Challenge challenge) {
        return Spelling.fold(challenge.title()).replaceAll("[^a-z0-9]++", "-") + "-"
                + Integer.toHexString(Spelling.fold(challenge.title()).hashCode());
    }

    /** If the file has something that the challenge does not allow, the store sets it aside and the rest is kept. */
    HandIn latest() {
        read(fileName).filter(stored -> !stored.equals(seen)).ifPresent(stored -> {
            work = new HandIn(
                    ThreeWayMerge.value(seen.student(), stored.student(), work.student()),
                    ThreeWayMerge.value(seen.policy(), stored.policy(), work.policy()),
                    ThreeWayMerge.entries(seen.answers(), stored.answers(), work.answers()));
            seen = stored;
            if (store.read(fileName, (text, file) -> HandIn.strictly(text, file, challenge))
                    .isEmpty()) {
                replace(work);
            }
        });
        return work;
    }

    void setStudent(String student) {
        store.put(ChallengeSession.STUDENT, student);
        HandIn now = latest();
        replace(new HandIn(student, now.policy(), now.answers()));
    }

    /** If another window has changed the same answer since it was {@code before}, both changes are kept. */
    void changeAnswer(String key, String before, String after) {
        HandIn now = latest();
        Map<String, String> answers = new LinkedHashMap<>(now.answers());
        answers.put(key, ThreeWayMerge.text(before, after, answers.getOrDefault(key, "")));
        replace(new HandIn(now.student(), now.policy(), answers));
    }

    /** Another window's settings stay, unless they are invalid together with these. */
    void changePolicy(List<Assignment<?>> before, List<Assignment<?>> after) {
        HandIn now = latest();
        List<Assignment<?>> policy;
        try {
            policy = challenge.enforce(
                    List.copyOf(ThreeWayMerge.entries(byAddress(before), byAddress(after), byAddress(now.policy()))
                            .values()));
        } catch (BadInputException clash) {
            policy = after;
        }
        replace(new HandIn(now.student(), policy, now.answers()));
    }

    void replace(HandIn changed) {
        work = changed;
        store.write(fileName, changed.write(challenge));
        store.put(
                "versions." + id(challenge),
                Stream.concat(files().filter(name -> !name.equals(fileName)), Stream.of(fileName))
                        .collect(Collectors.joining(" ")));
        seen = read(fileName).orElse(seen);
    }

    private Optional<HandIn> read(String name) {
        return store.read(name, (text, file) -> HandIn.salvage(text, file, challenge));
    }

    /** The files of all versions, the last written at the end. Up to release 0.2.0 there was one for each title. */
    private Stream<String> files() {
        return Stream.of(store.get("versions." + id(challenge))
                .orElse("work-" + id(challenge) + ".yaml")
                .split(" ", -1));
    }

    static String versionId(Challenge challenge) {
        StringBuilder asked =
                new StringBuilder(StudentVariant.normalize(challenge.variant().id()));
        challenge.questions().forEach((key, question) -> asked.append(key + question));
        challenge.allowances().forEach(control -> asked.append(control.address().path() + control.describe()));
        challenge.targets().forEach(goal -> asked.append(goal.figure().text() + goal.demand()));
        return id(challenge) + "-" + Integer.toHexString(asked.toString().hashCode());
    }

    private static Map<Address<?>, Assignment<?>> byAddress(List<Assignment<?>> policy) {
        Map<Address<?>, Assignment<?>> all = new LinkedHashMap<>();
        policy.forEach(set -> all.put(set.address(), set));
        return all;
    }
}
