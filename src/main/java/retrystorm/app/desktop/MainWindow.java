package retrystorm.app.desktop;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import retrystorm.app.desktop.canvas.Fonts;
import retrystorm.app.desktop.challenges.ChallengesScreen;
import retrystorm.app.desktop.lessons.CourseScreen;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.app.desktop.postmortems.GlossaryDialog;
import retrystorm.app.desktop.postmortems.PostMortemsScreen;
import retrystorm.app.desktop.postmortems.RoomScreen;
import retrystorm.app.desktop.sandbox.SandboxScreen;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Appearance;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Keyboard;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.shell.SystemMenus;
import retrystorm.app.desktop.whatif.CompareScreen;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.Proof;
import retrystorm.experiment.jobs.Background;
import retrystorm.files.disk.DiskStore;
import retrystorm.param.BadInputException;
import retrystorm.teaching.lesson.Lecture;

/** The window's content: the top bar, the screen beneath it, and the animation timer that drives that screen. */
public final class MainWindow implements Shell {
    public static final String TITLE = "Retry Storm";

    static final String SANDBOX = "Sandbox";
    static final String LESSONS = "Lessons";
    static final String POST_MORTEMS = "Post-mortems";
    static final String CHALLENGES = "Challenges";

    /** In a window narrower than this, the app's name is hidden, so that the top bar fits on one row. */
    private static final double MIN_WIDTH_FOR_NAME = 1200;

    private final Notice notice = new Notice();
    private final Appearance appearance;
    private final FilePicker files;
    private final Scene scene;
    private final Dialogs dialogs;
    private final ViewMenu view;
    private final DiskStore store;
    private final Background background;
    private final Navigator navigator;
    private final SandboxScreen sandbox;
    private final AnimationTimer timer = new AnimationTimer() {
        @Override
        public void handle(long now) {
            // The flag is cleared first, so that a call of wake() during the tick is not lost.
            awake = false;
            if (!tick(now) && !awake) {
                stop();
            }
        }
    };
    private boolean awake;
    private boolean timerStopped;

    @FXML
    private Node content;

    @FXML
    private Node topBar;

    @FXML
    private Pane tabs;

    @FXML
    private Button back;

    @FXML
    private Pane tools;

    @FXML
    private MenuButton viewMenu;

    @FXML
    private Button help;

    @FXML
    private Node brand;

    @FXML
    private Pane layers;

    @FXML
    private ScrollPane body;

