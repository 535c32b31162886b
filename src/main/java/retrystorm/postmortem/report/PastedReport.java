package retrystorm.postmortem.report;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.IncidentTimeline;
import retrystorm.teaching.lesson.Glossary;

/** A post-mortem's text with its terms marked, a draft of its timeline, and notes on what to check in that draft. */
public record PastedReport(List<Glossary.Span> spans, List<Entry> timeline, List<String> notes) {
    public static final int MAX_CHARACTERS = 200_000;
    private static final int LONGEST_LINE = 400;
    private static final int MIN_WORDS = 3;
    private static final int MAX_LINES = 12;
    private static final String BULLET = "^([-*•–]|\\d{1,2}[.)])\\s+";

    public static final String EXAMPLE = """
            The checkout outage of 14 March 2025 (a made-up example)

            Timeline
            14:05 A routine failover pauses the orders database, and checkout requests begin to hit their timeout.
            14:09 The on-call engineer is paged for high latency.
            14:20 The pause is traced to the failover.
            14:25 The failover is complete and the database is healthy, but 5xx errors stay at 80%.
            14:40 We restart checkout. It recovers for a minute, and then fails again.
            15:20 We turn on throttling at the gateway, and let traffic back in steps.
            15:35 Checkout is back to normal.

            Root cause
            Clients retry each failed request twice, with no backoff. Customer traffic was normal, but this retry storm \
            tripled the load and kept the service over its capacity long after the database was back.

            Action items
            - Rehearse database failovers in staging.
            - Alert on the error rate within a minute.
            - Add exponential backoff to the clients.
            """;

    /** The day counts from 0 at the earliest entry, and the second from midnight. The date and the zone may be empty. */
    public record Entry(int day, int second, String date, String zone, String text) {}

    /** The timeline as an incident keeps it. A time has its date, or else its day if the report spans several. */
    public List<IncidentTimeline.Entry> draft() {
        boolean dated = timeline.stream().noneMatch(entry -> entry.date().isEmpty());
        boolean oneDay = timeline.stream().allMatch(entry -> entry.day() == 0);
        return timeline.stream()
                .map(entry -> {
                    String day = dated ? entry.date() : oneDay ? "" : "day " + (entry.day() + 1);
                    return new IncidentTimeline.Entry(
                            Words.joinNonEmpty(" ", day, clock(entry.second()), entry.zone()), entry.text());
                })
                .toList();
    }

    private static String clock(int second) {
        List<Integer> parts = List.of(second / 3600, second / 60 % 60, second % 60);
        return Words.join(":", parts.subList(0, second % 60 == 0 ? 2 : 3), part -> (part < 10 ? "0" : "") + part);
    }

    /**
     * The lines from which action items can be picked: the last items of the text's lists or, if it was pasted without
     * bullets, its last short lines. Lines of the timeline are left out.
     */
    public static List<String> closingLines(String text) {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> line.length() <= LONGEST_LINE && !line.matches(".*\\d:\\d\\d.*"))
                .filter(line -> StringUtils.split(line).length >= MIN_WORDS)
                .toList();
        List<String> listed =
                lines.stream().filter(line -> line.matches(BULLET + ".*")).toList();
        List<String> offered = listed.isEmpty() ? lines : listed;
        return offered.stream()
                .skip(Math.max(0, offered.size() - MAX_LINES))
                .map(line -> line.replaceFirst(BULLET, ""))
                .distinct()
                .toList();
    }

    public static PastedReport read(String text, Glossary glossary) {
        if (text.length() > MAX_CHARACTERS) {
            throw new BadInputException("This text is over the limit of " + Words.count(MAX_CHARACTERS)
                    + " characters. Paste the report without its logs and appendices.");
        }
        TimelineReader reader = new TimelineReader();
        List<Entry> timeline = reader.read(text);
        return new PastedReport(
                glossary.mark(text), timeline, timeline.isEmpty() ? List.of() : List.copyOf(reader.notes));
    }
}
