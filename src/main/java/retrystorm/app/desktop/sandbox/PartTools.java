package retrystorm.app.desktop.sandbox;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Editor;
import retrystorm.app.editing.Session;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.Reordering;
import retrystorm.scenario.edit.Wiring;

/** The row of buttons that edit the selected box or link, and their shortcuts. */
final class PartTools extends FxmlController {
    /** A button for some kinds of part, with its action. */
    private record Tool(ButtonBase button, Set<Scope> scopes, Action action) {}

    private static final Set<Scope> BOXES = EnumSet.of(Scope.CLIENTS, Scope.SERVICES, Scope.QUEUES);
    private static final Set<Scope> SERVICES = EnumSet.of(Scope.SERVICES);
    private static final Set<Scope> LINKS = EnumSet.of(Scope.CALLS);
    private static final Set<Scope> ALL = EnumSet.allOf(Scope.class);

    private final Session session;
    private final Editor editor;
    private final Shell shell;
    private final NameField name;
    private final List<Tool> tools = new ArrayList<>();
    private Scenario shown;
    private @Nullable Owner shownPart;

    @FXML
    private Label subject;

    @FXML
    private Label hint;

    @FXML
    private Button rename;

    @FXML
    private Button duplicate;

    @FXML
    private MenuButton call;

    @FXML
    private Node replicaRow;

    @FXML
    private Label replicas;

    @FXML
    private Button fewerReplicas;

    @FXML
    private Button moreReplicas;

    @FXML
    private CheckBox cache;

    @FXML
    private CheckBox parallel;

    @FXML
    private CheckBox failover;

    @FXML
    private CheckBox handshakes;

    @FXML
    private Button insert;

    @FXML
    private Button earlier;

    @FXML
    private Button later;

    @FXML
    private Button delete;

    PartTools(Session session, Editor editor, Shell shell, NameField name) {
        super("part-tools");
        this.session = session;
        this.editor = editor;
        this.shell = shell;
        this.name = name;
        shown = session.drawing();

        tool(rename, BOXES, "Rename the box", name::open, "F2", "Enter");
        tool(duplicate, BOXES, "Duplicate the box, with its calls", thenRename(editor::duplicate), "Shortcut+D");
        tool(call, BOXES, "Make the box call a service", part -> showCallMenu(), "T");
        tool(moreReplicas, SERVICES, "One more replica", part -> editor.changeReplicas(part, 1), "Shift+R");
        tool(fewerReplicas, SERVICES, "One replica fewer", part -> editor.changeReplicas(part, -1), "Shift+F");
        tool(cache, LINKS, "Put a cache on the call, or take it off", editor::toggleCache, "H");
        tool(parallel, LINKS, "Make the call together with its neighbour, or in turn", editor::toggleParallel, "J");
        tool(
                failover,
                LINKS,
                "Make the call only if the one before it fails, or always",
                editor::toggleFailover,
                "Shift+J");
        tool(handshakes, LINKS, "Make new connections costly, or free", editor::toggleHandshakes, "Shift+H");
        tool(insert, LINKS, "Put a new service into the call", thenRename(editor::insertServiceOn), "I");
        tool(earlier, ALL, "Move it up, to be called earlier", part -> editor.move(part, -1), "Comma");
        tool(later, ALL, "Move it down, to be called later", part -> editor.move(part, 1), "Period");
        tool(delete, ALL, "Delete the box or link", editor::delete, "Delete", "Backspace");
    }

    List<Action> actions() {
        return tools.stream().map(Tool::action).toList();
    }

    void refresh() {
        Owner part = session.selectedInDrawing();
        // Live changes are included, because the next edit turns them into starting values.
        Scenario now = Edits.replayed(session.drawing());
        boolean changed = !now.isSameAs(shown) || !Objects.equals(part, shownPart);
        shown = now;
        shownPart = part;
        Nodes.show(hint, part == null && !now.owners().isEmpty());
        Nodes.showText(subject, part == null ? "" : part.label());
        Nodes.show(replicaRow, part != null && part.scope() == Scope.SERVICES);
        for (Tool tool : tools) {
            boolean offered = part != null && tool.scopes().contains(part.scope());
            Nodes.show(tool.button(), offered);
            tool.button().setDisable(!offered);
        }
        if (part != null) {
            moreReplicas.setDisable(part.scope() != Scope.SERVICES || replicasOf(part) >= Limits.REPLICAS);
            fewerReplicas.setDisable(part.scope() != Scope.SERVICES || replicasOf(part) <= 1);
            parallel.setDisable(
                    part.scope() != Scope.CALLS || Wiring.parallelOf(now, part).isEmpty());
            failover.setDisable(part.scope() != Scope.CALLS
                    || Reordering.neighbour(now, part, -1).isEmpty());
            failover.setSelected(now.settings(part).get(ConnectionParameters.FAILOVER));
            handshakes.setDisable(part.scope() != Scope.CALLS || part.callsQueue());
            handshakes.setSelected(ConnectionParameters.areCostly(now.settings(part)));
            earlier.setDisable(Reordering.neighbour(now, part, -1).isEmpty());
            later.setDisable(Reordering.neighbour(now, part, 1).isEmpty());
            replicas.setText(replicasOf(part) + (replicasOf(part) == 1 ? " replica" : " replicas"));
            cache.setSelected(CacheParameters.isCached(now.settings(part)));
            parallel.setSelected(part.scope() == Scope.CALLS && Editor.isParallel(now, part));
            if (changed && part.scope() != Scope.CALLS) {
                listCallees(part);
            }
        }
    }

    /** A call that cannot be made stays in the list, and choosing it shows the reason. */
    private void listCallees(Owner caller) {
        List<MenuItem> items = new ArrayList<>();
        items.add(Nodes.item(
                "A new service",
                () -> shell.attempt(() -> thenRename(editor::addServiceCalledBy).accept(caller))));
        for (Owner service : shown.callees()) {
            if (!service.equals(caller) && !shown.settings().containsKey(Owner.call(caller.name(), service))) {
                items.add(Nodes.item(service.name(), () -> shell.attempt(() -> editor.connect(caller, service))));
            }
        }
        // Once a menu has been opened, JavaFX rebuilds all its rows at each change, and keeps the old ones until it
        // opens again.
        call.getItems().setAll(items);
    }

    private void showCallMenu() {
        call.requestFocus();
        call.show();
    }

    private int replicasOf(Owner service) {
        return shown.settings(service).count(ReplicaParameters.REPLICAS);
    }

    /** Wraps an edit that adds a box, so that the new box's name field opens afterwards. */
    private Consumer<Owner> thenRename(Consumer<Owner> edit) {
        return part -> {
            edit.accept(part);
            Optional.ofNullable(session.selectedInDrawing()).ifPresent(name::open);
        };
    }

    private void tool(ButtonBase button, Set<Scope> scopes, String help, Consumer<Owner> edit, String... keys) {
        Action action = Action.of(
                help,
                () -> {
                    name.finish();
                    Owner part = session.selectedInDrawing();
                    if (part == null || !scopes.contains(part.scope())) {
                        throw new BadInputException("First select "
                                + (scopes.equals(LINKS) ? "a link" : scopes.equals(SERVICES) ? "a service" : "a box")
                                + ": click it, or press N.");
                    }
                    edit.accept(part);
                },
                keys);
        if (!(button instanceof MenuButton)) {
            button.setOnAction(event -> {
                shell.attempt(action.run());
                refresh();
            });
        }
        Nodes.explain(button, help + " (" + action.shownKeys() + ")");
        tools.add(new Tool(button, scopes, action));
    }
}
