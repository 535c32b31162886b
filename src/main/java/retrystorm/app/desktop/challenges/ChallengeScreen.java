package retrystorm.app.desktop.challenges;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.controls.Knob;
import retrystorm.app.desktop.controls.ParameterKnob;
import retrystorm.app.desktop.lessons.HandInDialog;
import retrystorm.app.desktop.lessons.ProseView;
import retrystorm.app.desktop.lessons.SavedFields;
import retrystorm.app.desktop.program.PolicyPanel;
import retrystorm.app.desktop.runview.RunView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.FileWatch;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Sharing;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.whatif.WaterfallScreen;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Session;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.ChallengeText;
import retrystorm.app.study.GoalText;
import retrystorm.app.study.HandInForm;
import retrystorm.app.study.StudentId;
import retrystorm.experiment.trace.OperationPicker;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.RecentFiles;
import retrystorm.files.program.PolicyCommand;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Prose;

/** One challenge: its goals above the stage, and its story and controls beside it. */
public final class ChallengeScreen extends FxmlController implements Screen, ChallengeSession.Display {
    private final Challenge challenge;
    private final Shell shell;
    private final ChallengeSession challengeSession;
    private final RunView runView;

    private final List<GoalTile> tiles;
    private final SavedFields fields = new SavedFields();
    private final ProblemSetPanel measuring;

    private final PolicyPanel program;
    private @Nullable FileWatch watch;

    private @Nullable Challenge revised;

    @FXML
    private VBox main;

    @FXML
    private Pane goals;

    @FXML
    private Pane incidents;

    @FXML
    private Label title;

    @FXML
    private Pane story;

    @FXML
    private Button hint;

    @FXML
    private Pane questions;

    @FXML
    private Pane controls;

    @FXML
    private Label howItIsMarked;

    @FXML
    private Label status;

    @FXML
    private Label why;

    @FXML
    private Label credit;

    @FXML
    private Button next;

    @FXML
    private Button handInButton;

    @FXML
    private Pane panel;

    @FXML
    private Pane body;

    public ChallengeScreen(Challenge given, Shell shell) {
        super("challenge");
        challenge = StudentId.variantOf(given, shell.store());
        this.shell = shell;
        challengeSession = new ChallengeSession(challenge, shell.store(), shell.background());
        Session session = challengeSession.session();

        runView = new RunView(session, shell);
        runView.stage().setMouseTransparent(!challenge.isLab());
        runView.banner().guide(false);
        VBox.setVgrow(runView.root(), Priority.ALWAYS);
        main.getChildren().add(runView.root());
        title.setText(challenge.title());
        howItIsMarked.setText(
                ChallengeText.howItIsMarked(challenge) + (challenge.isLab() ? "" : " Your work is saved as you go."));
        challenge
                .questions()
                .values()
                .forEach(question ->
                        questions.getChildren().add(Nodes.text("When you hand in, you will be asked: " + question)));
        Nodes.show(questions, !challenge.questions().isEmpty());
        Nodes.show(hint, false);

        program = new PolicyPanel(session, shell, challenge);
        if (challenge.isLab()) {
            panel.getChildren().add(1, program.root());
            runView.alsoRefresh(program::refresh);
            runView.stage()
                    .onOperationClicked(number ->
                            shell.push(new WaterfallScreen(session.frame().scenario(), shell).follow(number)));
            Nodes.show(handInButton, false);
        }
        tiles = challenge.targets().stream()
                .map(target -> new GoalTile(this::explain))
                .toList();
        showMiss(null);
        tiles.forEach(tile -> goals.getChildren().add(tile.root()));
        challenge.incidents().forEach(this::addIncident);
        List<Knob> knobs = challenge.allowances().stream()
                .<Knob>map(allowance -> new ParameterKnob<>(
                        allowance.address(), allowance.sliderScale(), allowance.words(), session, shell))
                .toList();
        knobs.forEach(knob -> controls.getChildren().add(knob.root()));
        runView.alsoRefresh(() -> {
            ControlValues values = session.values();
            knobs.forEach(knob -> knob.refresh(values));
        });
        measuring = new ProblemSetPanel(challenge, challengeSession, fields, shell);
        showGrades();
        if (challenge.isProblemSet()) {
            addParts();
        }
        catchUpOnFocus();
        if (!challenge.folder().isBuiltIn()) {
            Runnable reread = () -> {
                revised = ChallengeReader.read(challenge.folder());
                shell.wake();
            };
            // A lab's folder also holds the student's program, and whatever that writes.
            Predicate<String> own = name -> name.matches(challenge.isLab() ? "(?i)[^.].*\\.(md|ya?ml)" : "[^.].*");
            watch = new FileWatch(DiskFolder.of(challenge.folder()).path(), own, () -> shell.attempt(reread));
            RecentFiles.add(shell.store(), challenge);
        }
        session.player().play();
    }

