package retrystorm.teaching.lesson;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.metrics.Columns;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.Metric;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Score;
import retrystorm.scenario.Address;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Says in plain words what a figure measures, for a comparison or an exercise whose author has not named it. */
final class FigureName {
    private static final Map<String, String> OPERATORS =
            Map.of("+", " plus ", "-", " minus ", "*", " times ", "/", " divided by ");

    private FigureName() {}

    static String of(Term term, Scenario scenario) {
        return StringUtils.capitalize(words(term, scenario));
    }

    static String words(Term term, Scenario scenario) {
        if (!term.operands().isEmpty()) {
            return Words.join(
                    OPERATORS.getOrDefault(term.word(), " " + term.word() + " "),
                    term.operands(),
                    operand -> operand.operands().isEmpty()
                            ? words(operand, scenario)
                            : "(" + words(operand, scenario) + ")");
        }
        Matcher parts = ExpressionParser.REFERENCE.matcher(term.word());
        if (ExpressionParser.literal(term.word()).isPresent() || !parts.matches()) {
            return term.word();
        }
        String name = parts.group(4);
        if (parts.group(2) == null) {
            return measure(name, scenario);
        }
        String rest = StringUtils.substringAfter(name, ".");
        String what = switch (StringUtils.substringBefore(name, ".")) {
            case "errors" ->
                measure("failed", scenario) + (scenario.owners(Scope.CLIENTS).size() > 1 ? " (" + rest + ")" : "");
            case "mean" -> column(rest, scenario) + ", on average";
            case "max" -> column(rest, scenario) + ", at the peak";
            default -> measure(rest, scenario);
        };
        return what + " from " + clock(parts.group(2)) + " to " + clock(parts.group(3));
    }

    /** A column of the time series has each count per second. */
    private static String column(String name, Scenario scenario) {
        boolean counted = scenario.owners().stream()
                .anyMatch(owner -> Metric.of(owner.scope()).stream()
                        .anyMatch(metric -> metric.kind() == Metric.Kind.COUNT
                                && Spelling.fold(new Columns.Column(owner, metric).name())
                                        .equals(name)));
        return measure(name, scenario) + (counted ? " per second" : "");
    }

    private static String measure(String name, Scenario scenario) {
        Map<String, String> known =
                new LinkedHashMap<>(Map.of("down", "time down", "worker_seconds", "worker-seconds"));
        for (Score score : Score.values()) {
            known.put(score.key(), StringUtils.uncapitalize(score.label()));
        }
        scenario.owners().forEach(owner -> addOwner(known, owner, scenario));
        if (known.containsKey(name)) {
            return ClientKind.of(scenario).reword(known.get(name));
        }
        try {
            Address<?> address = Address.parse(name, scenario.owners());
            Owner owner = address.owner();
            return StringUtils.uncapitalize(address.parameter().label())
                    + (owner == null ? "" : place(owner, scenario));
        } catch (BadInputException notASetting) {
            return name.replace('_', ' ').replace('.', ' ');
        }
    }

    private static void addOwner(Map<String, String> known, Owner owner, Scenario scenario) {
        Map<String, String> own = new LinkedHashMap<>();
        Metric.of(owner.scope()).forEach(metric -> own.put(metric.key(), metric.label()));
        for (Distribution distribution : Distribution.of(owner.scope())) {
            String what = distribution.key().replace("_ms", "").replace('_', ' ');
            Map.of("max", "longest ", "mean", "average ", "p50", "median ", "p99", "p99 ")
                    .forEach((part, word) -> own.put(distribution.key() + "." + part, word + what));
        }
        own.putAll(Map.of(
                Metric.ARRIVED.key(),
                "attempts received",
                Metric.HEDGES.key(),
                "hedged requests",
                "utilization",
                "utilisation",
                "amplification",
                "attempts per operation",
                "share_served",
                "share served"));
        String prefix = owner.scope().key() + "." + Spelling.fold(owner.key()) + ".";
        own.forEach((key, words) -> known.put(prefix + key, words + place(owner, scenario)));
    }

    private static String place(Owner owner, Scenario scenario) {
        List<Owner> peers = scenario.owners(owner.scope());
        if (peers.size() == 1 || owner.scope() != Scope.CALLS) {
            return peers.size() == 1 ? "" : " (" + owner.name() + ")";
        }
        boolean sole = peers.stream()
                        .filter(site -> site.callee().equals(owner.callee()))
                        .count()
                == 1;
        return (sole ? "" : " from " + owner.name()) + " to " + owner.callee();
    }

    private static String clock(String time) {
        return Words.clock(Time.ofSeconds((double) ExpressionParser.second(time)));
    }
}
