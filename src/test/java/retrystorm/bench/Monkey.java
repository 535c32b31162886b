package retrystorm.bench;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import retrystorm.app.desktop.Looks;
import retrystorm.app.desktop.MainWindow;
import retrystorm.app.desktop.canvas.PaintedPane;
import retrystorm.app.desktop.sandbox.SandboxScreen;
import retrystorm.engine.Time;
import retrystorm.postmortem.report.PastedReport;

/** Clicks, drags, types, draws, resizes and switches screens at random. Its choices follow from its seed and what is on screen. */
public final class Monkey {
    /** What it types, and the page's monkey too. */
    public static final List<String> TYPED = List.of(
            "",
            "0",
            "3",
            "-1",
            "2.7",
            "25",
            "1e99",
            "500",
            "40/s",
            "100ms",
            "2 min",
            "1 h 5 min",
            "49h",
            "50%",
            "100%",
            "unlimited",
            "never",
            "down",
            "1..5:3",
            "5/s..50/s:4",
            "1, 2",
            "99%: 10%",
            "a.b",
            "db",
            "<b>é🙂",
            "=1+1",
            "{{",
            "14:05",
            "day 2 00:10 UTC",
            "storm",
            PastedReport.EXAMPLE,
            "x".repeat(300));

    /** The button that would start a program. The monkey explores its dialog, but must never run what it types there. */
    static final String RUN_POLICY = "#run-policy";

    private static final int ACTIONS = 100_000;
    private static final int EDITS_IN_A_ROW = 40;
    private static final int STAY = 150;
    private static final long BETWEEN_ACTIONS = 50 * Time.MILLISECOND;
    private static final List<KeyCode> KEYS = Stream.of(KeyCode.values())
            .filter(key -> key.isLetterKey()
                    || key.isDigitKey()
                    || key.isNavigationKey()
                    || List.of(
                                    KeyCode.SPACE,
                                    KeyCode.ENTER,
                                    KeyCode.ESCAPE,
                                    KeyCode.TAB,
                                    KeyCode.F1,
                                    KeyCode.F5,
                                    KeyCode.DELETE,
                                    KeyCode.PERIOD)
                            .contains(key))
            .toList();

    private final MainWindow window;
    private final RandomFiles files;
    private final Random random;
    private final Map<String, Integer> visits = new TreeMap<>();
    private final CRC32 digest = new CRC32();
    private long clock;
    private int editsToGo;
    private int toStay;

    Monkey(MainWindow window, RandomFiles files, long seed) {
        this.files = files;
        this.window = window;
        random = new Random(seed);
    }

    public static void main(String[] args) throws IOException {
        Headless.start(1);
        MonkeyRun run = new MonkeyRun(Long.getLong("seed", 1), Files.createTempDirectory("monkey"));
        run.take(Integer.getInteger("actions", ACTIONS));
        System.out.println(run.report());
        System.exit(run.failures().isEmpty() ? 0 : 1);
    }

    /** Of everything that it has done, and where. */
    String digest() {
        return Long.toHexString(digest.getValue());
    }

    Map<String, Integer> visits() {
        return visits;
    }

    /** For a while, it keeps off the ways out of a screen. If that is the editor, it draws. */
    void stay() {
        toStay = STAY;
        editsToGo = Headless.fx(this::isEditing) ? STAY : 0;
    }

    /** One action, on the FX thread. */
    void act() {
        String screen = window.dialogs().isOpen()
                ? "a dialog"
                : isEditing() ? "the editor" : window.screen().getClass().getSimpleName();
        visits.merge(screen, 1, Integer::sum);
        record(screen);
        toStay--;
        chooseAndAct();
        watch();
    }

    /** Lets the time of one action pass. */
    void watch() {
        clock += BETWEEN_ACTIONS;
        window.tick(clock);
    }

    private boolean isEditing() {
        return window.screen() instanceof SandboxScreen sandbox
                && sandbox.root().lookup("#edit-bar") instanceof Parent bar
                && bar.isVisible();
    }

    private void chooseAndAct() {
        Node run = window.scene().lookup(RUN_POLICY);
        if (run != null) {
            run.setDisable(true);
        }
        int dice = random.nextInt(1000);
        if (editsToGo > 0 && !window.dialogs().isOpen()) {
            editsToGo--;
            edit();
        } else if (dice >= 995 && toStay < 0) {
            // Left to chance, it would seldom stay in the editor long enough to draw anything.
            editsToGo = EDITS_IN_A_ROW;
            press(KeyCode.DIGIT1, true);
        } else if (dice < 4) {
            window.scene().getWindow().setWidth(640 + random.nextInt(800));
            window.scene().getWindow().setHeight(480 + random.nextInt(400));
        } else if (dice < 10 && !window.dialogs().isOpen()) {
            drop(files.any());
        } else if (dice < 200) {
            KeyCode key = pick(KEYS);
            boolean leaves =
                    key == KeyCode.ESCAPE && toStay > 0 && !window.dialogs().isOpen();
            // Every key but the one that quits.
            press(leaves ? KeyCode.TAB : key, random.nextInt(12) == 0 && key != KeyCode.Q);
        } else {
            List<Node> targets = Looks.shown(window.scene().getRoot())
                    .filter(node -> !node.isDisabled()
                            && !node.isMouseTransparent()
                            && !(toStay > 0 && isAlwaysThere(node))
                            && (Looks.isControl(node)
                                    || node instanceof PaintedPane
                                    || node.getStyleClass().contains("term")))
                    .toList();
            // The tabs are always there, and would otherwise get most of the attention.
            Node target = targets.isEmpty() ? window.scene().getRoot() : pick(targets);
            use(isAlwaysThere(target) ? pick(targets) : target);
        }
    }