    /** Starts a lab with a program that the user has chosen. */
    public ChallengeScreen using(@Nullable PolicyCommand command) {
        if (command != null && command.places().equals(challenge.policyPlaces())) {
            program.use(command);
        }
        return this;
    }

    /** Adds a button for the next challenge, which shows once this one is solved. */
    ChallengeScreen followedBy(Runnable open) {
        next.setOnAction(event -> {
            shell.back();
            open.run();
        });
        return this;
    }

    @Override
    public List<Node> tools() {
        if (challenge.isLab()) {
            return List.of(Nodes.button("Glossary", shell::browseGlossary, "quiet"));
        }
        MenuButton more = new MenuButton("More");
        more.setId("challenge-menu");
        Runnable open = () -> shell.files().toOpen(HandInDialog.FILES).ifPresent(this::offerToLoad);
        Function<Path, DiskFolder> copy = parent -> Material.copyForStudents(
                challenge, parent.resolve(challenge.folder().name()));
        Runnable share = () -> Sharing.copy(shell, copy, " It has no solution, comments or notes in it.");
        Runnable mark = () -> shell.push(new MarkingScreen(List.of(new MarkingScreen.Work(challenge)), shell));
        more.getItems()
                .addAll(
                        Nodes.item("Open a hand-in…", () -> shell.attempt(open)),
                        Nodes.item("Copy to a folder, for students…", share),
                        Sharing.challenge(shell, challenge),
                        Nodes.item("Mark a class…", mark),
                        Nodes.item("Glossary", shell::browseGlossary));
        return List.of(
                Nodes.button("Undo", challengeSession.session()::undo, "quiet"),
                Nodes.button("Reset", challengeSession::reset, "quiet"),
                more);
    }

