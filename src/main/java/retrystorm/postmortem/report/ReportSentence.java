package retrystorm.postmortem.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Spelling;
import retrystorm.postmortem.report.Stamp.Day;
import retrystorm.postmortem.report.Stamp.Time;

/** A sentence of prose, or a row of a timeline. The first {@code leading} of its stamps come before any of its words. */
record ReportSentence(String text, List<Stamp> stamps, int leading) {
    private static final Pattern LINE_END = Pattern.compile("(\\n)(?! {0,8}[a-z]|[AP]M\\b)");
    private static final Pattern SENTENCE_END =
            Pattern.compile("([.!?]) (?=[A-Z]|\\d\\d?:\\d)(?!(?:" + Stamp.ZONE + ")\\b)");
    private static final Pattern ROW_END = Pattern.compile("([.!?;]) (?=\\d\\d?:\\d)");
    private static final String WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]{0,3}day)?";
    private static final Pattern FILLER = Pattern.compile("(?:\\W|" + WEEKDAY + "|Posted|on|to|at|\\d\\d?[.)] ){0,16}");
    private static final String TO_ITS_DATE = "(?:[.,]? on |[ ,(]{0,2})(?:" + WEEKDAY + ",? )?(?:the )?";
    private static final String TO_RANGE_END = " ?(?:[-–—]|to|until|through|and) ?(?:approximately |about )?";
    private static final int LONGEST_TEXT = 500;

    static List<ReportSentence> in(String report) {
        String plain = Spelling.plainSpaces(report).replace("**", "").replace("pprox. ", "pproximately ");
        List<ReportSentence> lines = split(plain, LINE_END);
        boolean endsWithTime = !lines.isEmpty() && lines.get(lines.size() - 1).isTimeAlone();
        List<ReportSentence> joined = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            ReportSentence line = lines.get(i);
            // A time on a line of its own is above its text, but status pages put it below.
            int other = endsWithTime || line.text.startsWith("Posted") ? i - 1 : i + 1;
            if (line.isTimeAlone() && other >= 0 && lines.get(other).leading == 0) {
                line = of(line.text + " | " + (other < i ? joined.remove(joined.size() - 1) : lines.get(++i)).text);
            }
            joined.add(line);
        }
        return joined.stream()
                .flatMap(line -> split(line.text, line.isRow() ? ROW_END : SENTENCE_END).stream())
                .toList();
    }

    boolean isRow() {
        return stamps.stream().limit(leading).anyMatch(Time.class::isInstance);
    }

    @Nullable
    Time rangeEnd(int index) {
        return at(index) instanceof Time && after(index, TO_RANGE_END) instanceof Time end ? end : null;
    }

    boolean endsRangeOfDays(int index) {
        return at(index - 1) instanceof Day
                && after(index - 1, "(?:" + TO_RANGE_END + "| ?[/&] ?)(?:" + WEEKDAY + ",? )?") instanceof Day;
    }

    /** The date that follows a time, or follows the range that it starts, unless a date comes just before it. */
    @Nullable
    Day dateAfter(int index) {
        boolean dated = at(index - 1) instanceof Day && after(index - 1, "\\W{0,2}") != null;
        int last = rangeEnd(index) != null ? index + 1 : index;
        return !dated && after(last, last + 1 < leading ? ".*" : TO_ITS_DATE) instanceof Day day ? day : null;
    }

    /** Whether it gives the time before it again in another zone, as in "14:00 UTC (07:00 PDT)". */
    boolean restates(int index) {
        return at(index - 1) instanceof Time one
                && after(index - 1, " ?[(/|] ?") instanceof Time other
                && !List.of("", one.zone()).contains(other.zone());
    }

    /** A row loses the time that it starts with, unless that is a range. A long text is cut to the part near the time. */
    String textFor(Time time) {
        boolean range = rangeEnd(0) != null || (leading > 1 && rangeEnd(1) != null);
        String shown = isRow() && !range ? afterLeading() : StringUtils.strip(text, " |-*•");
        return StringUtils.abbreviate(shown, time.start() - LONGEST_TEXT / 2, LONGEST_TEXT);
    }

    private @Nullable Stamp at(int index) {
        return index >= 0 && index < stamps.size() ? stamps.get(index) : null;
    }

    /** The next stamp, if the text between the two matches a pattern. */
    private @Nullable Stamp after(int index, String gap) {
        Stamp next = at(index + 1);
        return next != null
                        && text.substring(stamps.get(index).end(), next.start()).matches(gap)
                ? next
                : null;
    }

    private String afterLeading() {
        String rest = text.substring(stamps.get(leading - 1).end());
        return StringUtils.stripEnd(StringUtils.stripStart(rest, " |:,.-–—)]*`>"), " |");
    }

    private boolean isTimeAlone() {
        return isRow() && afterLeading().isEmpty();
    }

    private static List<ReportSentence> split(String text, Pattern end) {
        return Stream.of(StringUtils.split(end.matcher(text).replaceAll("$1\0"), '\0'))
                .filter(part -> part.chars().anyMatch(Character::isLetterOrDigit))
                .map(part -> of(StringUtils.normalizeSpace(part)))
                .toList();
    }

    private static ReportSentence of(String text) {
        List<Stamp> stamps = Stamp.in(text);
        int leading = 0;
        for (int from = 0; leading < stamps.size(); from = stamps.get(leading++).end()) {
            if (!FILLER.matcher(text.substring(from, stamps.get(leading).start()))
                    .matches()) {
                break;
            }
        }
        return new ReportSentence(text, stamps, leading);
    }
}
