package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.teavm.jso.dom.html.HTMLDocument;
import retrystorm.app.study.DrillSession;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.FigureCanvas;
import retrystorm.picture.draw.Figure;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.Order;

/** A round of a drill: its dashboards, its orders, the causes to choose from, and the clock. */
final class DrillRoundPanel {
    private final Drill drill;
    private final PageContext context;
    private final Runnable showDebrief;
    private final List<FigureCanvas> dashboards = new ArrayList<>();
    private final List<Tag> orders = new ArrayList<>();
    private final List<Tag> causes = new ArrayList<>();
    private final Tag title;
    private final Tag ordersTitle =
            Tag.of("h3.heading", "Orders").id("orders-title").set("tabindex", "-1");
    private final Tag number =
            Tag.of("input.entry").id("round").set("type", "text").set("inputmode", "numeric");
    private final Tag record = Tag.of("p.help").id("record");
    private final Tag score = Tag.of("p.score").id("score");
    private final Tag pending = Tag.of("p.pending").id("pending");
    private final Tag cancelOrder;
    private final Tag startAgain;
    private final Tag clock;
    private final Tag next;
    private final Tag root;
    private final DrillSession session;
    private String news = "";

    DrillRoundPanel(DrillSession session, Runnable showDebrief, PageContext context) {
        this.session = session;
        drill = session.round().drill();
        this.context = context;
        this.showDebrief = showDebrief;
        title = Tag.of("h2.title", drill.title()).id("drill-title").set("tabindex", "-1");
        cancelOrder =
                button(DrillSession.CANCEL_ORDER, "plain", this::cancelOrder).id("call-off");
        startAgain =
                button(DrillSession.START_AGAIN, "plain", session::startAgain).id("start-again");
        clock = button("", "primary", session::toggleClock).id("drill-clock");
        next = button("", "plain", this::next).id("drill-next");
        number.on("change", () -> context.attempt(this::enterNumber));
        Tag head = Tag.of(
                "div.drill-head",
                Tag.of("div.row", title, Tag.of("label.round", Tag.of("span", "Round"), number)),
                record);
        Tag boards = Tag.of("div.dashboards").id("dashboards");
        session.dashboards().forEach(figure -> boards.add(dashboard(figure)));
        Tag exhibit = Tag.of("div.drill-exhibit", Tag.of("p.drill-story", session.story()), boards.add(causes()));
        Tag given = Tag.of("div.drill-orders", ordersTitle, orders(), cancelOrder, pending, startAgain, orderHelp());
        // On a phone the dashboards and the orders are screens apart.
        Tag jumps = Tag.of(
                "div.jumps",
                context.button("Dashboards", "link", this::focus).id("to-dashboards"),
                context.button("Orders", "link", () -> moveTo(ordersTitle)).id("to-orders"));
        Tag foot = Tag.of("div.drill-foot", score, jumps, Tag.of("div.drill-buttons", clock, next));
        root = Tag.of("div.drill-layout", head, exhibit, given, foot);
        showRound();
    }

    Tag root() {
        return root;
    }

    /** Starts afresh, because the session may have gone to another round. */
    void showRound() {
        news = session.news();
        number.value(String.valueOf(session.round().number()));
        refresh();
    }

    void focus() {
        refresh();
        moveTo(title);
    }

    boolean tick(long wallClock) {
        if (session.tick(wallClock, context.isDialogOpen())) {
            refresh();
        }
        return session.isBusy();
    }

    boolean press(String key) {
        boolean toggles = key.equals("k") && session.hasBegun();
        if (toggles) {
            session.toggleClock();
            context.announce(session.isRunning() ? "The clock is running." : "The clock is stopped.");
            refresh();
        }
        return toggles;
    }

    private Tag dashboard(Figure figure) {
        FigureCanvas canvas = new FigureCanvas("dashboard-figure", context.preferences());
        dashboards.add(canvas);
        return Tag.of(
                        "div.card.dashboard",
                        Tag.of("h3.heading", figure.title()),
                        canvas.root(),
                        canvas.values().root())
                .id("dashboard-" + dashboards.size());
    }

