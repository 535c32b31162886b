package retrystorm.app.desktop.postmortems;

import java.util.List;
import java.util.function.Supplier;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.app.desktop.lessons.ProseView;
import retrystorm.app.desktop.runview.StageView;
import retrystorm.app.desktop.shell.EqualColumnsPane;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.postmortem.Element;
import retrystorm.app.postmortem.ElementSource;
import retrystorm.app.postmortem.Renderer;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** Shows the room's elements as JavaFX nodes. Each has a style class for its layout, style, size or look. */
final class NodeRenderer extends Renderer<Node> {
    private static final int TILES_IN_A_ROW = 3;

    private final Shell shell;
    private final Pane page;

    NodeRenderer(ElementSource source, Pane page, Shell shell) {
        super(source, page);
        this.shell = shell;
        this.page = page;
    }

    /** Shows a source in a dialog, which closes the source when it is closed itself. */
    static void openDialog(String title, ElementSource source, Pane root, Shell shell) {
        NodeRenderer renderer = new NodeRenderer(source, root, shell);
        shell.dialogs().tell(title, root);
        shell.dialogs().animate(now -> renderer.tick(now, shell.appearance().reducedMotion()), source::close);
        shell.wake();
    }

    @Override
    protected Widget<Node> group(Supplier<Element.Group> group) {
        Element.Layout layout = group.get().layout();
        Pane pane = switch (layout) {
            case COLUMNS -> new EqualColumnsPane();
            case TILES -> new EqualColumnsPane(TILES_IN_A_ROW);
            case STEPS -> new FlowPane();
            case BAR, FOOT, ROW, POINT -> new HBox();
            default -> new VBox();
        };
        pane.setMinHeight(Region.USE_PREF_SIZE);
        Region outer = pane;
        if (layout == Element.Layout.BODY || layout == Element.Layout.SCROLL) {
            ScrollPane scroller = new ScrollPane(Nodes.styled(pane, "room-scrolled"));
            scroller.setFitToWidth(true);
            scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
            VBox.setVgrow(scroller, Priority.ALWAYS);
            outer = scroller;
        }
        Node node = named(layout == Element.Layout.BANNER ? Nodes.styled(outer, "toned") : outer, group.get(), layout);
        HBox.setHgrow(node, layout == Element.Layout.ROW ? Priority.NEVER : Priority.ALWAYS);
        return new Widget<>(node, () -> Nodes.tone(node, group.get().tone()));
    }

    @Override
    protected Widget<Node> text(Supplier<Element.Text> text) {
        TextFlow flow = named(new TextFlow(), text.get(), text.get().style());
        flow.setMinHeight(Region.USE_PREF_SIZE);
        HBox.setHgrow(flow, text.get().style() == Element.Style.MARKER ? Priority.NEVER : Priority.ALWAYS);
        return new Widget<>(flow, onChange(() -> text.get().pieces(), pieces -> {
            flow.getChildren().setAll(pieces.stream().map(this::piece).toList());
            flow.setAccessibleText(Words.join("", pieces, Element.Piece::text));
        }));
    }

