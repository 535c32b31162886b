package retrystorm.app.web.screens;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import retrystorm.app.study.DebriefSession;
import retrystorm.app.study.DebriefSession.LedgerRow;
import retrystorm.app.study.DebriefSession.Replay;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.RunPanel;

/** Replays a finished round of a drill with the stage and the loop, beside what each order achieved. */
final class DebriefPanel {
    private final DebriefSession debrief;
    private final PageContext context;
    private final RunPanel run;
    private final Map<Replay, Tag> replays = new EnumMap<>(Replay.class);
    private final Tag title;
    private final Tag result = Tag.of("p.line.toned").id("result");
    private final Tag rows = Tag.of("tbody");
    private final Tag root;

    DebriefPanel(DebriefSession debrief, Runnable leave, PageContext context) {
        this.debrief = debrief;
        this.context = context;
        run = new RunPanel(debrief.session(), context);
        title = Tag.of("h2.title", debrief.title()).id("debrief-title").set("tabindex", "-1");
        Tag naming = Tag.of("p.line.toned", debrief.naming().text())
                .id("naming")
                .tone(debrief.naming().tone());
        Tag plans = Tag.of("div.segments").set("role", "group").label("The orders to replay");
        for (Replay replay : Replay.values()) {
            Tag button = context.button(replay.label(), "plain", () -> choose(replay))
                    .id("replay-" + (replay.ordinal() + 1));
            replays.put(replay, button);
            plans.add(button);
        }
        Tag headings = Tag.of("tr");
        List.of("Order", "Done at", "Served")
                .forEach(heading -> headings.add(Tag.of("th", heading).set("scope", "col")));
        Tag findings = Tag.of(
                "div.drill-findings",
                naming,
                result,
                Tag.of("p").showText(debrief.lesson()),
                plans,
                Tag.of("table.ledger", Tag.of("thead", headings), rows).id("ledger"),
                Tag.of("p.help", DebriefSession.NOTE));
        Tag buttons = Tag.of(
                "div.drill-buttons",
                context.button("Try again", "plain", debrief::tryAgain)
                        .on("click", leave)
                        .id("try-again"),
                context.button("Next round", "primary", debrief::goToNextRound)
                        .on("click", leave)
                        .id("next-round"));
        root = Tag.of(
                "div.drill-layout",
                Tag.of("div.drill-head", title),
                findings,
                Tag.of("div.drill-exhibit", run.root()),
                Tag.of("div.drill-foot", buttons));
        refresh();
    }

    Tag root() {
        return root;
    }

    void focus() {
        Browser.focus(title.element());
        title.element().scrollIntoView();
    }

    boolean tick(long wallClock) {
        if (debrief.update()) {
            refresh();
            if (debrief.isComplete()) {
                context.announce(debrief.result().text());
            }
        }
        return run.tick(wallClock) || !debrief.isComplete();
    }

    boolean press(String key) {
        return run.press(key);
    }

    void close() {
        debrief.close();
    }

    private void choose(Replay replay) {
        debrief.choose(replay);
        refresh();
    }

    private void refresh() {
        run.review(debrief.chart());
        result.text(debrief.result().text()).tone(debrief.result().tone());
        replays.forEach((replay, button) -> button.pressed(replay == debrief.replay())
                .set("aria-disabled", debrief.canReplay(replay) ? null : "true"));
        rows.replaceChildren(debrief.ledger().stream().map(DebriefPanel::row).toList());
    }

    private static Tag row(LedgerRow row) {
        return Tag.of(
                        "tr",
                        Tag.of("th", row.label()).set("scope", "row"),
                        Tag.of("td", row.time()),
                        Tag.of("td", row.figure()))
                .flag("data-loss", row.isLoss())
                .flag("data-total", row.isTotal());
    }
}
