package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.heading;
import static retrystorm.app.postmortem.Element.point;
import static retrystorm.app.postmortem.Element.when;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Piece;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.app.postmortem.Element.Text;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.report.PastedReport;
import retrystorm.teaching.lesson.Glossary;

/** Marks the glossary's terms in a pasted report and in the room's own sentences. */
final class Terms {
    private final Glossary glossary;
    private final Set<String> marked = new HashSet<>();
    private String lastText = "";
    private PastedReport lastRead = new PastedReport(List.of(), List.of(), List.of());

    Terms(Glossary glossary) {
        this.glossary = glossary;
    }

    /** Throws {@code BadInputException} if the report is too long. */
    PastedReport read(String report) {
        if (!report.equals(lastText)) {
            lastRead = PastedReport.read(report, glossary);
            lastText = report;
        }
        return lastRead;
    }

    /** A file may hold a longer report than can be pasted. Its start is read. */
    PastedReport readFrom(Incident incident) {
        return read(StringUtils.left(incident.text(Question.REPORT_TEXT), PastedReport.MAX_CHARACTERS));
    }

    void startScreen() {
        marked.clear();
    }

    /** Every term is marked, but Tab stops only at the first use of each. */
    Element markedReport(Incident incident) {
        Set<String> seen = new HashSet<>();
        List<Piece> pieces = new ArrayList<>();
        readFrom(incident)
                .spans()
                .forEach(span -> pieces.add(new Piece(span.text(), span.term(), isFirst(span, seen))));
        return group(Layout.SCROLL, new Text("marked-report", Style.SENTENCE, pieces));
    }

    /** One of our own sentences. Only a term's first use on the screen is marked. */
    Element explained(Style style, String sentence) {
        List<Piece> pieces = new ArrayList<>();
        for (Glossary.Span span : glossary.mark(sentence)) {
            boolean first = isFirst(span, marked);
            pieces.add(new Piece(span.text(), span.term().filter(term -> first), first));
        }
        return new Text("", style, pieces);
    }

    Element explained(String sentence) {
        return explained(Style.SENTENCE, sentence);
    }

    /** A heading over a list, or nothing if the list is empty. */
    Element list(String title, boolean numbered, List<String> sentences) {
        Element points =
                each(Layout.QUESTION, sentences, (i, one) -> point(numbered ? (i + 1) + "." : "•", explained(one)));
        return when(!sentences.isEmpty(), group(Layout.QUESTION, heading(title), points));
    }

    private static boolean isFirst(Glossary.Span span, Set<String> seen) {
        return span.term().filter(entry -> seen.add(entry.term())).isPresent();
    }
}
