package retrystorm.postmortem.incident;

import java.util.List;
import java.util.OptionalDouble;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** An amount of traffic, as a range of multiples of normal. A report that gives no number sets only the least. */
public record TrafficLevel(double least, double most) implements Answers.Worded {
    public static final TrafficLevel NORMAL = of(1);
    /** Traffic below this level counts as normal. */
    public static final TrafficLevel HIGHER = new TrafficLevel(1.15, Double.POSITIVE_INFINITY);

    public static final TrafficLevel MUCH_HIGHER = new TrafficLevel(2, Double.POSITIVE_INFINITY);
    static final List<TrafficLevel> IN_WORDS = List.of(NORMAL, HIGHER, MUCH_HIGHER);
    private static final Quantity MULTIPLE = Quantity.number(0.01, 10_000);

    public static TrafficLevel of(double multiple) {
        return new TrafficLevel(multiple, multiple);
    }

    /** Reads "normal", "higher", "much higher", or a multiple such as "3x". */
    static TrafficLevel parse(String text) {
        String typed = Spelling.fold(Lengths.withoutApproximation(text));
        String words = typed.replace('-', ' ').replaceFirst(" than (normal|usual)$", "");
        for (TrafficLevel level : IN_WORDS) {
            if (level.print().equals(words)) {
                return level;
            }
        }
        String number = typed.replaceFirst("^[x×]|([x×]|times)( normal)?$", "");
        if (!number.strip().matches("[\\d.,]+")) {
            throw new BadInputException(Spelling.quote(text)
                    + " is not an amount of traffic. Write normal, higher, much higher, or a multiple such as 3x.");
        }
        return of(MULTIPLE.parse(number));
    }

    /** The multiple of normal, if a number was given. */
    public OptionalDouble multiple() {
        return least == most ? OptionalDouble.of(least) : OptionalDouble.empty();
    }

    public boolean isHigh() {
        return least >= HIGHER.least;
    }

    String print() {
        if (least == most) {
            return least == 1 ? "normal" : MULTIPLE.print(least) + "x";
        }
        return equals(HIGHER) ? "higher" : "much higher";
    }

    /** Worded to follow "The traffic was". */
    @Override
    public String words() {
        return least != most ? print() + " than normal" : least == 1 ? print() : Words.times(least) + " normal";
    }
}