    public MainWindow(
            Session session, Appearance appearance, FilePicker files, DiskStore store, double width, double height) {
        this.store = store;
        background = session.background();
        this.appearance = appearance;
        this.files = files;
        Fonts.install();
        StackPane root = Fxml.load("window", this, StackPane.class);
        dialogs = new Dialogs(content);
        root.getChildren().add(dialogs.root());
        Nodes.hideUntilNeeded(dialogs.root());
        scene = new Scene(root, width, height);
        view = new ViewMenu(viewMenu, appearance);
        // A scroll pane caches its content as a picture, and would redraw all of it whenever a dot moved.
        body.skinProperty()
                .addListener(
                        (property, was, is) -> body.getChildrenUnmodifiable().forEach(part -> part.setCache(false)));
        layers.getChildren().add(notice.root());
        Nodes.hideUntilNeeded(notice.root());
        fit();
        appearance.onChange(this::restyle);
        restyle();
        scene.widthProperty().addListener((property, was, is) -> fit());
        scene.heightProperty().addListener((property, was, is) -> fit());
        scene.addEventHandler(BROWSE_GLOSSARY, event -> browseGlossary());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        scene.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (event.getCharacter().equals("?")
                    && !dialogs.isOpen()
                    && !(scene.getFocusOwner() instanceof TextInputControl)) {
                showKeys();
            }
        });
        Map<String, Supplier<Screen>> screens = new LinkedHashMap<>();
        sandbox = new SandboxScreen(session, this);
        screens.put(SANDBOX, () -> sandbox);
        screens.put(LESSONS, () -> new CourseScreen(this));
        screens.put(POST_MORTEMS, () -> new PostMortemsScreen(session, this));
        screens.put(CHALLENGES, () -> new ChallengesScreen(this));
        navigator = new Navigator(screens, tabs, this::showScreen);
        navigator.choose(SANDBOX);
        new DroppedFileOpener(this).acceptDropsOn(scene);
    }

    public Scene scene() {
        return scene;
    }

    public Screen screen() {
        return navigator.screen();
    }

    /** Asks about the unsaved changes of every open screen before going ahead. */
    void unlessWorkIsLost(Runnable goAhead) {
        navigator.unlessWorkIsLost(goAhead);
    }

    MenuBar addSystemMenus() {
        MenuBar bar = SystemMenus.of(tools.getChildren());
        layers.getChildren().add(bar);
        return bar;
    }

    /** Shows the sandbox, and then acts on it. */
    void inSandbox(Consumer<SandboxScreen> action) {
        showInTab(SANDBOX, () -> action.accept(sandbox));
    }

    /** Goes back to a tab's first screen, and then runs the action. */
    void showInTab(String tab, Runnable show) {
        navigator.choose(tab);
        navigator.backToTheFirst(show);
    }

    @Override
    public void showLecture(Lecture lecture, int step, boolean play) {
        navigator.choose(LESSONS);
        push(new PlayerScreen(lecture, step, play, this));
    }

    @Override
    public void showPostMortem() {
        navigator.choose(POST_MORTEMS);
        if (!(screen() instanceof RoomScreen room && room.isIncident())) {
            navigator.backToTheFirst(() -> push(new RoomScreen(this)));
        }
    }

    void showTab(String name) {
        navigator.choose(name);
    }

    /** Returns whether another tick is needed. */
    public boolean tick(long wallClock) {
        store.takeProblem().ifPresent(this::complain);
        boolean animating = dialogs.tick(wallClock);
        return screen().tick(wallClock) || animating;
    }

    /** Stops the timer for good, so that the window changes only when {@link #tick} is called. */
    public void stopPulse() {
        timerStopped = true;
        timer.stop();
    }

    public void close() {
        stopPulse();
        notice.dismiss();
        navigator.all().forEach(Screen::close);
    }

    @Override
    public void browseGlossary() {
        GlossaryDialog.open(this);
    }

    @Override
    public Appearance appearance() {
        return appearance;
    }

    @Override
    public Dialogs dialogs() {
        return dialogs;
    }

    @Override
    public FilePicker files() {
        return files;
    }

    @Override
    public void wake() {
        // Screens that are closing, and events already queued, may still call this.
        if (!timerStopped) {
            awake = true;
            timer.start();
        }
    }

    @Override
    public void tell(String sentence) {
        notice.tell(sentence);
    }

    @Override
    public void complain(String sentences) {
        notice.complain(sentences);
    }

    @Override
    public boolean attempt(Runnable action) {
        notice.dismiss();
        try {
            action.run();
            return true;
        } catch (BadInputException bad) {
            complain(bad.getMessage());
            return false;
        }
    }

    @Override
    public void push(Screen screen) {
        navigator.push(screen);
    }

    @Override
    public Background background() {
        return background;
    }

    @Override
    public DiskStore store() {
        return store;
    }

    @Override
    public void setPresenting(boolean on) {
        Nodes.show(topBar, !on);
        appearance.setPresenting(on);
        if (scene.getWindow() instanceof Stage stage) {
            // Esc must reach the screen, because a presenter's remote sends it to stop presenting.
            stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
            stage.setFullScreen(on);
        }
        wake();
    }

    @Override
    public void compare(Proof proof) {
        push(new CompareScreen(proof, this));
    }

    @FXML
    @Override
    public void back() {
        navigator.back();
    }

    private void showScreen() {
        body.setContent(screen().root());
        body.setVvalue(0);
        tools.getChildren().setAll(screen().tools());
        tools.getChildren().add(0, back);
        tools.getChildren().addAll(viewMenu, help);
        Nodes.show(back, navigator.depth() > 1);
        Nodes.show(topBar, true);
        notice.dismiss();
        screen().shown();
        screen().root().requestFocus();
        wake();
    }

    private void fit() {
        appearance.fitTo(scene.getWidth(), scene.getHeight());
        Nodes.show(brand, scene.getWidth() >= MIN_WIDTH_FOR_NAME * appearance.zoom());
    }

    private void restyle() {
        fit();
        scene.getStylesheets().setAll(appearance.stylesheet());
        Nodes.relayout(scene.getRoot());
    }

    private List<Action> actions() {
        Action quit = Action.of(
                "Quit",
                () -> scene.getWindow().fireEvent(new WindowEvent(scene.getWindow(), WindowEvent.WINDOW_CLOSE_REQUEST)),
                "Shortcut+Q");
        return Stream.of(screen().actions(), navigator.actions(), view.actions(), List.of(quit))
                .flatMap(List::stream)
                .toList();
    }

    private void keyPressed(KeyEvent event) {
        if (dialogs.isOpen()) {
            if (event.getCode() == KeyCode.ESCAPE
                    && !(scene.getFocusOwner() instanceof ComboBoxBase<?> box && box.isShowing())) {
                dialogs.close();
            }
            return;
        }
        Node focused = scene.getFocusOwner();
        boolean ignoreFocus = screen().ownsTheKeys() && !Keyboard.isTyping(event, focused);
        Optional<Action> action = Keyboard.actionFor(event, ignoreFocus ? null : focused, actions());
        if (action.isPresent()) {
            event.consume();
            attempt(action.get().run());
        } else if (event.getCode() == KeyCode.F1) {
            showKeys();
        } else if (event.getCode() == KeyCode.ESCAPE) {
            escape();
        }
    }

    private void escape() {
        if (notice.root().isVisible()) {
            notice.dismiss();
        } else if (scene.getFocusOwner() instanceof TextInputControl || navigator.depth() == 1) {
            screen().root().requestFocus();
        } else {
            back();
        }
    }

    @FXML
    private void showKeys() {
        dialogs.tell("Keyboard shortcuts", Keyboard.help(actions()));
    }
}
