package retrystorm.app.desktop.lessons;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.sandbox.SandboxScreen;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.FileWatch;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Sharing;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.shell.SidePanelLayout;
import retrystorm.app.editing.Session;
import retrystorm.app.study.LessonSession;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.TextFiles;
import retrystorm.files.export.Handout;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;

/** Plays a lesson or a lecture, for one learner or, after F5, on a projector. */
public final class PlayerScreen implements Screen {
    private static final String OPEN_IN_SANDBOX = "Open in the sandbox";

    private final Shell shell;

    private final MenuButton more = new MenuButton("More");
    private final SidePanelLayout layout = Nodes.styled(new SidePanelLayout(), "page");
    private final Region blank = Nodes.styled(new Region(), "blank");
    private final StackPane root = Nodes.styled(new StackPane(layout, blank), "player");
    private final StepVisual visual;
    private final StepPanel panel;
    private final List<Node> tools = new ArrayList<>();
    private final @Nullable FileWatch watch;
    private final CheckButton findings;
    private LessonSession lessonSession;
    private @Nullable NotesWindow notes;
    private Runnable afterLastStep;
    private Consumer<LessonSession> closeListener = left -> {};
    private boolean presenting;

    private long began = System.nanoTime();

    public PlayerScreen(Lecture lecture, int start, boolean play, Shell shell) {
        this.shell = shell;

        afterLastStep = shell::back;
        lessonSession = new LessonSession(lecture, shell.store(), shell.background());
        visual = new StepVisual(lessonSession.session(), shell);
        panel = new StepPanel(shell, this::forward, this::backward);
        layout.getChildren().addAll(visual, panel.root());
        blank.setVisible(false);
        findings = new CheckButton(shell);
        Folder folder = lecture.slides().get(0).lesson().folder();
        watch = lecture.isSingleLesson() && !folder.isBuiltIn()
                ? new FileWatch(DiskFolder.of(folder).path(), () -> reload(folder))
                : null;
        more.setId("lesson-menu");
        fillMenu();
        tools.addAll(List.of(
                Nodes.button(OPEN_IN_SANDBOX, this::openInSandbox),
                more,
                Nodes.button("Present", this::present, "primary")));
        if (watch != null) {
            tools.add(1, findings.root());
            findings.check(lecture.slides().get(0).lesson());
        }
        go(start, play);
    }

    /** Puts this button in the top bar, and moves the sandbox's button to the menu. The last step also fires it. */
    public PlayerScreen leadingTo(Button button) {
        tools.set(0, button);
        more.getItems().add(0, Nodes.item(OPEN_IN_SANDBOX, this::openInSandbox));
        afterLastStep = button::fire;
        return this;
    }

    PlayerScreen onClose(Consumer<LessonSession> listener) {
        closeListener = listener;
        return this;
    }

    public LessonSession lessonSession() {
        return lessonSession;
    }

    public void present() {
        lessonSession.startPresenting();
        if (!presenting && lessonSession.position() == 0) {
            // The first step played before the presentation began, so the audience has not seen it.
            go(0, true);
        }
        setPresenting(true);
        if (NotesWindow.otherScreen(root.getScene().getWindow()).isPresent() && notes == null) {
            toggleNotes();
        }
    }

    @Override
    public Region root() {
        return root;
    }

    @Override
    public List<Node> tools() {
        return tools;
    }

    @Override
    public boolean ownsTheKeys() {
        return presenting;
    }

