package retrystorm.app.desktop.program;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.program.PolicyCommand;
import retrystorm.files.program.Starter;
import retrystorm.files.program.StarterFolder;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;

/** Asks for a program, shows the command that will run it, and starts nothing until the user agrees. */
final class PolicyDialog extends FxmlController {
    private static final FilePicker.Kind PROGRAMS =
            new FilePicker.Kind("Python and Java programs", List.of("py", "java"));

    private final Scenario scenario;
    private final @Nullable Challenge lab;
    private final Shell shell;
    private @Nullable Path directory;

    @FXML
    private MenuButton starters;

    @FXML
    private ComboBox<List<Owner>> places;

    @FXML
    private TextField command;

    @FXML
    private Label folder;

    @FXML
    private Label message;

    PolicyDialog(Scenario scenario, @Nullable Challenge lab, @Nullable PolicyCommand current, Shell shell) {
        super("policy-choice");
        this.scenario = scenario;
        this.lab = lab;
        this.shell = shell;
        Nodes.label(places, PolicyDialog::label);
        if (lab == null) {
            PolicyPlaces.all(scenario).forEach(place -> places.getItems().add(List.of(place)));
        } else {
            places.getItems().add(lab.policyPlaces());
        }
        places.setValue(current != null ? current.places() : places.getItems().get(0));
        for (Starter starter : Starter.values()) {
            starters.getItems()
                    .add(Nodes.item(
                            StringUtils.capitalize(Spelling.fold(starter.name())), () -> writeStarter(starter)));
        }
        Nodes.show(message, false);
        if (current != null) {
            show(current.command(), current.directory());
        } else if (lab != null && !lab.folder().isBuiltIn()) {
            Stream.of(Starter.values())
                    .map(starter -> DiskFolder.of(lab.folder()).path().resolve(starter.file()))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .ifPresent(this::suggest);
        }
    }

    static String describe(List<Owner> places) {
        return Words.list(places.stream().map(Owner::label).toList());
    }

    private static String label(List<Owner> places) {
        String role = places.get(0).scope() == Scope.CALLS ? "a client's retries" : "a server's admission control";
        return describe(places) + (places.size() > 1 ? "" : "  (" + role + ")");
    }

    void open(Consumer<PolicyCommand> use) {
        Dialogs dialogs = shell.dialogs();
        Button run = dialogs.choice("Run it", () -> use.accept(chosen()), "primary");
        run.setId("run-policy");
        dialogs.open("Use your own policy", root, dialogs.choice("Cancel", () -> {}), run);
    }

    private PolicyCommand chosen() {
        if (directory == null) {
            throw new BadInputException("Choose your program's file first, or write a starter.");
        }
        return new PolicyCommand(command.getText(), directory, places.getValue());
    }

    @FXML
    private void chooseFile() {
        shell.files().toOpen(PROGRAMS).ifPresent(this::suggest);
    }

    private void suggest(Path file) {
        show(PolicyCommand.suggest(file), requireNonNull(file.toAbsolutePath().getParent()));
    }

    private void show(String text, Path where) {
        directory = where;
        command.setText(text);
        command.setDisable(false);
        folder.setText("It runs in " + where.toAbsolutePath().normalize()
                + ", with all your own rights, and again whenever the file is saved.");
        Nodes.show(message, false);
    }

    private void writeStarter(Starter starter) {
        shell.files().folder().ifPresent(parent -> {
            Path made = parent.resolve(lab == null ? "my-policy" : lab.folder().name());
            try {
                if (lab == null) {
                    StarterFolder.forScenario(
                            starter, scenario, places.getValue().get(0), made);
                } else {
                    StarterFolder.forStudents(starter, lab, made);
                }
                suggest(made.resolve(starter.file()));
                Nodes.showText(
                        message,
                        "The starter is written. Open " + starter.file() + " in your editor, and run it here.");
                Nodes.tone(message, Sentence.Tone.GOOD);
            } catch (BadInputException bad) {
                Nodes.showText(message, bad.getMessage());
                Nodes.tone(message, Sentence.Tone.BAD);
            }
        });
    }
}
