package retrystorm.ui.lessons;

import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Screen;

/** A page of cards under headings, each of which opens something. */
public abstract class Shelf implements Screen {
    private final VBox root = Nodes.styled(new VBox(), "page", "shelf");

    @Override
    public final Region root() {
        return root;
    }

    @Override
    public final boolean tick(long wallClock) {
        return false;
    }

    @Override
    public final boolean isSettled() {
        return true;
    }

    /** Filled afresh each time, since progress may have changed. */
    @Override
    public final void shown() {
        root.getChildren().clear();
        fill();
    }

    protected abstract void fill();

    protected final void addSection(String heading, String introduction, List<Node> cards) {
        root.getChildren()
                .addAll(
                        new TextFlow(
                                Nodes.styled(new Text(heading + "   "), "shelf-heading"),
                                Nodes.styled(new Text(introduction), "shelf-introduction")),
                        new Cards(cards));
    }

    protected static Node card(String title, String summary, String status, Runnable open) {
        Label state = Nodes.text(status, "small", "status");
        Nodes.show(state, !status.isEmpty());
        VBox content =
                new VBox(Nodes.text(title, "strong", "card-title"), Nodes.text(summary, "muted", "small"), state);
        Button card = Nodes.styled(
                new Button("", content) {
                    @Override
                    public Orientation getContentBias() {
                        return Orientation.HORIZONTAL;
                    }

                    @Override
                    protected double computePrefHeight(double width) {
                        return snappedTopInset()
                                + content.prefHeight(width - snappedLeftInset() - snappedRightInset())
                                + snappedBottomInset();
                    }

                    @Override
                    protected void layoutChildren() {
                        super.layoutChildren();
                        content.resizeRelocate(
                                snappedLeftInset(),
                                snappedTopInset(),
                                getWidth() - snappedLeftInset() - snappedRightInset(),
                                getHeight() - snappedTopInset() - snappedBottomInset());
                    }
                },
                "shelf-card");
        card.setAccessibleText(title + ". " + summary + " " + status);
        card.setOnAction(event -> open.run());
        return card;
    }

    /** As many equal columns as fit. */
    private static final class Cards extends Pane {
        private static final double GAP_IN_CARDS = 0.035;

        Cards(List<Node> cards) {
            getChildren().setAll(cards);
            setMinHeight(USE_PREF_SIZE);
        }

        @Override
        public Orientation getContentBias() {
            return Orientation.HORIZONTAL;
        }

        @Override
        protected double computeMinWidth(double height) {
            return 0;
        }

        @Override
        protected double computePrefHeight(double width) {
            return arrange(width, false);
        }

        @Override
        protected void layoutChildren() {
            arrange(getWidth(), true);
        }

        private double arrange(double width, boolean place) {
            double least = getChildren().get(0).prefWidth(-1);
            double gap = Math.rint(GAP_IN_CARDS * least);
            int columns = (int) Math.max(1, Math.min(4, (width + gap) / (least + gap)));
            double each = Math.floor((Math.max(width, least) + gap) / columns - gap);
            double y = 0;
            for (int first = 0; first < getChildren().size(); first += columns) {
                List<Node> row =
                        getChildren().subList(first, Math.min(getChildren().size(), first + columns));
                double height = Math.ceil(row.stream()
                        .mapToDouble(card -> card.prefHeight(each))
                        .max()
                        .orElse(0));
                for (int i = 0; place && i < row.size(); i++) {
                    row.get(i).resizeRelocate(i * (each + gap), y, each, height);
                }
                y += height + gap;
            }
            return y;
        }
    }
}
