package retrystorm.app.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.scenario.Validator;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.OrderPlan;
import retrystorm.teaching.drill.Round;

/**
 * All that a trainee has done in a round, so that it can be resumed.
 *
 * @param time where the clock stands, in nanoseconds
 * @param answered whether the debrief has been asked for, after which the named cause cannot change
 */
record SavedRound(
        long time,
        boolean begun,
        boolean answered,
        @Nullable HiddenCause named,
        OrderPlan plan) {
    private static final int FIELDS = 4;

    /** @param actions whole numbers: the drill's fingerprint, the two flags, the cause, and each order's pause and index */
    record Text(String clock, String actions) {}

    static SavedRound untouched(Drill drill) {
        return new SavedRound(drill.start(), false, false, null, OrderPlan.NOTHING);
    }

    /** Returns empty if the text is damaged, or was written before the drill's author changed its orders or causes. */
    static Optional<SavedRound> parse(Text text, Round round) {
        Drill drill = round.drill();
        long end = drill.system().duration();
        long[] numbers = Stream.of(text.actions().split(" ", -1))
                .mapToLong(word -> NumberUtils.toLong(word, -1))
                .toArray();
        if (numbers.length < FIELDS
                || (numbers.length - FIELDS) % 2 != 0
                || numbers[0] != fingerprint(drill)
                || !isWithin(numbers[3], 0, drill.causes().size())) {
            return Optional.empty();
        }
        OrderPlan plan = OrderPlan.NOTHING;
        for (int i = FIELDS; i < numbers.length; i += 2) {
            if (!isWithin(numbers[i], 0, end)
                    || !isWithin(numbers[i + 1], 0, drill.orders().size() - 1L)) {
                return Optional.empty();
            }
            List<OrderPlan.Step> steps = new ArrayList<>(plan.steps());
            steps.add(new OrderPlan.Step(numbers[i], drill.orders().get((int) numbers[i + 1])));
            plan = new OrderPlan(List.copyOf(steps));
        }
        HiddenCause named = numbers[3] == 0 ? null : drill.causes().get((int) numbers[3] - 1);
        boolean begun = numbers[1] == 1;
        boolean answered = begun && numbers[2] == 1 && named != null;
        long clock = Math.max(drill.start(), Math.min(end, NumberUtils.toLong(text.clock())));
        long time = answered ? end : begun ? clock : drill.start();
        return Validator.flaws(round.under(plan)).isEmpty()
                ? Optional.of(new SavedRound(time, begun, answered, named, plan))
                : Optional.empty();
    }

    Text print(Drill drill) {
        long cause = named == null ? 0 : drill.causes().indexOf(named) + 1;
        List<Long> numbers = new ArrayList<>(List.of(fingerprint(drill), begun ? 1L : 0L, answered ? 1L : 0L, cause));
        for (OrderPlan.Step step : plan.steps()) {
            numbers.add(step.pause());
            numbers.add((long) drill.orders().indexOf(step.order()));
        }
        return new Text(
                String.valueOf(time), numbers.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }

    private static long fingerprint(Drill drill) {
        List<String> parts =
                new ArrayList<>(List.of(drill.start() + " " + drill.system().duration()));
        drill.orders().forEach(order -> parts.add(order.key() + " " + order.takes()));
        drill.causes().forEach(cause -> parts.add(cause.key()));
        return KeyedRandom.of(String.join("\n", parts)) >>> Integer.SIZE;
    }

    private static boolean isWithin(long value, long least, long most) {
        return value >= least && value <= most;
    }
}
