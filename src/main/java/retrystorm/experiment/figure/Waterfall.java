package retrystorm.experiment.figure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import retrystorm.engine.Time;
import retrystorm.experiment.trace.Trace;
import retrystorm.metrics.Metric;
import retrystorm.param.Quantity;
import retrystorm.picture.chart.Ticks;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;

/** One operation's attempts through every layer, with a row for each. It shows all of them, or one page. */
public record Waterfall(Trace trace, int first, int count) implements Figure {
    private static final double TALLEST_ROW = 170;
    private static final double THICKEST = 90;
    private static final double LINE = 17;
    private static final double LABELLED_ROW = 15;
    private static final double AXIS = 24;
    private static final double LEGEND = 24;
    private static final String HEDGE = "hedge";

    public static Waterfall of(Trace trace) {
        return new Waterfall(trace, 0, trace.attempts().size());
    }

    @Override
    public String title() {
        return "One operation of " + trace.group().name() + ". "
                + trace.sentence().headline();
    }

    @Override
    public String caption() {
        return trace.sentence().text();
    }

    @Override
    public List<List<Object>> table() {
        List<List<Object>> rows =
                new ArrayList<>(List.of(List.of("call", "attempt", "activity", "from (ms)", "to (ms)", "outcome")));
        for (Trace.Attempt attempt : trace.attempts()) {
            String call = attempt.site().label()
                    + (attempt.branch() == 0 ? "" : " #" + attempt.branch())
                    + (attempt.kind() == Trace.Kind.HEDGE
                            ? ", hedge"
                            : attempt.kind() == Trace.Kind.REFRESH ? ", refresh" : "");
            if (attempt.kind() == Trace.Kind.HIT) {
                double at = millis(attempt.started());
                rows.add(List.of(call, 0.0, "looking in the cache", at, at, attempt.outcome()));
            }
            for (Trace.Span span : attempt.spans()) {
                double from = millis(span.from());
                double number = attempt.number();
                rows.add(List.of(call, number, span.activity().label, from, millis(span.to()), attempt.outcome()));
            }
        }
        return rows;
    }

    @Override
    public void paint(Pen pen, Box area) {
        List<Trace.Attempt> shown =
                trace.attempts().subList(first, Math.min(trace.attempts().size(), first + count));
        if (shown.isEmpty()) {
            pen.label(area.top(2 * AXIS), FontStyle.BODY, ColorRole.MUTED, "It needed no call.");
            return;
        }
        Map<String, ColorRole> legendEntries = legendEntries(shown);
        double keysWidth = legendEntries.keySet().stream()
                .mapToDouble(key -> keyWidth(pen, key))
                .sum();
        double legend = keysWidth > area.width() ? 2 * LEGEND : LEGEND;
        double height = Math.min(TALLEST_ROW, (area.height() - AXIS - legend - 6) / shown.size());
        boolean labelled = height >= LABELLED_ROW;
        double left = 16 + widest(shown, one -> 12 * one.depth() + pen.width(one.label(), FontStyle.SMALL_STRONG));
        double right = labelled ? 24 + widest(shown, one -> pen.width(one.outcome(), FontStyle.SMALL)) : 30;
        // In a tall row the outcome wraps, which leaves more of the width for the bars.
        right = Math.min(right, (height >= 3 * LINE ? 0.3 : 0.42) * area.width());
        left = Math.min(left, area.width() / 4);
        Box plot = new Box(area.x() + left, area.y() + AXIS, area.width() - left - right, height * shown.size());
        long from = shown.stream().mapToLong(Trace.Attempt::started).min().orElseThrow();
        long to = Math.max(
                from + Time.MILLISECOND,
                shown.stream().mapToLong(Trace.Attempt::end).max().orElseThrow());
        LongToDoubleFunction x =
                time -> plot.x() + plot.width() * (double) (Math.min(time, to) - from) / (double) (to - from);
        paintAxis(pen, plot, from, to, x);
        double nextLabelY = plot.y();
        for (int i = 0; i < shown.size(); i++) {
            Trace.Attempt attempt = shown.get(i);
            Box row = plot.withoutTop(i * height).top(height);
            paintSpans(pen, row.inset(0, Math.max(0, height - THICKEST) / 2), attempt, x);
            if (labelled || row.y() >= nextLabelY) {
                pen.label(
                        Box.between(area.x() + Math.min(12 * attempt.depth(), 72), row.y(), plot.x() - 8, row.bottom()),
                        attempt.depth() == 0 ? FontStyle.SMALL_STRONG : FontStyle.SMALL,
                        ColorRole.TEXT,
                        wordings(attempt));
                nextLabelY = row.y() + 2 * LABELLED_ROW;
            }
            if (labelled) {
                paintOutcome(pen, Box.between(plot.right() + 16, row.y(), area.right(), row.bottom()), attempt);
            }
        }
        paintLegend(pen, area.withoutTop(plot.bottom() - area.y() + 6).top(legend), legendEntries);
    }