    @Override
    protected Widget<Node> field(Supplier<Element.Field> field) {
        Element.Size size = field.get().size();
        TextArea area = new TextArea();
        area.setWrapText(true);
        // A text area takes Tab for text, and moves the focus only on Ctrl+Tab.
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB && !key.isControlDown()) {
                key.consume();
                area.fireEvent(
                        new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, key.isShiftDown(), true, false, false));
            }
        });
        TextInputControl input = named(size.isOneLine() ? new TextField() : area, field.get(), size);
        HBox.setHgrow(input, size == Element.Size.SHORT ? Priority.NEVER : Priority.ALWAYS);
        input.textProperty()
                .addListener(
                        (property, was, is) -> act(() -> field.get().typed().accept(is)));
        input.focusedProperty().addListener(focused -> finishTyping());
        input.addEventHandler(ActionEvent.ACTION, event -> finishTyping());
        return new Widget<>(input, () -> {
            input.setAccessibleText(field.get().name());
            input.setPromptText(field.get().hint());
            Nodes.state(input, "refused", field.get().refused());
            if (!input.getText().equals(field.get().value())) {
                input.setText(field.get().value());
            }
        });
    }

    @Override
    protected Widget<Node> menu(Supplier<Element.Menu> menu) {
        ComboBox<String> box = new ComboBox<>();
        box.setId(menu.get().id());
        box.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(box, Priority.ALWAYS);
        box.getSelectionModel().selectedIndexProperty().addListener((property, was, is) -> {
            if (is.intValue() >= 0) {
                act(() -> menu.get().choose().accept(is.intValue()));
            }
        });
        Runnable fill =
                onChange(() -> menu.get().options(), options -> box.getItems().setAll(options));
        return new Widget<>(box, () -> {
            fill.run();
            box.setAccessibleText(menu.get().name());
            box.getSelectionModel().select(menu.get().chosen());
        });
    }

    @Override
    protected Widget<Node> button(Supplier<Element.Button> button) {
        Element.Look look = button.get().look();
        Button node = named(Nodes.button("", () -> act(button.get().action())), button.get(), look);
        Label label = Nodes.text("", "strong");
        if (look == Element.Look.OPTION) {
            node.setGraphic(label);
            node.setWrapText(true);
            node.setMinSize(0, Region.USE_PREF_SIZE);
            node.setMaxWidth(Double.MAX_VALUE);
        } else if (look == Element.Look.PRIMARY || look == Element.Look.QUIET) {
            Nodes.styled(node, Spelling.fold(look.name()));
        } else if (look == Element.Look.FOLD) {
            node.setGraphic(Nodes.styled(new Region(), "fold-arrow"));
        }
        return new Widget<>(node, () -> {
            Element.Button now = button.get();
            boolean isOption = look == Element.Look.OPTION;
            label.setText(now.label());
            node.setText(isOption ? now.detail() : now.label());
            String name = isOption
                    ? now.label() + ": " + now.detail()
                    : StringUtils.defaultIfEmpty(now.detail(), now.label());
            node.setAccessibleText(name + (now.on() ? (look == Element.Look.FOLD ? ", open" : ", selected") : ""));
            Nodes.state(node, "on", now.on());
        });
    }

    @Override
    protected Widget<Node> picture(Supplier<Element.Picture> picture) {
        FigureView view = new FigureView(shell);
        view.setId(picture.get().id());
        Runnable show = onChange(() -> picture.get().figure(), view::show);
        return new Widget<>(view, () -> {
            show.run();
            view.setPlayhead(picture.get().playhead());
        });
    }

    @Override
    protected Widget<Node> stage(Supplier<Element.Stage> stage) {
        StageView view = new StageView(stage.get().session(), shell.appearance());
        view.setMouseTransparent(true);
        return new Widget<>(view, () -> {
            Runnable draw = stage.get().onlyDotsMoved() ? view::moveDots : view::refresh;
            draw.run();
        });
    }

    @Override
    protected void insert(Node parent, int index, Node child) {
        childrenOf(parent).add(index, child);
    }

    @Override
    protected void remove(Node parent, Node child) {
        childrenOf(parent).remove(child);
    }

    @Override
    protected void focus(Node node) {
        // A scroll pane's content joins the scene, and gets its place, only once it is styled and laid out.
        page.applyCss();
        page.layout();
        node.requestFocus();
        for (Node above = node.getParent(); above != null; above = above.getParent()) {
            if (above instanceof ScrollPane pane
                    && !pane.localToScene(pane.getLayoutBounds()).contains(node.localToScene(node.getLayoutBounds()))) {
                double y =
                        pane.getContent().sceneToLocal(node.localToScene(0, 0)).getY();
                double hidden = pane.getContent().getLayoutBounds().getHeight() - pane.getHeight();
                pane.setVvalue(Math.min(1, y / Math.max(1, hidden)));
            }
        }
    }

    private Node piece(Element.Piece piece) {
        Text words = Nodes.styled(new Text(piece.text()), "words");
        piece.term().ifPresent(term -> ProseView.makeTerm(words, term, () -> explain(term)));
        words.setFocusTraversable(piece.isTabStop());
        return words;
    }

    private static List<Node> childrenOf(Node parent) {
        return ((Pane) (parent instanceof ScrollPane scroller ? scroller.getContent() : parent)).getChildren();
    }

    private static <T extends Node> T named(T node, Element element, Enum<?> kind) {
        node.setId(element.id().isEmpty() ? null : element.id());
        return Nodes.styled(node, "room-" + Spelling.hyphenated(kind.name()));
    }
}
