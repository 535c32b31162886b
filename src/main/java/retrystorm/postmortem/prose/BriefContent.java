package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.draw.Figure;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Costs;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentTimeline;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.inference.Claim;
import retrystorm.postmortem.time.CalendarDay;

/** What a brief says, in order: a first sheet for a director, and then an appendix. It has no layout of its own. */
public record BriefContent(Report report) {
    private static final String MANAGER = "In the manager’s words";
    private static final int LONGEST_SUMMARY = 600;
    private static final int LONGEST_ITEM = 110;
    private static final int MAX_ACTIONS = 5;
    private static final int MAX_POINTS = 3;

    /** A number that is shown in large type. */
    public record KeyFigure(String value, String label) {}

    /** @param style a class of the brief's stylesheet, or an empty string */
    public record Section(
            String heading, String style, List<Figure> figures, List<Line> lines, List<MarkedAction> actions) {
        Section showing(Stream<? extends Figure> shown) {
            return new Section(heading, style, shown.map(Figure.class::cast).toList(), lines, actions);
        }

        Section listing(List<MarkedAction> listed) {
            return new Section(heading, style, figures, lines, listed);
        }
    }

    /** @param source whose claim it is; empty if the text or the heading says so */
    public record Line(String text, String source) {}

    /** The line above the title. */
    public String subject() {
        Subject subject = report.findings().subject();
        if (!subject.isIncident()) {
            return subject.hasClock() ? "A simulated outage" : "A replay of a published outage";
        }
        return subject.incident().date().isEmpty()
                ? "Outage brief"
                : "Outage of " + shortened(subject.incident().date(), 40);
    }

    public List<KeyFigure> figures() {
        Incident incident = report.findings().incident();
        double outage = report.findings().outage();
        List<KeyFigure> figures = new ArrayList<>();
        if (outage > 0 && Double.isFinite(outage)) {
            figures.add(new KeyFigure(Words.duration(outage), "of outage"));
        }
        incident.afterTheFix()
                .ifPresent(after ->
                        figures.add(new KeyFigure(after == 0 ? "None" : Words.duration(after), "of it after the fix")));
        incident.answer(Question.FAILED)
                .ifPresent(share -> figures.add(new KeyFigure(Words.percent(share), "of requests failed")));
        Costs costs = incident.costs();
        if (costs.total(outage) > 0) {
            figures.add(new KeyFigure(
                    costs.show(costs.total(outage)), costs.refund(outage) > 0 ? "in costs, with refunds" : "in costs"));
        }
        return figures.size() < 2 ? List.of() : figures;
    }

    /** Long texts and lists are cut short here, so that the sheet fits. The appendix has them whole. */
    public List<Section> firstSheet() {
        Subject subject = report.findings().subject();
        String summary = subject.incident().text(Question.SUMMARY);
        Line happened = summary.isBlank() ? line(report.happened()) : new Line(summary, MANAGER);
        Claim.Source times = subject.isFromGraph(Question.OUTAGE) ? Claim.Source.GRAPHS : Claim.Source.ANSWERS;
        Stream<Line> support = report.support().stream().limit(MAX_POINTS).map(BriefContent::line);
        boolean isUnexplained =
                subject.isIncident() && report.findings().cause().isEmpty();
        int more = report.actions().size() - MAX_ACTIONS;
        List<String> onActions = List.of(report.actionSummary(), more > 0 ? "The appendix has " + more + " more." : "");
        Line money = line(new Claim(Claim.Source.ANSWERS, report.money()));
        Line caveat = new Line(report.findings().systems().isEmpty() ? "" : Report.NO_FORECAST, "");
        return present(
                section(
                        "What happened",
                        "",
                        Stream.of(new Line(shortened(happened.text(), LONGEST_SUMMARY), happened.source()))),
                section("Where the time went", "", Stream.of(line(new Claim(times, report.time()))))
                        .showing(report.timeBar().stream()),
                plain("What the simulation shows", "", List.of())
                        .showing(subject.isIncident() ? Stream.empty() : report.chart().stream()),
                plain(report.loopHeading(), "half steps", report.loop()),
                section(report.supportHeading(), "half points", support),
                plain("What does not fit", "find-out points", firstFew(report.clashes())),
                plain("What to find out", "find-out points", isUnexplained ? firstFew(report.questions()) : List.of()),
                plain("The action items", "", onActions).listing(shownActions()),
                plain("The decision asked for", "decision", List.of(report.decision())),
                section("", "small", Stream.of(money, caveat)));
    }

    public List<Section> appendix() {
        Subject subject = report.findings().subject();
        String summary = subject.incident().text(Question.SUMMARY);
        boolean actionsCut = !shownActions().containsAll(report.actions());
        return present(
                plain(
                        MANAGER,
                        "",
                        summary.length() > LONGEST_SUMMARY ? summary.lines().toList() : List.of()),
                plain("Questions to ask the engineers", "points", report.questions()),
                plain(
                        "All that does not fit",
                        "points",
                        report.clashes().size() > MAX_POINTS ? report.clashes() : List.of()),
                plain("What is missing or uncertain", "points", report.notes()),
                plain("All the action items", "", List.of()).listing(actionsCut ? report.actions() : List.of()),
                plain(
                        "The manager’s timeline",
                        "points",
                        timeline(subject.incident().timeline())),
                plain("The manager’s answers", "points", answers(subject.told())),
                plain("What the graphs show", "points", report.fromGraphs())
                        .showing(RealCharts.of(subject.fromGraphs().reading()).stream()),
                plain("Every fix that we simulated", "", List.of())
                        .showing(subject.isIncident() ? report.chart().stream() : Stream.empty())
                        .listing(report.allFixes()),
                plain("How the simulations were made", "small points", report.assumptions()));
    }

