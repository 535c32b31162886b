package retrystorm.bench;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.desktop.Looks;
import retrystorm.app.desktop.MainWindow;

/**
 * A way to a screen that chance would seldom reach. Its first step is a tab. Each other is the first words of a button or
 * a menu's item, or a selector; or "#id=text", to type in a field; or after "<", the file to choose in the next dialog; after "!", a
 * key to press; or after "@", text to wait for. One after "?" is taken only if it is there.
 */
public enum Errand {
    FLEET("Sandbox", "<scenarios/cascade.yaml", "Open…"),
    EDITOR("Sandbox", "<scenarios/cold-cache.yaml", "Open…", "#edit"),
    JOB_QUEUE("Sandbox", "<scenarios/redelivery.yaml", "Open…"),
    JOB_QUEUE_IN_THE_EDITOR("Sandbox", "<scenarios/redelivery.yaml", "Open…", "#edit", "+ Queue"),
    REAL_SETTINGS("Sandbox", "<scenario.yaml", "Open…", "<application.yml", "Your own retry", "Use them"),
    SHARING("Sandbox", "<scenario.yaml", "Open…", "Share as a web page"),
    WEAK_SPOTS("Sandbox", "<scenario.yaml", "Open…", "?Show the rest", "#weak-spot"),
    TIPPING_MAP("Sandbox", "<scenario.yaml", "Open…", "Tipping map"),
    COMPARISON("Sandbox", "<scenarios/tail.yaml", "Open…", "Compare side by side"),
    EXPLANATION_TEST("Sandbox", "<scenario.yaml", "Open…", "!END", "#see-the-test"),
    POLICY_DIALOG("Sandbox", "<scenario.yaml", "Open…", "Use your own policy"),
    WRITING_A_STEP(
            "Sandbox",
            "<scenario.yaml",
            "Open…",
            "Add this moment",
            "#step-heading=A stall",
            "<scenarios",
            "Choose a folder",
            "Open the lesson"),
    LESSON("Lessons", ".shelf-card"),
    BREAKER_DIAGRAM("Lessons", "<breakers.yaml", "Open your own", "@The 10 circuit breakers"),
    STABILITY_DIAGRAM("Lessons", "<lesson/lesson.md", "Open your own", "@The state of the system"),
    READINGS("Lessons", "<lesson/lesson.md", "Open your own", "@The state of the system", "#readings", "@HotOS"),
    GLOSSARY("Lessons", "Glossary"),
    PASTED_REPORT("Post-mortems", "Your post-mortem", "#new", "?#discard", "#example", "?#discard"),
    TIMELINE("Post-mortems", "Your post-mortem", "#new", "?#discard", "#example", "?#discard", "#step-2"),
    GRAPHS(
            "Post-mortems",
            "<incident.yaml",
            "Open a saved incident",
            "?#discard",
            "#step-3",
            "<day.json",
            "#add-graph"),
    ANSWER("Sandbox", "<scenario.yaml", "Open…", "Post-mortems", "The sandbox's scenario"),
    FIX("Sandbox", "<scenario.yaml", "Open…", "Post-mortems", "The sandbox's scenario", "#next", "Watch this fix"),
    ANSWER_FROM_GRAPHS("Post-mortems", "<incident.yaml", "Open a saved incident", "?#discard", "#step-4"),
    BRIEF("Sandbox", "<scenario.yaml", "Open…", "Post-mortems", "The sandbox's scenario", "#step-3"),
    LAB("Challenges", "Backoff with a retry budget", "#choose-policy"),
    PROBLEM_SET("Challenges", "The tipping point", "#student-id=s1024", "#try-traffic=20"),
    HOMEWORK("Challenges", "<challenge/challenge.md", "Open a set challenge"),
    MARKING(
            "Challenges",
            "<challenge/challenge.md",
            "Open a set challenge",
            "Challenges",
            "Mark a class",
            "<hand-ins.zip",
            "Choose the zip",
            "<gradebook.csv",
            "Choose the export",
            "Save gradebook"),
    DRILL("Challenges", "The on-call drill"),
    DEBRIEF(
            "Challenges",
            "<drill/drill.yaml",
            "Open a set drill",
            // The monkey may have played this round already, and a round opens where it was left.
            "?Start this round again",
            "Turn retries off",
            "Skip to the end",
            "A retry storm",
            "See the debrief");

