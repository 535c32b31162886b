package retrystorm.ui.lessons;

import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import retrystorm.lab.Comparison;
import retrystorm.lab.Envelope;
import retrystorm.lab.Waterfall;
import retrystorm.lesson.Lecture;
import retrystorm.lesson.Page;
import retrystorm.lesson.Step;
import retrystorm.session.Session;
import retrystorm.ui.canvas.FigureView;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Shell;
import retrystorm.ui.theatre.Theatre;

/** What a step shows beside its words: the stage and a chart, or a figure. */
final class Exhibit {
    private final Theatre theatre;
    private final FigureView figure;
    private final Label caption = Nodes.text("", "strong");
    private final VBox card;
    private final StackPane root;

    Exhibit(Session session, Shell shell) {
        theatre = new Theatre(session, shell);
        figure = new FigureView(shell.appearance());
        figure.setId("figure");
        card = Nodes.styled(new VBox(caption, figure), "card", "study-figure", "stack");
        VBox.setVgrow(figure, Priority.ALWAYS);
        root = new StackPane(theatre.root(), card);
    }

    Region root() {
        return root;
    }

    void enter(Lecture.Slide slide) {
        Step step = slide.step();
        boolean staged = step.view() instanceof Step.OnStage;
        Nodes.show(theatre.root(), staged);
        Nodes.show(card, !staged);
        figure.clear();
        Nodes.showText(caption, "");
        theatre.guide(
                step.plot(),
                step.pointedAt(),
                chart -> slide.lesson().decorate(chart, step),
                slide.lesson().replay() == null,
                !step.controls().isEmpty());
    }

    void show(Lecture.Slide slide, Page page) {
        page.figure().ifPresent(shown -> {
            Nodes.showText(
                    caption,
                    shown instanceof Comparison
                            ? slide.step().plot().title()
                            : shown instanceof Envelope
                                    ? shown.title()
                                    : shown instanceof Waterfall ? shown.title() : shown.caption());
            figure.show(shown);
        });
    }

    boolean tick(long wallClock) {
        return theatre.tick(wallClock);
    }
}
