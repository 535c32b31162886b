package retrystorm.teaching.challenge;

import java.math.BigDecimal;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;

/** The numbers from low to high, in steps of the last decimal place that either end is written with. */
public record NumberRange(BigDecimal low, BigDecimal high) {
    private static final int MAX_STEPS = 1_000_000;

    static NumberRange parse(String text) {
        String[] ends = text.split("\\.\\.", -1);
        if (ends.length != 2 || !NumberParser.isNumber(ends[0].strip()) || !NumberParser.isNumber(ends[1].strip())) {
            throw new BadInputException("A range is two numbers without units, such as 60..140 or 0.5..1.5.");
        }
        BigDecimal low = NumberParser.UNDECIDED.parse(ends[0].strip());
        BigDecimal high = NumberParser.UNDECIDED.parse(ends[1].strip());
        int decimals = Math.max(0, Math.max(low.scale(), high.scale()));
        double steps = high.subtract(low).movePointRight(decimals).doubleValue();
        if (steps < 1 || steps > MAX_STEPS) {
            throw new BadInputException("A range goes from low to high, in at most a million steps.");
        }
        return new NumberRange(low.setScale(decimals), high.setScale(decimals));
    }

    int size() {
        return high.subtract(low).movePointRight(low.scale()).intValue() + 1;
    }

    BigDecimal at(int index) {
        return low.add(BigDecimal.valueOf(index, low.scale()));
    }

    /** The index of the number that is closest to a value. */
    int nearest(double value) {
        double steps = BigDecimal.valueOf(value)
                .subtract(low)
                .movePointRight(low.scale())
                .doubleValue();
        return (int) Math.max(0, Math.min(size() - 1, Math.round(steps)));
    }

    public String describe() {
        return low.toPlainString() + " to " + high.toPlainString();
    }
}
