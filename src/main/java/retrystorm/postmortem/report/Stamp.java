package retrystorm.postmortem.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.postmortem.time.CalendarDay;
import retrystorm.postmortem.time.ClockTime;

/** A date or a clock time, and where it stands in a sentence. */
sealed interface Stamp {
    String ZONE = "(?:UTC|GMT)(?:[+-]\\d\\d?(?::?[03]0|:45)?(?![\\d:]))?|[PMCE][SD]?T|[CE]ES?T|[BIJK]ST|SGT|HKT|BRT|MSK"
            + "|(?:A[ECW]|NZ)[SD]T|(?:US/)?Pacific|US/Eastern|(?:Eastern|Central|Mountain) Time";
    Pattern TIME = Pattern.compile(ClockTime.WRITTEN + "(?:\\.(?= (?:" + ZONE + ")\\b))?" + "(?: ?\\(?(" + ZONE
            + "|Z|[+]\\d\\d:?\\d\\d| -[01]\\d[03]0)\\)?)?(?!\\w|[:.]\\d)");

    /** A version such as 1.12.30 is no date, and neither are the words "5 may". */
    Pattern NOT_A_DATE = Pattern.compile("\\d\\d?[-.]\\d+[-.]\\d\\d|\\d{4}[.].*|\\w+ (?:of )?(?!of )[a-z].*");

    /** The start of a range of days within one month, as in "14-15 November". The second day's number follows it. */
    Pattern FIRST_OF_A_RANGE = Pattern.compile("(\\d\\d?)(?:st|nd|rd|th)?( ?[-–—/&] ?| (?:to|and|until) )(?=\\d)");

    /** These words, beside a time with no zone and no am or pm, make it a length of time, a ratio or a version. */
    Pattern NOT_AFTER =
            Pattern.compile("(?i)\\b(?:took|takes|last(?:ed|ing)|duration|ratio|downtime|elapsed|total|mtt[rd]"
                    + "|time to \\w+|version|port|within|for)(?: of| was| is| about| only|[:|*() ]){1,6}$");

    Pattern NOT_BEFORE = Pattern.compile(" (?:hours|hrs|h|min|minutes|seconds|ratio|split|scale|aspect|odds)\\b");
    Pattern LEADS_TO_A_TIME = Pattern.compile(
            "(?i)(?:^|[^a-z( ]|\\b(?:at|by|from|to|until|and|between|around|about|approximately|since|after|before)|day) ?$");

    int start();

    int end();

    /** @param meanings two if the day and the month could be either way round */
    record Day(int start, int end, List<CalendarDay> meanings) implements Stamp {
        int year() {
            return meanings.get(0).year();
        }

        /** Days since 1970. A date with no year is put in the year that brings it nearest to another day. */
        int number(int near) {
            CalendarDay date = meanings.get(0);
            CalendarDay other = CalendarDay.ofEpochDay(near);
            int years = (int) Math.round((near - date.inYear(other.year()).number()) / 365.0);
            return (year() > 0 ? date : date.inYear(other.year() + years)).number();
        }
    }

    /** @param open whether it would need am or pm in a report that uses those */
    record Time(int start, int end, int second, boolean amPm, boolean open, String zone) implements Stamp {}

    static List<Stamp> in(String text) {
        List<Stamp> stamps = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            // This is no look-behind in the pattern, because the page's scan all the text before them.
            char before = at == 0 ? ' ' : text.charAt(at - 1);
            boolean inWord = Character.isLetterOrDigit(before) || "_:.+#$=".indexOf(before) >= 0;
            boolean afterDate =
                    !stamps.isEmpty() && stamps.get(stamps.size() - 1).end() == at;
            if ((inWord && !afterDate) || "0123456789ADFJMNOS".indexOf(text.charAt(at)) < 0) {
                continue;
            }
            Day day = Optional.ofNullable(day(text, at)).orElse(firstOfRange(text, at));
            Matcher time = TIME.matcher(StringUtils.mid(text, at, 60));
            if (day != null) {
                stamps.add(day);
                at = day.end() - 1;
            } else if (time.lookingAt()) {
                Optional<Time> found = Optional.ofNullable(time(time, at, text));
                found.ifPresent(stamps::add);
                at = found.map(Time::end).orElse(at + time.end()) - 1;
            }
        }
        return stamps;
    }

    static String zone(String written) {
        return written.replaceFirst("^(?:Z|GMT|UTC|(?:UTC|GMT)?[+]0[0:]*)$", "UTC")
                .replaceFirst("^(?:US/)?([PECM])[a-z].*", "$1T");
    }

    private static @Nullable Day day(String text, int at) {
        Matcher date = CalendarDay.WRITTEN.matcher(StringUtils.mid(text, at, 60));
        return date.lookingAt()
                        && !CalendarDay.meanings(date).isEmpty()
                        && !NOT_A_DATE.matcher(date.group()).matches()
                ? new Day(at, at + date.end(), CalendarDay.meanings(date))
                : null;
    }

    private static @Nullable Day firstOfRange(String text, int at) {
        Matcher start = FIRST_OF_A_RANGE.matcher(StringUtils.mid(text, at, 20));
        Day end = start.lookingAt() ? day(text, at + start.end()) : null;
        if (end == null || end.meanings().size() > 1) {
            return null;
        }
        CalendarDay last = end.meanings().get(0);
        int first = Integer.parseInt(start.group(1));
        // A title such as "Incident 4 - 15 November" has a dash between spaces, and is no range.
        int longest = start.group(2).matches(" [-–—/] ") ? 1 : last.day() - 1;
        boolean endsAName = at > 0 && text.charAt(at - 1) == '-';
        return !endsAName && first > 0 && first < last.day() && last.day() - first <= longest
                ? new Day(at, at + start.start(2), List.of(new CalendarDay(last.year(), last.month(), first)))
                : null;
    }

    private static @Nullable Time time(Matcher m, int at, String text) {
        double seconds = ClockTime.seconds(m);
        boolean amPm = m.group(5) != null;
        String zone = StringUtils.stripToEmpty(m.group(6));
        // After a time with no seconds, "-07:00" is the end of a range and not a zone.
        if (m.group(4) != null && StringUtils.mid(text, at + m.end(), 6).matches("-[01]\\d:[03]0")) {
            zone = StringUtils.mid(text, at + m.end(), 6);
        }
        if (Double.isNaN(seconds) || (!amPm && (m.group(3) == null || (zone.isEmpty() && !isClock(m, at, text))))) {
            return null;
        }
        boolean open = !amPm && seconds < 13 * ClockTime.HOUR && !m.group(1).startsWith("0") && !zone.matches("UTC|Z");
        int end = at + m.end() + (m.group(6) == null ? zone.length() : 0);
        return new Time(at, end, (int) seconds, amPm, open, zone.isEmpty() ? "" : zone(zone));
    }

    private static boolean isClock(Matcher m, int at, String text) {
        String before = text.substring(Math.max(0, at - 30), at);
        String after = StringUtils.mid(text, at + m.end(), 12);
        return ClockTime.isPlain(m)
                && (!NOT_AFTER.matcher(before.replaceAll("(uled|nned) for", "")).find()
                        || after.matches(" ?[-–—] ?\\d\\d?:.*"))
                && (!NOT_BEFORE.matcher(after).lookingAt() || before.matches("(?i).*\\bat "))
                && (m.group(1).length() == 2 || LEADS_TO_A_TIME.matcher(before).find());
    }
}
