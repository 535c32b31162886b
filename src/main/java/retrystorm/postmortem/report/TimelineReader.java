package retrystorm.postmortem.report;

import static retrystorm.postmortem.time.ClockTime.HOUR;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Words;
import retrystorm.postmortem.report.PastedReport.Entry;
import retrystorm.postmortem.report.Stamp.Day;
import retrystorm.postmortem.report.Stamp.Time;
import retrystorm.postmortem.time.CalendarDay;

/** Reads one report from top to bottom, and puts each time on the day that was last stated or that follows from it. */
final class TimelineReader {
    private static final int MAX_ENTRIES = 500;
    private static final Day NO_DATE = new Day(0, 0, List.of(new CalendarDay(2001, 7, 1)));
    private static final Pattern DECLARED_ZONE =
            Pattern.compile("\\b[Tt]ime(?:s|stamps| ?zone|line)?\\b.{0,30}?\\b(" + Stamp.ZONE + ")\\b");

    final Set<String> notes = new LinkedHashSet<>();
    private final Set<Entry> entries = new LinkedHashSet<>();
    private final Set<Entry> fromRows = new HashSet<>();
    private String declaredZone = "";
    private Moment previous = new Moment(0, -1, false, false);
    private boolean dated;
    private boolean withYear;
    private boolean twelveHour;
    private boolean comparable = true;

    /** The second is -1 for a date alone. The day may go back once midnight has passed, or if rows run newest first. */
    private record Moment(int day, int second, boolean row, boolean mayGoBack) {}

    List<Entry> read(String text) {
        // Until a date is stated, times are put on the first one. A date with no year is put near the first that has
        // one.
        List<Day> days = Stamp.in(text).stream()
                .filter(Day.class::isInstance)
                .map(Day.class::cast)
                .toList();
        int near = days.stream()
                .filter(day -> day.year() > 0)
                .findFirst()
                .orElse(NO_DATE)
                .number(0);
        previous = new Moment(days.isEmpty() ? near : days.get(0).number(near), -1, false, false);
        ReportSentence.in(text).forEach(this::read);
        List<String> zones = entries.stream()
                .map(Entry::zone)
                .filter(zone -> !zone.isEmpty())
                .distinct()
                .toList();
        if (zones.size() > 1) {
            keepOrder("The report names different time zones: " + Words.list(zones) + ". Put its times in one zone.");
        }
        int first = entries.stream().mapToInt(Entry::day).min().orElse(0);
        return entries.stream()
                .filter(entry -> !repeatsARow(entry))
                .sorted(Comparator.comparingLong(one -> comparable ? 24L * HOUR * one.day() + one.second() : 0))
                .map(one -> new Entry(one.day() - first, one.second(), one.date(), one.zone(), one.text()))
                .toList();
    }

    private void read(ReportSentence sentence) {
        List<Stamp> stamps = sentence.stamps();
        int lastTime = stamps.stream().map(Time.class::isInstance).toList().lastIndexOf(true);
        if (lastTime < 0) {
            DECLARED_ZONE.matcher(sentence.text()).results().forEach(zone -> declaredZone = Stamp.zone(zone.group(1)));
        }
        // A date that a row's text mentions, or that comes after a sentence's times, is not the day of the story.
        int datesBefore = sentence.isRow() ? sentence.leading() : lastTime < 0 ? stamps.size() : lastTime;
        Moment opening = null;
        for (int i = 0; i < Math.min(stamps.size(), 2 * MAX_ENTRIES) && entries.size() < MAX_ENTRIES; i++) {
            if (stamps.get(i) instanceof Day day && i < datesBefore) {
                if (opening == null && sentence.endsRangeOfDays(i)) {
                    notes.add(
                            "The report gives a range of days, so its times are taken to start on the first of them.");
                } else {
                    state(day);
                }
            } else if (stamps.get(i) instanceof Time time && !sentence.restates(i)) {
                add(sentence, i, time);
                opening = opening == null ? previous : opening;
            }
        }
        // The story goes on from a sentence's first time. Its others look back or ahead.
        previous = opening == null ? previous : opening;
        if (entries.size() == MAX_ENTRIES || stamps.size() > 2 * MAX_ENTRIES) {
            notes.add("The report has too many times to list, so the later ones are left out.");
        }
    }

    private void state(Day day) {
        dated = day.meanings().size() == 1;
        int number = dated ? day.number(previous.day) : previous.day;
        withYear = day.year() > 0 || (withYear && Math.abs(number - previous.day) < 31);
        previous = new Moment(number, -1, false, false);
        if (!dated) {
            keepOrder("A date is left out, because it is not clear whether it has the day or the month first.");
        }
    }

    private void add(ReportSentence sentence, int index, Time time) {
        Time end = Objects.requireNonNullElse(sentence.rangeEnd(index), time);
        boolean endsRange = sentence.rangeEnd(index - 1) != null;
        Day own = sentence.dateAfter(index);
        int ahead = own == null ? 0 : own.number(previous.day) - previous.day;
        // In "between 23:00 and 01:00 on 2 May", the date is the end's alone if the day before was last stated.
        if (own != null && !(ahead == 1 && end.second() < time.second()) && !(ahead == 0 && endsRange)) {
            state(own);
        }
        int second = time.second();
        twelveHour = end.amPm() || (twelveHour && time.open());
        if (time.open() && twelveHour && (end.amPm() || previous.second >= 0)) {
            int earliest = end.amPm() ? end.second() - 12 * HOUR + 1 : previous.second - 2 * HOUR;
            second = Math.floorMod(earliest + Math.floorMod(second - earliest, 12 * HOUR), 24 * HOUR);
            notes.add("A time with no am or pm is put in the half of the day that fits the times beside it. Check it.");
        }
        int step = previous.second < 0 ? 0 : second - previous.second;
        boolean rows = previous.row && sentence.isRow();
        // Prose often returns to the morning, so it takes a longer step back than a row does to mean the next day.
        boolean next = step < (endsRange ? 0 : rows ? -12 * HOUR : -18 * HOUR);
        boolean back = step > 18 * HOUR && !endsRange && previous.mayGoBack;
        if (next || back) {
            notes.add("The times seem to pass midnight where the report gives no new date. Check the days.");
        }
        int day = previous.day + (next ? 1 : back ? -1 : 0) + second / (24 * HOUR);
        boolean mayGoBack = next || (!back && (previous.mayGoBack || (rows && step < 0)));
        previous = new Moment(day, second % (24 * HOUR), sentence.isRow(), mayGoBack);
        String zone = StringUtils.defaultString(StringUtils.firstNonEmpty(time.zone(), end.zone(), declaredZone));
        CalendarDay date = CalendarDay.ofEpochDay(day);
        Entry entry = new Entry(
                day,
                previous.second,
                dated ? (withYear ? date : date.inYear(0)).words() : "",
                zone,
                sentence.textFor(time));
        entries.add(entry);
        if (sentence.isRow()) {
            fromRows.add(entry);
        }
    }

    /** A summary often mentions a time that the report's own timeline describes better. */
    private boolean repeatsARow(Entry entry) {
        return !fromRows.contains(entry)
                && fromRows.stream()
                        .anyMatch(row -> row.day() == entry.day()
                                && row.second() == entry.second()
                                && (comparable || row.zone().equals(entry.zone())));
    }

    private void keepOrder(String why) {
        comparable = false;
        notes.add(why + " The times are listed in the report's own order.");
    }
}