    private Tag causes() {
        Tag choices = Tag.of("div.cause-list");
        for (HiddenCause cause : drill.causes()) {
            Tag radio = Tag.of("input")
                    .id("cause-" + (causes.size() + 1))
                    .set("type", "radio")
                    .set("name", "cause");
            causes.add(radio.on("change", () -> act(() -> session.name(cause))));
            choices.add(Tag.of("label", radio, Tag.of("span", cause.label())));
        }
        return Tag.of("fieldset.card.causes", Tag.of("legend.heading", "The cause is"), choices)
                .id("causes");
    }

    private Tag orders() {
        for (Order order : drill.orders()) {
            orders.add(button(DrillSession.label(order), "plain", () -> give(order))
                    .id("order-" + (orders.size() + 1))
                    .set("title", order.help().isEmpty() ? null : order.help()));
        }
        return Tag.of("div.order-list").add(orders);
    }

    /** A button's tip cannot be reached by touch or by keyboard. */
    private Tag orderHelp() {
        List<Order> explained =
                drill.orders().stream().filter(order -> !order.help().isEmpty()).toList();
        Tag list = Tag.of("dl");
        explained.forEach(order -> list.add(Tag.of("dt", order.label()), Tag.of("dd", order.help())));
        return Tag.of("details.order-help", Tag.of("summary", "What the orders do"), list)
                .id("order-help")
                .show(!explained.isEmpty());
    }

    private Tag button(String label, String classes, Runnable action) {
        return Tag.button(label, classes, () -> act(action));
    }

    private void act(Runnable action) {
        context.attempt(action);
        refresh();
    }

    private void enterNumber() {
        String typed = number.value();
        // If the number is refused, the field goes on saying which round the dashboards show.
        number.value(String.valueOf(session.round().number()));
        session.open(Drill.ROUND.parse(typed).intValue());
        showRound();
        context.announce("Round " + session.round().number() + " is open.");
    }

    private void give(Order order) {
        if (session.canOrder(order)) {
            session.order(order);
            session.progress().stream().findFirst().ifPresent(context::announce);
        }
    }

    private void cancelOrder() {
        session.cancelOrder();
        context.announce("The last order is cancelled.");
    }

    private void next() {
        if (session.next()) {
            showDebrief.run();
        } else if (session.isOver()) {
            moveTo(causes.get(0));
        }
    }

    private void refresh() {
        List<Figure> figures = session.dashboards();
        for (int i = 0; i < figures.size(); i++) {
            dashboards.get(i).show(figures.get(i));
        }
        // A button that is really disabled would drop the keyboard's focus.
        for (int i = 0; i < orders.size(); i++) {
            orders.get(i).set("aria-disabled", session.canOrder(drill.orders().get(i)) ? null : "true");
        }
        for (int i = 0; i < causes.size(); i++) {
            boolean named = session.named().equals(Optional.of(drill.causes().get(i)));
            Browser.setChecked(
                    causes.get(i).flag("disabled", session.isAnswered()).element(), named, false);
        }
        record.showText(session.record().status());
        score.showText(session.score());
        pending.showText(String.join("\n", session.progress()));
        refreshButtons();
        if (!news.equals(session.news())) {
            news = session.news();
            context.announce(news);
        }
    }

    /** If the button that has the focus goes, the clock's button takes it or, at the end, the one that leads on. */
    private void refreshButtons() {
        Optional<Tag> focused = List.of(cancelOrder, startAgain, clock, next).stream()
                .filter(button -> button.element() == HTMLDocument.current().getActiveElement())
                .findFirst();
        cancelOrder.show(session.canCancelOrder());
        startAgain.show(session.canStartAgain());
        clock.showText(session.isOver() ? "" : session.clockLabel());
        next.showText(session.nextLabel()).set("class", session.isOver() ? "primary" : "plain");
        if (focused.filter(button -> button.element().hasAttribute("hidden")).isPresent()) {
            Browser.focus((session.isOver() ? next : clock).element());
        }
    }

    private static void moveTo(Tag target) {
        Browser.focus(target.element());
        target.element().scrollIntoView();
    }
}