    /** The whole brief as plain text, to paste into a document. */
    public String text(CalendarDay today) {
        List<String> blocks =
                new ArrayList<>(List.of(report.title() + "\n" + subject() + ". Written " + today.words() + "."));
        blocks.add(firstSheetText());
        appendix().forEach(section -> blocks.add(text(section)));
        return String.join("\n\n", blocks) + "\n";
    }

    public String firstSheetText() {
        String figures = Words.join("; ", figures(), figure -> figure.value() + " " + figure.label());
        String lead =
                Words.joinNonEmpty(" ", report.lead().headline(), report.lead().text());
        Stream<Section> inWords = firstSheet().stream()
                .filter(section ->
                        !section.lines().isEmpty() || section.figures().stream().noneMatch(Chart.class::isInstance));
        return Words.joinNonEmpty("\n\n", lead, figures, Words.join("\n\n", inWords.toList(), BriefContent::text));
    }

    private static String text(Section section) {
        String bullet = section.style().matches(".*(points|steps).*") ? "- " : "";
        List<String> lines = new ArrayList<>(List.of(section.heading().toUpperCase(Locale.ROOT)));
        section.figures().stream().filter(TimeBar.class::isInstance).forEach(bar -> lines.add(bar.caption()));
        for (Line line : section.lines()) {
            lines.add(bullet + line.text() + (line.source().isEmpty() ? "" : " [" + line.source() + "]"));
        }
        for (MarkedAction action : section.actions()) {
            String marked = "- " + action.item().title() + " — " + action.label() + ".";
            lines.add(Words.joinNonEmpty(
                    " ", marked, action.meaning(), action.reason().words(), action.price()));
        }
        return String.join("\n", lines).strip();
    }

    /** Those that cut the loop come first, since the decision names one of them. */
    private List<MarkedAction> shownActions() {
        Stream<MarkedAction> own = report.actions().stream()
                .sorted(Comparator.comparing(action -> action.mark() != MarkedAction.Mark.CUTS))
                .limit(MAX_ACTIONS)
                .map(action -> retitled(action, shortened(action.item().text(), LONGEST_ITEM)));
        Stream<MarkedAction> offer = report.offer().stream().map(action -> retitled(action, "Our suggestion"));
        return Stream.concat(own, offer).toList();
    }

    private static MarkedAction retitled(MarkedAction action, String text) {
        ActionItem item =
                new ActionItem(text, action.item().kind(), action.item().cost());
        return new MarkedAction(item, action.mark(), action.label(), action.reason(), action.price());
    }

    private static List<String> timeline(IncidentTimeline timeline) {
        List<String> lines = new ArrayList<>();
        timeline.milestones().forEach((milestone, at) -> lines.add(milestone.label() + ": " + at));
        timeline.entries().forEach(entry -> lines.add(Words.joinNonEmpty(": ", entry.at(), entry.text())));
        return lines;
    }

    private static List<String> answers(Incident told) {
        List<String> lines = new ArrayList<>();
        Question.ALL.stream()
                .filter(question -> !Question.PROSE.contains(question) && !question.equals(Question.SEED))
                .forEach(question -> answer(told, question).ifPresent(lines::add));
        told.configured().ifPresent(real -> lines.add("The real retry settings: " + real.words()));
        told.tried().forEach(step -> lines.add(step.words()));
        return lines;
    }

    private static <T> Optional<String> answer(Incident told, Question<T> question) {
        return told.answer(question)
                .map(given -> question.prompt().replace("your report", "the report") + " "
                        + StringUtils.capitalize(question.words(given)) + ".");
    }

    private static List<String> firstFew(List<String> texts) {
        return texts.stream().limit(MAX_POINTS).toList();
    }

    private static Line line(Claim claim) {
        return new Line(claim.text(), claim.source().label());
    }

    private static Section plain(String heading, String style, List<String> texts) {
        return section(heading, style, texts.stream().map(text -> new Line(text, "")));
    }

    private static Section section(String heading, String style, Stream<Line> lines) {
        List<Line> filled = lines.filter(line -> !line.text().isBlank()).toList();
        return new Section(heading, style, List.of(), filled, List.of());
    }

    private static List<Section> present(Section... sections) {
        return Stream.of(sections)
                .filter(section -> section.figures().size()
                                + section.lines().size()
                                + section.actions().size()
                        > 0)
                .toList();
    }

    public static String shortened(String text, int most) {
        String line = StringUtils.normalizeSpace(text);
        return line.codePointCount(0, line.length()) <= most
                ? line
                : line.substring(0, line.offsetByCodePoints(0, most - 1)).strip() + "…";
    }
}
