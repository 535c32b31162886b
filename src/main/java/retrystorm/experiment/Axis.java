package retrystorm.experiment;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.Precision;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.param.Unit;
import retrystorm.picture.chart.Ticks;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Demand;

/** A parameter to vary, and the values to try. */
public record Axis(String path, Address<?> address, List<Assignment<?>> values) {
    private static final int MAX_VALUES = 200;
    private static final Pattern RANGE = Pattern.compile("(.{1,200}?)\\.\\.(.+):\\s*(\\d{1,6})\\s*");

    /** Reads {@code PATH=LOW..HIGH:COUNT} or {@code PATH=A,B,C}. */
    public static Axis parse(String text, Scenario scenario) {
        int equals = text.indexOf('=');
        if (equals < 0) {
            throw new BadInputException("Write PATH=LOW..HIGH:COUNT or PATH=A,B,C, such as users.rate=20/s..90/s:8.");
        }
        String path = text.substring(0, equals).strip();
        Address<?> address = Address.parse(path, scenario.owners());
        if (PolicyPlaces.replaces(address, scenario)) {
            throw new BadInputException("Your policy replaces this setting, so every run would be the same.");
        }
        return of(path, address, text.substring(equals + 1));
    }

    public static Axis of(String path, Address<?> address, String values) {
        Matcher range = RANGE.matcher(values);
        List<String> texts;
        if (range.matches() && address.parameter().type() instanceof Quantity quantity) {
            texts = evenlySpaced(
                    quantity,
                    quantity.parse(range.group(1)),
                    quantity.parse(range.group(2)),
                    Integer.parseInt(range.group(3)));
        } else if (values.contains("..")) {
            throw new BadInputException("A range is of numbers and ends with a count, such as 20/s..90/s:8.");
        } else if (values.matches(".*\\d,0\\d\\d.*")) {
            throw new BadInputException("A comma separates values. Write 1000, with no thousands separator.");
        } else {
            // A comma inside brackets is part of a list value, such as [timeout, error].
            texts = List.of(values.split(",(?![^\\[\\]]*+\\])", -1));
        }
        if (texts.size() > MAX_VALUES) {
            throw new BadInputException("The limit is " + MAX_VALUES + " values.");
        }
        return new Axis(
                path,
                address,
                texts.stream().<Assignment<?>>map(address::toText).distinct().toList());
    }

    /** Suggests values around the scenario's own, in the form that {@link #of} reads. */
    public static String suggestion(Address<?> address, Scenario scenario, int count) {
        Parameter<?> parameter = address.parameter();
        if (!(parameter.type() instanceof Quantity quantity)) {
            return parameter.type() instanceof Choice<?> choice
                    ? String.join(", ", choice.words())
                    : "[], [timeout], [timeout, error], [timeout, error, rejected]";
        }
        if (parameter.equals(CallParameters.ATTEMPTS)) {
            return "1, 2, 3, 4, 5, 8, unlimited";
        }
        Settings own = scenario.settings(scenario.ownersAt(address).get(0));
        double now = (Double) own.get(parameter);
        double utilization = Demand.of(scenario).bottleneck().utilization();
        List<Double> stops = parameter.sliderScale().stops().stream()
                .filter(Double::isFinite)
                .toList();
        double high = quantity.unit() == Unit.SHARE
                ? 1
                : now == 0 || Double.isInfinite(now) ? stops.get(stops.size() * 3 / 4) : 3 * now;
        if (parameter.equals(ClientParameters.RATE) && now > 0 && utilization > 0.05) {
            high = Math.max(now, 1.2 * now / utilization);
        }
        double step = Ticks.top(high / count);
        if (now > 0 && Double.isFinite(now)) {
            // Prefer a round step that lands on the scenario's own value.
            double rough = step;
            step = DoubleStream.of(rough, Ticks.step(rough), Ticks.step(rough / 2), now / Math.ceil(now / rough))
                    .filter(each -> Precision.equals(Math.rint(now / each) * each, now, 1e-9)
                            && (quantity.unit() != Unit.COUNT || each == Math.rint(each)))
                    .findFirst()
                    .orElse(rough);
        }
        step = quantity.unit() == Unit.COUNT ? Math.ceil(step) : step;
        int steps = Math.max(2, Math.min(2 * count, (int) Math.ceil(high / step - 1e-9)));
        // The autoscaler's minimum must not exceed its maximum.
        double least = parameter.equals(ReplicaParameters.AUTOSCALE_MAX) ? own.get(ReplicaParameters.AUTOSCALE_MIN) : 0;
        double most = parameter.equals(ReplicaParameters.AUTOSCALE_MIN)
                ? own.get(ReplicaParameters.AUTOSCALE_MAX)
                : Quantity.UNBOUNDED;
        return quantity.print(quantity.nearest(Math.max(least, step))) + ".."
                + quantity.print(quantity.nearest(Math.min(most, step * steps))) + ":" + steps;
    }

    public String label() {
        return address.parameter().label()
                + (address.owner() == null ? "" : " (" + address.owner().label() + ")");
    }

    /** Returns the scenario's own value, or empty if that differs between its parts. */
    public Optional<Assignment<?>> ownValue(Scenario scenario) {
        List<Assignment<?>> own = ownValues(address, scenario);
        return own.size() == 1 ? Optional.of(own.get(0)) : Optional.empty();
    }

    private static <T> List<Assignment<?>> ownValues(Address<T> address, Scenario scenario) {
        return scenario.ownersAt(address).stream()
                .<Assignment<?>>map(owner -> address.to(scenario.settings(owner).get(address.parameter())))
                .distinct()
                .toList();
    }

    /** Returns the fractional index of the scenario's own value among these, or NaN if it lies outside them. */
    public double positionOf(Scenario scenario) {
        Object own = ownValue(scenario).map(Assignment::value).orElse(null);
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i).value().equals(own)) {
                return i;
            }
        }
        for (int i = 1; i < values.size(); i++) {
            if (own instanceof Double now
                    && values.get(i - 1).value() instanceof Double before
                    && values.get(i).value() instanceof Double after
                    && (now - before) * (after - now) > 0) {
                return i - 1 + (Double.isInfinite(after + before) ? 0.5 : (now - before) / (after - before));
            }
        }
        return Double.NaN;
    }

    private static List<String> evenlySpaced(Quantity quantity, double low, double high, int count) {
        if (count < 2 || count > MAX_VALUES || Double.isInfinite(low + high)) {
            throw new BadInputException("A range has two finite ends, and a count from 2 to " + MAX_VALUES + ".");
        }
        return IntStream.range(0, count)
                .mapToDouble(i -> BigDecimal.valueOf(low + (high - low) * i / (count - 1))
                        .round(new MathContext(6))
                        .doubleValue())
                .mapToObj(value -> quantity.print(quantity.nearest(value)))
                .toList();
    }
}
