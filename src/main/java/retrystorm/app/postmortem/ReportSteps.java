package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.banner;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.columns;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.heading;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Picture;
import retrystorm.app.postmortem.Element.Size;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentTimeline;
import retrystorm.postmortem.incident.Milestone;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.inference.CauseAssessment;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Report;
import retrystorm.postmortem.report.PastedReport;

/** The first two steps: the pasted report, and the timeline that is drafted from it. */
record ReportSteps(Room room, Form form, OpenIncident open) {
    private static final int LONGEST_OPTION = 76;
    private static final String TIMELINE = "timeline";

    Element paste() {
        String stored = open.told().text(Question.REPORT_TEXT);
        Form.Input input = new Form.Input("report-text", "Paste its text here.", "", stored, this::withReport);
        Runnable example = () -> room.open(withReport(Incident.UNKNOWN, PastedReport.EXAMPLE), file -> "");
        Incident unanswered = withEntries(open.told().withText(Question.REPORT_TEXT, ""), List.of());
        Element earlierAnswers = banner(
                "",
                Sentence.Tone.UNEASY,
                text(
                        "earlier-answers",
                        Style.SENTENCE,
                        "The later steps already have your answers. For another outage, choose New before you paste its report."));
        return columns(
                stack(when(!unanswered.equals(Incident.UNKNOWN), earlierAnswers), card(form.ask(input, Size.PAGE))),
                stored.isEmpty()
                        ? stack(card(
                                text(Style.SENTENCE, "Five steps lead to a one-page brief. You can skip any question."),
                                row(button("example", Look.PLAIN, "Try a made-up example", example))))
                        : card(
                                heading("Choose an underlined term for its meaning"),
                                room.terms.markedReport(open.told())));
    }

    Element time() {
        Report report = open.report();
        List<Question<?>> lengths = List.of(Question.FAULT, Question.OUTAGE);
        Element moments = card(
                help(String.join(" ", room.terms.readFrom(open.told()).notes())),
                each(Layout.STACK, List.of(Milestone.values()), (index, milestone) -> moment(milestone)),
                text(Style.PROBLEM, CauseAssessment.contradiction(open.told()).orElse("")),
                text("other-date", Style.PROBLEM, open.told().dateMismatch().orElse("")));
        Element bar = report.timeBar()
                .map(time -> stack(new Picture("time-bar", time, Double.NaN), text(Style.SENTENCE, report.time())))
                .orElse(NOTHING);
        return columns(
                stack(moments),
                stack(
                        card(bar),
                        form.fold("correct", "Correct the timeline", false, this::timeline),
                        form.fold(
                                "lengths",
                                "Give lengths instead",
                                form.anyAnswered(lengths),
                                () -> form.questions(lengths))));
    }

    private Element moment(Milestone milestone) {
        Form.Input input = new Form.Input(
                milestone.key(),
                milestone.label() + ". " + milestone.prompt(),
                "such as 14:05",
                open.told().timeline().text(milestone),
                (it, typed) -> it.withTimeline(it.timeline().with(milestone, typed)));
        Map<String, String> lines = new LinkedHashMap<>();
        for (IncidentTimeline.Entry entry : open.told().timeline().entries()) {
            String clock = entry.at().replaceFirst("^.*?(\\d\\d?:\\d\\d(:\\d\\d)?).*$", "$1");
            lines.put(entry.at(), lines.getOrDefault(entry.at(), clock) + " " + entry.text());
        }
        lines.remove("");
        List<Question.Option> options = lines.entrySet().stream()
                .map(line ->
                        new Question.Option(line.getKey(), BriefContent.shortened(line.getValue(), LONGEST_OPTION)))
                .toList();
        return form.ask(input, "Pick from the report…", options);
    }

    private Element timeline() {
        Form.Input input = new Form.Input(
                TIMELINE,
                "Each line has a time, a | and what happened. The timeline goes in the brief’s appendix.",
                "14:05 | The database paused.",
                Words.join(
                        "\n",
                        open.told().timeline().entries(),
                        entry -> entry.at() + " | " + StringUtils.normalizeSpace(entry.text())),
                (it, typed) -> withEntries(
                        it,
                        typed.lines()
                                .filter(line -> !line.isBlank())
                                .map(ReportSteps::entry)
                                .toList()));
        List<IncidentTimeline.Entry> draft = room.terms.readFrom(open.told()).draft();
        Element again = button("redraft", Look.QUIET, "Undo my corrections", () -> {
            open.change(it -> withEntries(it, draft));
            form.forget(TIMELINE);
            room.focus(TIMELINE);
        });
        return stack(
                form.ask(input, Size.PAGE),
                when(!draft.isEmpty() && !draft.equals(open.told().timeline().entries()), row(again)),
                form.question(Question.DATE));
    }

    private static IncidentTimeline.Entry entry(String line) {
        int bar = line.indexOf('|');
        return new IncidentTimeline.Entry(
                line.substring(0, Math.max(0, bar)).strip(),
                line.substring(bar + 1).strip());
    }

    /** The timeline follows the report until it is corrected. */
    private Incident withReport(Incident incident, String pasted) {
        List<IncidentTimeline.Entry> entries = incident.timeline().entries();
        boolean untouched = entries.isEmpty()
                || entries.equals(room.terms.readFrom(incident).draft());
        List<IncidentTimeline.Entry> draft = room.terms.read(pasted).draft();
        return withEntries(incident.withText(Question.REPORT_TEXT, pasted), untouched ? draft : entries);
    }

    private static Incident withEntries(Incident incident, List<IncidentTimeline.Entry> entries) {
        return incident.withTimeline(incident.timeline().withEntries(entries));
    }
}
