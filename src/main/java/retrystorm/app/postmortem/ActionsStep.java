package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.banner;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.columns;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.heading;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import retrystorm.app.postmortem.Element.Button;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Size;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.inference.Claim;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.MarkedAction;
import retrystorm.postmortem.prose.Report;
import retrystorm.postmortem.report.PastedReport;

/** The step in which each action item gets its mark, and a fix is offered if none cuts the loop. */
record ActionsStep(Room room, Form form, OpenIncident open) {
    Element describe() {
        Report report = open.report();
        List<ActionItem> items = open.told().actions();
        List<String> lines = PastedReport.closingLines(open.told().text(Question.REPORT_TEXT));
        List<Integer> picked = lines.stream()
                .map(items.stream().map(ActionItem::text).toList()::indexOf)
                .toList();
        List<String> kinds = ActionItem.Kind.ALL.stream()
                .filter(kind -> kind.fix().isPresent())
                .map(kind -> kind.words() + ".")
                .toList();
        Element own = stack(
                each(Layout.STACK, lines, (place, line) -> line(place, line, picked.get(place), report)),
                each(
                        Layout.STACK,
                        items,
                        (index, item) -> picked.contains(index) ? NOTHING : typed(index, item, report)),
                row(button(
                        "add-action",
                        Look.PLAIN,
                        "Add an action item",
                        () -> add(new ActionItem("", ActionItem.Kind.OTHER, Optional.empty())))),
                form.fold(
                        "kinds",
                        "Explain the kinds",
                        false,
                        () -> card(
                                text(
                                        Style.SENTENCE,
                                        "The trigger is the first fault, which set the outage off. An item may prevent it, or make it quicker to notice or to fix."),
                                room.terms.list("The other kinds are fixes that we simulate", false, kinds))),
                form.fold(
                        "costs",
                        "Add costs",
                        form.anyAnswered(Question.COSTS)
                                || items.stream().anyMatch(item -> item.cost().isPresent()),
                        () -> card(
                                form.questions(Question.COSTS),
                                each(Layout.TILES, items, this::price),
                                text("money", Style.STRONG, report.money()))));
        // Until an item is given, a verdict on the report's items would be premature.
        return columns(own, verdict(report, lines.isEmpty() || !items.isEmpty()));
    }

    private Element verdict(Report report, boolean judged) {
        boolean cut = report.actions().stream().anyMatch(action -> action.mark() == MarkedAction.Mark.CUTS);
        Element summary = banner(
                "action-summary",
                cut ? Sentence.Tone.GOOD : Sentence.Tone.UNEASY,
                room.terms.explained(Style.STRONG, report.actionSummary()));
        Element offer = report.offer()
                .map(fix -> card(
                        fix(
                                "offer",
                                "Our suggestion: " + Spelling.fold(fix.item().title()),
                                fix,
                                report),
                        row(button("offer-add", Look.PLAIN, "Add it to the plan", () -> add(fix.item())))))
                .orElse(NOTHING);
        Element all = form.fold(
                "all-fixes",
                "Every fix that we simulated",
                !room.isIncident(),
                () -> stack(
                        each(
                                Layout.STACK,
                                report.allFixes(),
                                (index, fix) ->
                                        card(fix("fix-" + index, fix.item().title(), fix, report))),
                        room.terms.list("How the simulations were made", false, report.assumptions())));
        return stack(
                card(room.progress()),
                when(judged, stack(summary, offer)),
                when(!report.allFixes().isEmpty(), all));
    }

    /** One of the report's lines. Giving it a kind makes it the action item with this index, which is -1 until then. */
    private Element line(int place, String line, int index, Report report) {
        List<ActionItem> items = open.told().actions();
        Optional<ActionItem.Kind> kind =
                index < 0 ? Optional.empty() : Optional.of(items.get(index).kind());
        Element menu = Form.menu(
                "line-kind-" + place,
                "The kind of “" + line + "”",
                Form.plus(
                        List.of(Optional.empty()),
                        ActionItem.Kind.ALL.stream().map(Optional::of).toList()),
                kind,
                one -> one.map(ActionsStep::inMenu).orElse("If this is an action item, choose its kind…"),
                chosen -> {
                    form.forget("action-");
                    open.change(
                            index < 0
                                    ? it -> it.withActions(Form.plus(
                                            items,
                                            chosen.map(one -> new ActionItem(line, one, Optional.empty())).stream()
                                                    .toList()))
                                    : edit(
                                            index,
                                            old -> chosen.map(one -> new ActionItem(line, one, old.cost())).stream()
                                                    .toList()));
                });
        return card(
                room.terms.explained(line),
                menu,
                kind.map(one -> markOf("line-" + place, one, report)).orElse(NOTHING));
    }