    @Override
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>(List.of(
                Action.of("Next step", this::forward, "Page Down", "Right", "Down", "Space"),
                Action.of("Step back", this::backward, "Page Up", "Left", "Up", "Backspace"),
                Action.of("Play this step again", () -> go(lessonSession.position(), true), "R"),
                Action.of("Pause", () -> lessonSession.togglePause(), "K"),
                Action.of("Present", this::present, "F5", "Shift+F5"),
                Action.of("Leave for the sandbox, and return", this::openInSandbox, "S"),
                Action.of("Speaker's notes", this::toggleNotes, "N")));
        if (presenting) {
            actions.add(Action.of("Blank the screen", () -> blank.setVisible(!blank.isVisible()), "B", "Period"));
            actions.add(Action.of("Stop presenting", () -> setPresenting(false), "Esc"));
        }
        IntStream.range(0, lessonSession.slide().step().choices().size())
                .forEach(index -> actions.add(Action.of(
                        "Choose " + Comparison.letter(index),
                        () -> {
                            lessonSession.predict(index);
                            shell.wake();
                        },
                        presenting
                                ? new String[] {String.valueOf(index + 1)}
                                : new String[] {String.valueOf(index + 1), Comparison.letter(index)})));
        return actions;
    }

    @Override
    public boolean tick(long wallClock) {
        boolean preparing = lessonSession.isPreparing();
        lessonSession.receivePage().ifPresent(visual::show);
        if (preparing && notes != null) {
            notes.refresh(lessonSession);
        }
        boolean moving = visual.tick(wallClock);
        boolean checking = findings.tick(presenting);
        panel.refresh(lessonSession, presenting);
        if (lessonSession.isTimeToLeave()) {
            // Leaving changes the screen, which must not happen in the middle of a frame.
            Platform.runLater(this::leave);
        }
        return moving || checking || !isSettled();
    }

    @Override
    public boolean isSettled() {
        return !lessonSession.isPreparing()
                && lessonSession.session().playback().isSettled()
                && !lessonSession.isJudging();
    }

    @Override
    public void shown() {
        shell.setPresenting(presenting);
    }

    @Override
    public void hidden() {
        if (!lessonSession.hasPlayed()) {
            lessonSession.session().player().pause();
        }
    }

    @Override
    public void close() {
        setPresenting(false);
        closeListener.accept(lessonSession);
        lessonSession.close();
        findings.stop();
        if (watch != null) {
            watch.close();
        }
    }

    private void forward() {
        if (blank.isVisible()) {
            blank.setVisible(false);
            return;
        }
        switch (lessonSession.nextAction(presenting)) {
            case PREDICT -> shell.tell(LessonSession.PREDICT_FIRST);
            case SKIP -> lessonSession.finishPlaying();
            case NEXT -> go(lessonSession.position() + 1, true);
            case LEAVE -> lessonSession.finish(presenting);
        }
        if (lessonSession.isTimeToLeave()) {
            leave();
        }
    }

    private void leave() {
        OptionalInt unmet = lessonSession.unmetExercise();
        if (unmet.isEmpty()) {
            afterLastStep.run();
            return;
        }
        Dialogs dialogs = shell.dialogs();
        dialogs.open(
                LessonSession.EXERCISE_UNMET,
                Nodes.text(lessonSession.whyUnfinished(unmet.getAsInt())),
                dialogs.choice(LessonSession.FINISH_ANYWAY, afterLastStep),
                dialogs.choice(LessonSession.KEEP_TRYING, () -> go(unmet.getAsInt(), false), "primary"));
    }

    private void backward() {
        if (blank.isVisible()) {
            blank.setVisible(false);
        } else if (lessonSession.position() > 0) {
            go(lessonSession.position() - 1, false);
        }
    }

    private void go(int position, boolean play) {

        lessonSession.goTo(position, play);
        visual.enter(lessonSession.slide());
        shell.wake();
    }

    private void openInSandbox() {
        Session copy = new Session(lessonSession.session().scenario(), shell.background());
        copy.playback().seek(lessonSession.session().frame().now());
        // While presenting, the copy is a scratch one, so that one key returns with no question about saving.
        shell.push(new SandboxScreen(copy, shell, Action.of("Back to the lesson", shell::back, "S"))
                .asScratch(presenting));
        if (presenting) {
            shell.tell("Press S to return to the lecture.");
        }
    }

    private void setPresenting(boolean on) {
        began = on && !presenting ? System.nanoTime() : began;
        presenting = on;
        blank.setVisible(false);
        Nodes.state(root, "presenting", on);
        shell.setPresenting(on);
        visual.updateNarration(lessonSession.slide());
        lessonSession.session().announce();
        if (!on && notes != null) {
            notes.close();
            notes = null;
        }
    }

    private void toggleNotes() {
        if (notes != null && notes.isOpen()) {
            notes.close();
            notes = null;
        } else {
            notes = new NotesWindow(root.getScene(), began);
            notes.refresh(lessonSession);
        }
    }

    /** If the new version has a mistake, the last good version stays. An audience is not shown the mistake. */
    private void reload(Folder folder) {
        shell.attempt(() -> {
            int position = lessonSession.position();
            try {
                Lesson lesson = LessonReader.read(folder);
                lessonSession = lessonSession.reopened(Lecture.of(lesson));
                findings.check(lesson);
                go(position, false);
            } catch (BadInputException bad) {
                findings.showUnreadable(String.valueOf(bad.getMessage()));
                if (!presenting) {
                    throw bad;
                }
            }
        });
    }

    /** Fills the menu of what an instructor can do with the open lesson or lecture. */
    private void fillMenu() {
        List<MenuItem> items = more.getItems();
        items.add(Nodes.item("Glossary", shell::browseGlossary));
        items.add(Sharing.lecture(shell, () -> lessonSession.lecture()));
        items.add(Nodes.item("Save a handout…", () -> saveHandout(false)));
        items.add(Nodes.item("Save a handout with answers…", () -> saveHandout(true)));
        if (lessonSession.lecture().isSingleLesson()) {
            items.add(Nodes.item(
                    "Hand in this lesson…",
                    () -> HandInDialog.open(List.of(lessonSession.slide().lesson()), shell)));
            items.add(Nodes.item(
                    "Copy to a folder, to edit…",
                    () -> copyToEdit(lessonSession.slide().lesson())));
        }
    }

    private void saveHandout(boolean answers) {
        Lecture lecture = lessonSession.lecture();
        shell.files().toSave(FilePicker.Kind.of("html"), lecture.title()).ifPresent(file -> {
            shell.tell("Writing the handout…");
            Runner runner = Runner.unstoppable(shell.background());
            Exports.write(shell, file, () -> TextFiles.write(file, Handout.html(lecture, answers, runner)));
        });
    }

    private void copyToEdit(Lesson lesson) {
        shell.files()
                .folder()
                .ifPresent(parent -> shell.attempt(() -> {
                    Folder copy = DiskFolder.of(lesson.folder()).copyInto(parent, file -> true);
                    shell.back();
                    shell.push(new PlayerScreen(Lecture.of(LessonReader.read(copy)), 0, true, shell));
                    shell.tell("This is your copy. Edit " + copy.describe(Lesson.FILE)
                            + ", and it reloads here when you save.");
                }));
    }
}
