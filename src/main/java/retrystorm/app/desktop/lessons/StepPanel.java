package retrystorm.app.desktop.lessons;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.controls.Knob;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.study.ExerciseText;
import retrystorm.app.study.LessonSession;
import retrystorm.app.study.StepText;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/** The panel beside a step: its text, its question or the last one's answer, its goal and its controls. */
final class StepPanel extends FxmlController {
    private final Shell shell;
    private final Runnable forward;
    private final Runnable backward;
    private final ProseView prose = new ProseView();
    private List<Knob> knobs = List.of();
    private List<Object> shown = List.of();
    private List<Object> shownExercise = List.of();

    @FXML
    private Label where;

    @FXML
    private Label title;

    @FXML
    private ScrollPane scroller;

    @FXML
    private Pane answers;

    @FXML
    private Pane text;

    @FXML
    private Pane choices;

    @FXML
    private Label goal;

    @FXML
    private Pane conditions;

    @FXML
    private Pane controls;

    @FXML
    private Pane help;

    @FXML
    private Button readings;

    @FXML
    private Label sources;

    @FXML
    private Node navigation;

    @FXML
    private Button previous;

    @FXML
    private Button next;

    StepPanel(Shell shell, Runnable forward, Runnable backward) {
        super("step");
        this.shell = shell;
        this.forward = forward;
        this.backward = backward;
        text.getChildren().add(prose);
    }

    /** The panel is rebuilt only if something that it shows has changed. */
    void refresh(LessonSession session, boolean presenting) {
        Step step = session.slide().step();
        List<Object> state = List.of(
                session,
                session.position(),
                session.isPreparing(),
                session.hasPlayed(),
                session.prediction(false),
                presenting);
        if (!state.equals(shown)) {
            if (shown.isEmpty() || !state.subList(0, 2).equals(shown.subList(0, 2))) {
                knobs = step.controls().stream()
                        .map(address -> Knob.of(address, session.session(), shell))
                        .toList();
                controls.getChildren().setAll(knobs.stream().map(Knob::root).toList());
                scroller.setVvalue(0);
            }
            shown = state;
            rebuild(session, presenting);
        }
        showExercise(session, ExerciseText.of(session));
        if (!knobs.isEmpty()) {
            ControlValues values = session.session().values();
            knobs.forEach(knob -> knob.refresh(values));
        }
    }

    private void rebuild(LessonSession session, boolean presenting) {
        StepText words = StepText.of(session, presenting);
        where.setText(words.where());
        title.setText(words.title());
        prose.show(words.text());
        answers.getChildren()
                .setAll(words.answers().stream().map(StepPanel::answer).toList());
        choices.getChildren().clear();
        List<RenderedStep.Explanation> offered =
                session.page().map(RenderedStep::choices).orElse(List.of());
        for (int i = 0; i < offered.size(); i++) {
            choices.getChildren().add(choice(session, offered.get(i), i));
        }
        Nodes.show(readings, !words.readings().isEmpty());
        readings.setOnAction(event -> shell.dialogs()
                .tell(
                        Lesson.Reading.HEADING,
                        Nodes.stack(words.readings().stream()
                                .map(StepPanel::reading)
                                .toArray(Node[]::new))));
        Stream.of(answers, choices, controls)
                .forEach(pane -> Nodes.show(pane, !pane.getChildren().isEmpty()));
        Nodes.showText(sources, String.join("\n", words.sources()));
        Nodes.show(navigation, !presenting);
        previous.setDisable(session.position() == 0);
        next.setDisable(words.waiting());
        next.setText(words.next());
    }

    private void showExercise(LessonSession session, ExerciseText exercise) {
        if (List.of(session, exercise).equals(shownExercise)) {
            return;
        }
        shownExercise = List.of(session, exercise);
        Nodes.showText(goal, exercise.goal().text());
        Nodes.tone(goal, exercise.goal().tone());
        conditions
                .getChildren()
                .setAll(exercise.rows().stream().map(StepPanel::condition).toList());
        help.getChildren()
                .setAll(exercise.help().stream()
                        .map(line -> Nodes.text(line, "verdict-line"))
                        .toList());
        if (!exercise.offer().isEmpty()) {
            Button more = Nodes.button(exercise.offer(), () -> {
                session.askForHelp();
                shell.wake();
            });
            more.setId("more-help");
            help.getChildren().add(more);
        }
        Stream.of(conditions, help)
                .forEach(pane -> Nodes.show(pane, !pane.getChildren().isEmpty()));
    }

    private static Node reading(Lesson.Reading reading) {
        return new VBox(
                Nodes.text(reading.title(), "strong"),
                Nodes.text(Words.joinNonEmpty("\n", reading.details(), reading.address())));
    }

    private static Node condition(ExerciseText.Row row) {
        Label mark = Nodes.text(row.mark(), "mark");
        mark.setAccessibleText(row.standing());
        Label demand = Nodes.text(row.demand(), "demand");
        HBox.setHgrow(demand, Priority.ALWAYS);
        HBox line =
                Nodes.styled(new HBox(mark, demand, Nodes.text(row.value(), "strong", "now")), "condition", "toned");
        Nodes.tone(line, row.tone());
        return line;
    }

    private static Node answer(StepText.Answer answer) {
        Label line = switch (answer.standing()) {
            case OPEN -> Nodes.text(answer.text(), "verdict-line");
            case RIGHT, WRONG -> Nodes.text(answer.text(), "verdict-line", "toned");
            case ASIDE -> Nodes.text(answer.text(), "not-line");
        };
        if (answer.standing() == StepText.Standing.WRONG) {
            Nodes.tone(line, Sentence.Tone.BAD);
        }
        return line;
    }

    private Node choice(LessonSession session, RenderedStep.Explanation choice, int index) {
        ToggleButton button = Nodes.styled(new ToggleButton(choice.text()), "choice");
        button.setGraphic(Nodes.styled(new Label(choice.letter()), "letter"));
        button.setId("choice-" + choice.letter());
        button.setMnemonicParsing(false);
        button.setWrapText(true);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setMinHeight(Region.USE_PREF_SIZE);
        button.setSelected(session.prediction(false).equals(OptionalInt.of(index)));
        button.setOnAction(event -> {
            button.setSelected(true);
            session.predict(index);
            shell.wake();
        });
        return button;
    }

    @FXML
    private void next() {
        forward.run();
    }

    @FXML
    private void previous() {
        backward.run();
    }
}