    private static boolean isAlwaysThere(Node node) {
        return node.getStyleClass().contains("main-tab")
                || "back".equals(node.getId())
                || "viewMenu".equals(node.getId());
    }

    /** JavaFX has no public way to make a drag from outside the app. */
    private void drop(Path file) {
        record("drop " + file.getFileName());
        Dragboard board = DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
        board.setContent(Map.of(DataFormat.FILES, List.of(file.toFile())));
        Node target = window.screen().root();
        Point2D at = anywhereIn(target);
        target.fireEvent(new DragEvent(
                DragEvent.DRAG_DROPPED, board, at.getX(), at.getY(), 0, 0, TransferMode.COPY, null, null, null));
    }

    private void press(KeyCode key, boolean shortcut) {
        record(key + " " + shortcut);
        Objects.requireNonNullElse(
                        window.scene().getFocusOwner(), window.scene().getRoot())
                .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, shortcut, false, false));
    }

    private void edit() {
        Node bar = window.scene().lookup("#edit-bar");
        if (!(bar instanceof Parent tools)) {
            editsToGo = 0;
        } else if (!bar.isVisible()) {
            press(KeyCode.E, true);
        } else {

            Node stage = window.scene().lookup("#stage");
            Node name = window.scene().lookup("#part-name");
            switch (random.nextInt(8)) {
                case 0, 1 -> drag(stage, anywhereIn(stage), anywhereIn(stage));
                case 2, 3 -> {
                    Point2D point = anywhereIn(stage);
                    drag(stage, point, point);
                }
                case 4 -> use(name.isVisible() ? name : stage);
                default ->
                    use(pick(Looks.shown(tools)
                            .filter(node -> Looks.isControl(node) && !node.isDisabled())
                            .toList()));
            }
        }
    }

    private void record(String action) {
        digest.update(action.getBytes(StandardCharsets.UTF_8));
        if (Boolean.getBoolean("trace")) {
            System.out.println(action);
        }
    }

    private void use(Node node) {
        record(node.getClass().getSimpleName() + " " + node.getId());
        if (node instanceof MenuButton menu) {
            choose(menu.getItems());
        } else if (node instanceof ButtonBase button && !button.getStyleClass().contains("marker")) {
            button.fire();
        } else if (node instanceof ComboBox<?> box && !box.getItems().isEmpty()) {
            box.getSelectionModel().select(random.nextInt(box.getItems().size()));
        } else if (node instanceof TextInputControl field) {
            field.requestFocus();
            field.setText(pick(TYPED));
            record(field.getText());
            field.fireEvent(new javafx.event.ActionEvent());
        } else {
            drag(node instanceof Slider ? node.lookup(".thumb") : node);
        }
    }

    private void choose(List<MenuItem> items) {
        MenuItem item = items.isEmpty() ? new MenuItem() : pick(items);
        if (item instanceof Menu inner) {
            choose(inner.getItems());
        } else {
            item.fire();
        }
    }

    private Point2D anywhereIn(Node node) {
        Bounds bounds = node.localToScene(node.getLayoutBounds());
        return new Point2D(
                bounds.getMinX() + random.nextDouble() * bounds.getWidth(),
                bounds.getMinY() + random.nextDouble() * bounds.getHeight());
    }

    private void drag(Node node) {
        Point2D from = anywhereIn(node);
        drag(node, from, from.add(random.nextGaussian() * 60, 0));
    }

    private void drag(Node node, Point2D from, Point2D to) {
        record(from + " " + to);
        Point2D at = from;
        for (var type : List.of(
                MouseEvent.MOUSE_MOVED,
                MouseEvent.MOUSE_PRESSED,
                MouseEvent.MOUSE_DRAGGED,
                MouseEvent.MOUSE_DRAGGED,
                MouseEvent.MOUSE_RELEASED,
                MouseEvent.MOUSE_CLICKED)) {
            if (type == MouseEvent.MOUSE_DRAGGED) {
                at = at.equals(from) ? from.midpoint(to) : to;
            }
            double x = at.getX();
            double y = at.getY();
            node.fireEvent(new MouseEvent(
                    type,
                    x,
                    y,
                    x,
                    y,
                    MouseButton.PRIMARY,
                    1,
                    false,
                    false,
                    false,
                    false,
                    true,
                    false,
                    false,
                    false,
                    false,
                    false,
                    null));
        }
    }

    private <T> T pick(List<T> options) {
        int choice = random.nextInt(options.size());
        record(choice + " of " + options.size());
        return options.get(choice);
    }
}
