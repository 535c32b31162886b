package retrystorm.postmortem.incident;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;

/** How often an outage happens, as times a year. */
public final class OutageFrequency {
    private static final Quantity NUMBER = Quantity.number(0.001, 100_000);
    private static final Map<String, Double> IN_A_YEAR =
            Map.of("day", 365.0, "week", 52.0, "month", 12.0, "quarter", 4.0, "year", 1.0);
    private static final Pattern WRITTEN = Pattern.compile(
            "(?:([\\d.]+) ?(?:times?|x)? ?)?(?:an?|per|every|each|in|/) ?([\\d.]+)? ?(day|week|month|quarter|year)s?");

    private OutageFrequency() {}

    /** Reads "twice a year", "3 a month", "every 2 years" or "weekly". */
    public static double parse(String text) {
        Matcher parts = WRITTEN.matcher(Spelling.fold(text)
                .replaceAll("\\b(once|one)\\b", "1")
                .replaceAll("\\b(twice|two)\\b", "2")
                .replaceAll("\\bthree\\b", "3")
                .replaceAll("\\bfour\\b", "4")
                .replace("daily", "a day")
                .replaceFirst("^(\\w+)ly$", "a $1"));
        if (!parts.matches()) {
            throw new BadInputException(Spelling.quote(text)
                    + " does not say how often. Write it as twice a year, 3 a month or every 2 years.");
        }
        double times = parts.group(1) == null ? 1 : NUMBER.parse(parts.group(1));
        double periods = parts.group(2) == null ? 1 : NUMBER.parse(parts.group(2));
        return NUMBER.parse(String.valueOf(times * IN_A_YEAR.getOrDefault(parts.group(3), 1.0) / periods));
    }

    public static String print(double timesAYear) {

        if (timesAYear < 1) {
            return "once every " + NUMBER.print(Math.rint(1e6 / timesAYear) / 1e6) + " years";
        }
        return (timesAYear == 1 ? "once" : timesAYear == 2 ? "twice" : NUMBER.print(timesAYear) + " times") + " a year";
    }
}
