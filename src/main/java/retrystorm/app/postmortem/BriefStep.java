package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.banner;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.columns;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.heading;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.point;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Picture;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.report.PastedReport;

/** The last step: the manager's own words, and the brief to save or copy. */
record BriefStep(Room room, Form form, OpenIncident open) {
    Element describe() {
        Stream<String> missing = open.told().graphs().stream()
                .filter(graph -> graph.export() == null)
                .map(IncidentGraph::name);
        List<String> leftOut = Stream.concat(form.refused().stream(), missing).toList();
        List<String> entered =
                open.told().actions().stream().map(ActionItem::text).toList();
        long unmarked = PastedReport.closingLines(open.told().text(Question.REPORT_TEXT)).stream()
                .filter(line -> !entered.contains(line))
                .count();
        Element skipped = banner(
                "",
                Sentence.Tone.UNEASY,
                text(
                        "unmarked",
                        Style.SENTENCE,
                        "The brief leaves out " + Words.count((double) unmarked, "line")
                                + " with no kind in step 4. Choose a kind there for each one that is an action item."));
        Element own = card(
                form.question(Question.TITLE),
                form.question(Question.SUMMARY),
                room.terms.list("These could not be read, so the brief leaves them out", false, leftOut),
                when(unmarked > 0, skipped),
                row(
                        button(
                                "save-brief",
                                Look.PRIMARY,
                                "Save the brief",
                                () -> room.whenSettled(() -> room.host.saveBrief(open.report()))),
                        button(
                                "copy-brief",
                                Look.PLAIN,
                                "Copy as text",
                                () -> room.whenSettled(() -> room.host.copyBrief(open.report())))),
                help(room.isWaiting() ? "Your brief will follow as soon as the simulations have finished." : ""),
                room.progress());
        Supplier<Element> preview =
                () -> card(group("preview-sheet", Layout.STACK, preview(new BriefContent(open.report()))));
        return columns(stack(own), form.fold("preview", "Preview the brief", false, preview));
    }

    private List<Element> preview(BriefContent brief) {
        Sentence lead = brief.report().lead();
        return List.of(
                group(
                        Layout.QUESTION,
                        help("Preview · " + brief.subject()),
                        heading(brief.report().title())),
                banner("", lead.tone(), text(Style.STRONG, lead.headline()), text(Style.SENTENCE, lead.text())),
                each(
                        Layout.ROW,
                        brief.figures(),
                        (index, figure) ->
                                group(Layout.QUESTION, text(Style.STRONG, figure.value()), help(figure.label()))),
                each(Layout.STACK, brief.firstSheet(), this::section));
    }

    private Element section(int place, BriefContent.Section section) {
        Element figures = each(
                Layout.STACK,
                section.figures(),
                (index, figure) -> new Picture("preview-" + place + "-" + index, figure, Double.NaN));
        Element lines = each(
                Layout.QUESTION,
                section.lines(),
                (index, line) -> room.terms.explained(
                        line.text() + (line.source().isEmpty() ? "" : " [" + line.source() + "]")));
        Element actions = each(
                Layout.QUESTION,
                section.actions(),
                (index, action) -> point(
                        "•",
                        room.terms.explained(Words.joinNonEmpty(
                                " ",
                                action.item().title() + " — " + action.label() + ".",
                                action.meaning(),
                                action.reason().words(),
                                action.price()))));
        return group(Layout.QUESTION, heading(section.heading()), figures, lines, actions);
    }
}