    private Element typed(int index, ActionItem item, Report report) {
        String name = "action item " + (index + 1);
        Form.Input words = new Form.Input(
                "action-text-" + index,
                "The text of " + name,
                "What the report promises to do",
                item.text(),
                (it, typed) -> edit(index, old -> List.of(new ActionItem(typed, old.kind(), old.cost())))
                        .apply(it));
        return card(
                row(form.field(words, Size.LINE), room.remover("action", index, name, edit(index, old -> List.of()))),
                Form.menu(
                        "action-kind-" + index,
                        "The kind of " + name,
                        ActionItem.Kind.ALL,
                        item.kind(),
                        one -> one.equals(ActionItem.Kind.OTHER)
                                ? "Choose its kind, if one of these fits…"
                                : inMenu(one),
                        chosen -> open.change(
                                edit(index, old -> List.of(new ActionItem(old.text(), chosen, old.cost()))))),
                markOf("action-" + index, item.kind(), report));
    }

    /** A menu shows no explanations, so two kinds also get the words that reports use for them. */
    private static String inMenu(ActionItem.Kind kind) {
        return kind.label()
                + kind.fix()
                        .map(fix -> switch (fix) {
                            case BOUNDED_QUEUE -> " (load shedding)";
                            case CAP -> " on retries";
                            default -> "";
                        })
                        .orElse("");
    }

    private Element price(int index, ActionItem item) {
        return form.ask(
                new Form.Input(
                        "action-cost-" + index,
                        "What would “" + BriefContent.shortened(item.title(), 60) + "” cost?",
                        "such as $8,000",
                        item.costText(),
                        (it, typed) -> edit(index, old -> List.of(ActionItem.typed(old.text(), old.kind(), typed)))
                                .apply(it)),
                Size.LINE);
    }

    private void add(ActionItem item) {
        room.focus("action-text-" + open.told().actions().size());
        open.change(it -> it.withActions(Form.plus(it.actions(), List.of(item))));
    }

    private Element fix(String id, String title, MarkedAction fix, Report report) {
        return stack(
                heading(title),
                room.terms.explained(Words.joinNonEmpty(" ", fix.meaning(), fix.price())),
                mark(id, fix, report));
    }

    /** A mark depends on the kind alone. One that only repeats the kind that was chosen is not shown again. */
    private Element markOf(String id, ActionItem.Kind kind, Report report) {
        return report.actions().stream()
                .filter(one -> one.item().kind().equals(kind) && one.reason().source() != Claim.Source.ANSWERS)
                .findFirst()
                .map(one -> stack(help(one.meaning()), mark(id, one, report)))
                .orElse(NOTHING);
    }

    private Element mark(String id, MarkedAction marked, Report report) {
        String about = "This is one of our simulated systems, without and with the fix. " + marked.meaning();
        Element watch = marked.item()
                .kind()
                .fix()
                .filter(fix -> report.findings().effect(fix).tried() > 0)
                .<Element>map(fix -> new Button(
                        id + "-watch",
                        Look.PLAIN,
                        "Watch this fix",
                        "Watch this fix: " + fix.label(),
                        false,
                        () -> room.play(fix.label(), about, report.comparison(fix), List.of())))
                .orElse(NOTHING);
        Element words = group(
                Layout.QUESTION,
                text(Style.STRONG, marked.label()),
                room.terms.explained(marked.reason().text()));
        return banner(id + "-mark", marked.mark().tone(), row(words, watch));
    }

    private static UnaryOperator<Incident> edit(int index, Function<ActionItem, List<ActionItem>> change) {
        return it -> it.withActions(Form.edited(it.actions(), index, change));
    }
}
