package retrystorm.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;

/** One parameter of one owner over time: a permanent value, and the temporary values that override it. */
final class ParameterTrack<T> {
    /** A ramp is applied in this many steps, each with the value at its midpoint. */
    private static final int RAMP_STEPS = 1000;

    private final Parameter<T> parameter;
    private final Deque<Segment<T>> temporary = new ArrayDeque<>();
    private Segment<T> lasting;

    private record Segment<T>(@Nullable Event event, T from, T to) {}

    ParameterTrack(Parameter<T> parameter, T start) {
        this.parameter = parameter;
        lasting = new Segment<>(null, start, start);
    }

    void apply(Event event, T value) {
        Segment<T> segment = new Segment<>(event, valueOf(inForce(event.at()), event.at()), value);
        if (event.duration() > 0) {
            temporary.push(segment);
        } else {
            lasting = segment;
        }
    }

    Settings writeTo(Settings settings, long now) {
        return settings.with(parameter, valueOf(inForce(now), now));
    }

    /** As {@link #writeTo}, but ignoring temporary values. */
    Settings writeLastingTo(Settings settings, long now) {
        return settings.with(parameter, valueOf(lasting, now));
    }

    Optional<Event> temporaryEvent(long now) {
        return Optional.ofNullable(inForce(now).event()).filter(event -> event.duration() > 0);
    }

    long nextChange(long now) {
        Event event = inForce(now).event();
        if (event == null) {
            return Time.NEVER;
        }
        long endsAt = event.duration() > 0 ? event.end() : Time.NEVER;
        long elapsed = now - event.at();
        if (elapsed >= event.ramp()) {
            return endsAt;
        }
        long step = step(event);
        return Math.min(endsAt, event.at() + Math.min(event.ramp(), (elapsed / step + 1) * step));
    }

    private Segment<T> inForce(long now) {
        while (!temporary.isEmpty()
                && requireNonNull(temporary.getFirst().event()).end() <= now) {
            temporary.pop();
        }
        return temporary.isEmpty() ? lasting : temporary.getFirst();
    }

    @SuppressWarnings("unchecked") // Only a Parameter<Double> has a Quantity for its type.
    private T valueOf(Segment<T> segment, long now) {
        Event event = segment.event();
        if (event == null
                || now - event.at() >= event.ramp()
                || !(parameter.type() instanceof Quantity quantity
                        && segment.from() instanceof Double from
                        && segment.to() instanceof Double to)
                || Double.isInfinite(from + to)) {
            return segment.to();
        }
        long step = step(event);
        long stepStart = (now - event.at()) / step * step;
        double share = (stepStart + Math.min(event.ramp(), stepStart + step)) / 2.0 / event.ramp();
        return (T) Double.valueOf(quantity.nearest(from + (to - from) * share));
    }

    private static long step(Event event) {
        return Math.max(1, event.ramp() / RAMP_STEPS);
    }
}