    /** Returns ever shorter labels. In a fan-out, # numbers the branch, so the attempt gets another sign. */
    private String[] wordings(Trace.Attempt attempt) {
        String label = attempt.label();
        boolean branches = trace.attempts().stream().anyMatch(any -> any.branch() > 0);
        return new String[] {
            label, label.replace(", attempt ", ", try "), label.replace(", attempt ", branches ? "·" : " #")
        };
    }

    private static void paintOutcome(Pen pen, Box cell, Trace.Attempt attempt) {
        String outcome = attempt.outcome();
        List<String> sentences = List.of(outcome.split("(?<=\\.) ", -1));
        List<String> lines = sentences.stream()
                .flatMap(clause -> pen.wrap(clause, cell.width(), FontStyle.SMALL).stream())
                .toList();
        if (lines.size() * LINE > cell.height() || pen.width(outcome, FontStyle.SMALL) <= cell.width()) {
            String[] shorter = IntStream.range(0, sentences.size())
                    .mapToObj(dropped -> String.join(" ", sentences.subList(0, sentences.size() - dropped)))
                    .toArray(String[]::new);
            lines = List.of(pen.fit(cell.width(), FontStyle.SMALL, shorter));
        }
        for (int i = 0; i < lines.size(); i++) {
            double y = cell.centreY() + (i - (lines.size() - 1) / 2.0) * LINE;
            pen.text(lines.get(i), cell.x(), y, FontStyle.SMALL, colorRole(attempt.result()));
        }
    }

    private void paintAxis(Pen pen, Box plot, long from, long to, LongToDoubleFunction x) {
        long step = Time.ofSeconds(Ticks.step(Time.seconds(to - from) * 60 / plot.width()));
        for (long after = (from - trace.started() + step - 1) / step * step;
                trace.started() + after <= to;
                after += step) {
            double at = x.applyAsDouble(trace.started() + after);
            pen.line(at, plot.y() - 3, at, plot.bottom(), ColorRole.RULE, 0.8);
            pen.textCentred(
                    Quantity.DURATION.show(Time.seconds(after)), at, plot.y() - 13, FontStyle.SMALL, ColorRole.MUTED);
        }
    }

    private static void paintSpans(Pen pen, Box row, Trace.Attempt attempt, LongToDoubleFunction x) {
        for (Trace.Span span : attempt.spans()) {
            double share = switch (span.activity()) {
                case HANDSHAKE, WORK -> 0.62;
                case BACKOFF -> 0.14;
                default -> 0.3;
            };
            double thickness = Math.max(Math.min(row.height(), 2), share * row.height());
            // The backoff bar is drawn below the others, because abandoned work can go on during it.
            double y = span.activity() == Trace.Activity.BACKOFF
                    ? row.bottom() - thickness - 0.03 * row.height()
                    : row.centreY() - thickness / 2;
            double start = x.applyAsDouble(span.from());
            double least = span.activity() == Trace.Activity.WORK ? 3 : 1.5;
            Box bar = new Box(start, y, Math.max(least, x.applyAsDouble(span.to()) - start), thickness);
            pen.fill(bar, 0, colorRole(span.activity()));
            if (span.to() > attempt.abandoned()
                    && span.activity() != Trace.Activity.BACKOFF
                    && !(span.activity() == Trace.Activity.NETWORK && attempt.succeeded())) {
                double wanted = Math.max(0, x.applyAsDouble(attempt.abandoned()) - start);
                pen.fill(bar.withoutLeft(wanted), 0, abandonedColor(span.activity()));
            }
        }
        if (attempt.kind() == Trace.Kind.HEDGE) {
            double size = Math.rint(Math.max(6, Math.min(14, 0.7 * row.height())));
            double centre = x.applyAsDouble(attempt.started()) - size / 2;
            pen.stamp(MarkerShape.Shape.TRIANGLE, centre, row.centreY(), size, ColorRole.HEDGE);
        }
        if (attempt.endedAt() < Time.NEVER && row.height() >= 5 && attempt.result() != Trace.Result.DROPPED) {
            pen.stamp(
                    attempt.succeeded() ? MarkerShape.Shape.TICK : MarkerShape.Shape.CROSS,
                    x.applyAsDouble(attempt.endedAt()),
                    row.centreY(),
                    Math.rint(Math.min(15, 0.8 * row.height())),
                    colorRole(attempt.result()));
        }
    }

