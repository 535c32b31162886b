package retrystorm.teaching.challenge;

import java.util.List;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Vocabulary;

/**
 * The runs and goals by which marks are earned, which students never see. Whatever is made for students holds only the
 * files that {@link ChallengeReader#read} opens, so nothing but {@link #read} may open this one.
 */
public final class HiddenRuns {
    public static final String FILE = "hidden.yaml";

    /** The setting that stands in for the file in a copy for students. */
    public static final String KEY = "hidden-runs";

    public static final String NOTICE = "These goals are for practice. Your marks come from hidden incidents.";

    private HiddenRuns() {}

    /** Whether a copy of a challenge's settings needs {@link #KEY} added, to say what only the file said. */
    public static boolean needsKey(Folder folder, Field settings) {
        Fields top = settings.allFields();
        return !top.has(KEY) && areDeclared(folder, top);
    }

    /** @param top the settings in {@code challenge.md}, where a run may name an ordinary scenario with this file's name */
    static boolean areDeclared(Folder folder, Fields top) {
        boolean isScenario = top.under("runs").stream()
                .flatMap(run -> run.allFields().optional("scenario").stream())
                .anyMatch(file -> file.raw().strip().equalsIgnoreCase(FILE));
        return top.value(KEY, Choice.FLAG).orElse(folder.has(FILE) && !isScenario);
    }

    /** The same challenge with the hidden runs and goals in place of its own. It has no story, whose figures need those. */
    static Challenge read(Challenge practice) {
        Folder folder = practice.folder();
        if (!folder.has(FILE)) {
            throw new BadInputException(folder.describe(Challenge.FILE) + " is marked by hidden runs, but there is no "
                    + FILE + " beside it. Use the instructor's folder, and not a copy for students.");
        }
        FileErrors mistakes = new FileErrors(folder.describe(FILE));
        Field root = Field.root(folder.read(FILE), mistakes, "It needs runs and goals.");
        Fields top = root.fields("runs", "goals");
        Vocabulary vocabulary = Vocabulary.read(folder, top, "", mistakes);
        for (Field run : top.under("runs")) {
            Scenario hidden = vocabulary.runs().get(run.key());
            if (hidden == null || !hidden.owners().equals(practice.first().owners())) {
                run.refuse("A hidden run needs the same clients, services and calls as the practice runs.");
            } else if (!practice.policyOf(hidden).isEmpty()) {
                run.refuse(practice.policyOf(hidden).get(0).address().path()
                        + " is a control, so it needs the same starting value as in the practice runs.");
            }
        }
        List<Target> targets = ChallengeReader.targets(top, vocabulary);
        if (mistakes.count() == 0 && targets.isEmpty()) {
            root.refuse("The hidden runs need goals of their own, which are the ones that earn marks.");
        }
        mistakes.throwIfAny();
        return practice.with(List.of(), vocabulary.runs(), targets, false);
    }
}
