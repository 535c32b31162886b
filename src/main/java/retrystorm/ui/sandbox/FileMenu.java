package retrystorm.ui.sandbox;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.format.Examples;
import retrystorm.format.ScenarioFiles;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Scenario;
import retrystorm.session.Session;
import retrystorm.ui.shell.Action;
import retrystorm.ui.shell.FilePicker;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Sheets;
import retrystorm.ui.shell.Shell;

/** The menu of examples, with Open and Save. */
final class FileMenu {
    private final Session session;
    private final Shell shell;
    private final MenuButton button = Nodes.styled(new MenuButton(), "scenario-menu");
    private final Action open;
    private final Action save;

    FileMenu(Session session, Shell shell) {
        this.session = session;
        this.shell = shell;
        open = Action.of(
                "Open…", () -> shell.files().toOpen(FilePicker.Kind.SCENARIO).ifPresent(this::open), "Shortcut+O");
        save = Action.of("Save…", this::save, "Shortcut+S");
        button.setId("scenarios");
        button.setMnemonicParsing(false);
        button.setAccessibleText("Scenario: examples, open and save");
        button.getItems().addAll(open.toItem(), save.toItem(), new SeparatorMenuItem());
        for (String name : Examples.NAMES) {
            Scenario example = Examples.load(name);
            button.getItems().add(Nodes.item(example.name(), () -> unlessWorkIsLost(() -> play(example, null))));
        }
    }

    Node root() {
        return button;
    }

    List<Action> actions() {
        return List.of(open, save, Action.of("Examples", button::show, "E"));
    }

    void refresh() {
        button.setText(StringUtils.normalizeSpace(session.scenario().name()));
    }

    /** A file with a mistake leaves the open scenario as it is. */
    void open(Path file) {
        try {
            Scenario scenario = ScenarioFiles.open(file);
            unlessWorkIsLost(() -> play(scenario, file));
        } catch (BadInputException bad) {
            shell.complain("The file was not opened.\n" + bad.getMessage());
        }
    }

    /** Goes ahead at once if there are no unsaved changes, and otherwise asks. */
    void unlessWorkIsLost(Runnable goAhead) {
        if (!session.document().isUnsaved()) {
            goAhead.run();
            return;
        }
        Sheets sheets = shell.sheets();
        sheets.open(
                "Save your changes?",
                Nodes.text("You have changed “" + session.scenario().name() + "” since it was opened or saved."),
                sheets.choice("Cancel", () -> {}),
                sheets.choice("Save…", () -> {
                    save();
                    if (!session.document().isUnsaved()) {
                        goAhead.run();
                    }
                }),
                sheets.choice("Don't save", goAhead, "primary"));
    }

    private void play(Scenario scenario, @Nullable Path file) {
        session.open(scenario, file);
        session.player().play();
    }

    private void save() {
        Scenario scenario = session.scenario();
        shell.files().toSave(FilePicker.Kind.SCENARIO, scenario.name()).ifPresent(file -> {
            if (shell.attempt(() -> ScenarioFiles.save(scenario, file))) {
                session.document().markSaved(file);
                shell.tell("Saved as " + file + ".");
            }
        });
    }
}