    /** So many looks at a settled screen, for what a pulse or two brings. */
    private static final int LOOKS = 3;

    private static final int MAX_MOMENTS = 3000;

    private final List<String> steps;

    Errand(String... steps) {
        this.steps = List.of(steps);
    }

    /**
     * Not on the FX thread. Returns the step that it could not take, if any.
     *
     * @param moment lets the window and its background get on for a while
     */
    Optional<String> run(MainWindow window, RandomFiles files, Runnable moment) {
        Headless.fx(() -> {
            window.dialogs().close();
            return true;
        });
        for (String step : steps) {
            if (step.startsWith("<")) {
                files.answerNext(step.substring(1));
            } else if (step.startsWith("?")) {
                moment.run();
                Headless.fx(() -> take(window, step.substring(1)));
            } else if (!awaits(window, moment, () -> take(window, step))) {
                return Optional.of(step);
            }
        }
        awaits(window, moment, () -> false);
        return Optional.empty();
    }

    private static boolean awaits(MainWindow window, Runnable moment, Supplier<Boolean> done) {
        int looks = 0;
        for (int moments = 0; looks < LOOKS && moments < MAX_MOMENTS; moments++) {
            if (Headless.fx(done)) {
                return true;
            }
            moment.run();
            looks = Headless.fx(() -> window.screen().isSettled()) ? looks + 1 : 0;
        }
        return false;
    }

    private static boolean take(MainWindow window, String step) {
        Parent root = window.scene().getRoot();
        if (step.startsWith("@")) {
            return Looks.text(root).contains(step.substring(1));
        }
        if (step.startsWith("!")) {
            KeyCode key = KeyCode.valueOf(step.substring(1));
            window.screen()
                    .root()
                    .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
            return true;
        }
        Optional<Node> tab = root.lookupAll(".main-tab").stream()
                .filter(node -> step.equals(((Labeled) node).getText()))
                .findFirst();
        // The second press on a tab goes back to its first screen.
        Optional<Runnable> action = tab.<Runnable>map(node -> () -> {
                    ((ButtonBase) node).fire();
                    ((ButtonBase) node).fire();
                })
                .or(() -> {
                    Headless.pulse();
                    return Looks.shown(root)
                            .filter(node -> !node.isDisabled())
                            .flatMap(node -> actions(node, step))
                            .findFirst();
                });
        action.ifPresent(Runnable::run);
        while (window.dialogs().isOpen() && window.dialogs().root().lookup(".danger") instanceof Button dropTheWork) {
            dropTheWork.fire();
        }
        return action.isPresent();
    }

    private static Stream<Runnable> actions(Node node, String step) {
        if (node instanceof MenuButton menu) {
            return menu.getItems().stream()
                    .filter(item -> !item.isDisable()
                            && StringUtils.defaultString(item.getText()).startsWith(step))
                    .map(item -> item::fire);
        }
        if (node instanceof TextField field && step.startsWith("#" + field.getId() + "=")) {
            return Stream.of(() -> {
                field.setText(StringUtils.substringAfter(step, "="));
                field.fireEvent(new ActionEvent());
            });
        }
        return node instanceof ButtonBase button
                        && (step.equals("#" + button.getId())
                                || button.getStyleClass().stream().anyMatch(style -> step.equals("." + style))
                                || Stream.of(button.getText(), button.getAccessibleText())
                                        .anyMatch(words -> words != null && words.startsWith(step)))
                ? Stream.of(button::fire)
                : Stream.empty();
    }
}