    private static Map<String, ColorRole> legendEntries(List<Trace.Attempt> shown) {
        Map<String, ColorRole> legendEntries = new LinkedHashMap<>();
        if (shown.stream().anyMatch(attempt -> attempt.kind() == Trace.Kind.HEDGE)) {
            legendEntries.put(HEDGE, ColorRole.HEDGE);
        }
        for (Trace.Activity activity : Trace.Activity.values()) {
            for (Trace.Attempt attempt : shown) {
                for (Trace.Span span : attempt.spans()) {
                    boolean backoff = activity == Trace.Activity.BACKOFF;
                    if (span.activity() == activity && (backoff || span.from() < attempt.abandoned())) {
                        legendEntries.put(activity.label, colorRole(activity));
                    }
                    if (span.activity() == activity && !backoff && span.to() > attempt.abandoned()) {
                        String label = activity.isWork() ? Metric.WASTED.label() : "abandoned, but still in progress";
                        legendEntries.put(label, abandonedColor(activity));
                    }
                }
            }
        }
        return legendEntries;
    }

    private static double widest(List<Trace.Attempt> attempts, ToDoubleFunction<Trace.Attempt> width) {
        return attempts.stream().mapToDouble(width).max().orElse(0);
    }

    private static double keyWidth(Pen pen, String key) {
        return 35 + pen.width(key, FontStyle.SMALL);
    }

    private static void paintLegend(Pen pen, Box area, Map<String, ColorRole> legendEntries) {
        Box rest = area.top(LEGEND);
        for (Map.Entry<String, ColorRole> key : legendEntries.entrySet()) {
            if (keyWidth(pen, key.getKey()) > rest.width() && rest.bottom() < area.bottom() - 1) {
                rest = area.foot(LEGEND);
            }
            if (key.getKey().equals(HEDGE)) {
                pen.stamp(MarkerShape.Shape.TRIANGLE, rest.x() + 8, rest.centreY(), 11, key.getValue());
            } else {
                pen.fill(new Box(rest.x(), rest.centreY() - 5, 16, 10), 0, key.getValue());
            }
            double end = pen.label(rest.withoutLeft(21), FontStyle.SMALL, ColorRole.MUTED, key.getKey());
            rest = rest.withoutLeft(end + 14 - rest.x());
        }
    }

    private static ColorRole abandonedColor(Trace.Activity activity) {
        return activity.isWork() ? ColorRole.MUTED : ColorRole.RULE;
    }

    private static ColorRole colorRole(Trace.Result result) {
        return switch (result) {
            case SUCCEEDED -> ColorRole.SUCCESS;
            case FAILED -> ColorRole.FAILURE;
            case DROPPED -> ColorRole.MUTED;
        };
    }

    private static ColorRole colorRole(Trace.Activity activity) {
        return switch (activity) {
            case POOL, CALLING -> ColorRole.BLOCKED;
            case SHARING -> ColorRole.SUCCESS;
            case NETWORK -> ColorRole.TEXT;
            case QUEUE, BACKLOG -> ColorRole.DEGRADED;
            case HANDSHAKE -> ColorRole.HANDSHAKE;
            case WORK -> ColorRole.FIRST_TRY;
            case BACKOFF -> ColorRole.RETRY;
        };
    }

    private double millis(long time) {
        return (double) (time - trace.started()) / Time.MILLISECOND;
    }
}