    @Override
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>(runView.actions());
        if (challenge.isLab()) {
            actions.add(Action.of(
                    "Follow one operation",
                    () -> shell.push(
                            new WaterfallScreen(challengeSession.session().simulated(), shell)
                                    .follow(OperationPicker.TYPICAL)),
                    "F"));
            return actions;
        }
        actions.add(Action.of("Undo", challengeSession.session()::undo, "Shortcut+Z"));
        actions.add(Action.of("Hand in", this::handIn, "Shortcut+S"));
        return actions;
    }

    @Override
    public boolean tick(long wallClock) {
        // An open form still writes to this session, so a revised challenge is loaded only after it closes.
        if (revised != null && !shell.dialogs().isOpen()) {
            PolicyCommand inUse = program.command().orElse(null);
            shell.back();
            shell.push(new ChallengeScreen(revised, shell).using(inUse));
            return true;
        }
        challengeSession.update(this);
        return runView.tick(wallClock) || !isSettled() || revised != null;
    }

    @Override
    public boolean isSettled() {
        return challengeSession.isSettled()
                && challengeSession.session().playback().isSettled();
    }

    @Override
    public void hidden() {
        challengeSession.session().player().pause();
    }

    @Override
    public void close() {
        challengeSession.close();
        program.close();
        if (watch != null) {
            watch.close();
        }
    }

    /** Another window may have changed the work while this one did not have the focus. */
    private void catchUpOnFocus() {
        root.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::focusedProperty)
                .addListener((property, was, focused) -> {
                    if (Boolean.TRUE.equals(focused)) {
                        challengeSession.work();
                        fields.refresh();
                    }
                });
    }

    /** Adds a problem set's ID and its two parts, of which the screen shows one at a time. */
    private void addParts() {
        Runnable reopen = () -> {
            revised = challenge;
            shell.wake();
        };
        body.getChildren().add(0, ProblemSetPanel.idForm(challenge, shell, reopen));
        if (challengeSession.experiments().isOffered()) {
            body.getChildren().addAll(body.getChildren().indexOf(controls), measuring.nodes());
        }
        handInButton.setDisable(StudentId.isMissing(challenge));
        main.getChildren().add(0, measuring.caption());
        Runnable refresh = () -> measuring.showPart(List.of(goals, incidents, controls, howItIsMarked));
        refresh.run();
        runView.alsoRefresh(refresh);
    }

    @Override
    public void showExperiments() {
        measuring.refresh();
    }

    private void addIncident(String name, Scenario scenario) {
        ToggleButton button = new ToggleButton(scenario.name());
        button.setMnemonicParsing(false);
        button.setOnAction(event -> {
            runView.chart(Plot.LOAD, null, UnaryOperator.identity());
            challengeSession.play(name);
        });
        runView.alsoRefresh(() -> button.setSelected(name.equals(challengeSession.incident())));
        incidents.getChildren().add(button);
    }

    /** A missed goal's own figure takes the place of the run's sentence, which may be about something else. */
    @Override
    public void showMiss(@Nullable MissedGoal miss) {
        Nodes.showText(why, miss == null ? "" : miss.sentence());
        Nodes.show(runView.banner().root(), miss == null);
        // A low window has no room for both the sentence and the loop.
        if (miss == null) {
            runView.hideLoop();
        } else {
            runView.showLoop();
            runView.chart(miss.plot(), miss.subject(), miss::decorate);
        }
    }

    @Override
    public void showGrades() {
        List<GoalText> results = challengeSession.goals();
        for (int i = 0; i < tiles.size(); i++) {
            tiles.get(i).show(results.get(i));
        }
        status.setText(challengeSession.status());
        Nodes.showText(credit, challengeSession.worth());
        Nodes.show(next, next.getOnAction() != null && results.stream().allMatch(GoalText::isMet));
        fields.refresh();
    }

    private void explain(Grades.Result missed) {
        challengeSession.findMiss(missed);
        shell.wake();
    }

    @Override
    public void addText(Prose text, boolean isHint, String hintOffer) {
        ProseView view = new ProseView();
        view.show(text);
        story.getChildren().add(isHint ? Nodes.styled(view, "meaning") : view);
        hint.setText(hintOffer);
        Nodes.show(hint, !hintOffer.isEmpty());
    }

    private void offerToLoad(Path file) {
        HandIn handIn = Material.handIn(file, challenge);
        Dialogs dialogs = shell.dialogs();
        dialogs.open(
                "Open this hand-in?",
                Nodes.text("The work of " + handIn.student()
                        + " will replace the settings and answers that are here now."
                        + (challenge.isProblemSet()
                                ? " To see the system that it was made for, enter its student ID too."
                                : "")),
                dialogs.choice("Cancel", () -> {}),
                dialogs.choice("Replace", () -> challengeSession.load(handIn), "primary"));
    }

    @FXML
    private void showHint() {
        challengeSession.openHint(this);
    }

    @FXML
    private void handIn() {
        HandInDialog.open(HandInForm.of(challenge, challengeSession, true), fields, shell);
    }
}
