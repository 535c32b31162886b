package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.columns;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.prose.BriefContent;

/** The last step: the manager's own words, and the brief to save or copy. */
record BriefStep(Room room, Form form, OpenIncident open) {
    Element describe() {
        Stream<String> missing = open.told().graphs().stream()
                .filter(graph -> graph.export() == null)
                .map(IncidentGraph::name);
        List<String> leftOut = Stream.concat(form.refused().stream(), missing).toList();
        Element own = card(
                form.question(Question.TITLE),
                form.question(Question.SUMMARY),
                room.terms.list("These could not be read, so the brief leaves them out", false, leftOut),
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
        Supplier<Element> preview = () -> card(room.terms.explained(new BriefContent(open.report()).firstSheetText()));
        return columns(stack(own), form.fold("preview", "Preview its text", false, preview));
    }
}
