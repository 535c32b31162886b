package retrystorm.experiment.figure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import retrystorm.experiment.Axis;
import retrystorm.experiment.SeedStudy;
import retrystorm.experiment.Sweep;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ValueTable;
import retrystorm.picture.story.Captions;
import retrystorm.run.Score;
import retrystorm.scenario.Assignment;
import retrystorm.verdict.Verdict;

/** A tipping map in words, for someone who cannot see it. */
record MapText(TippingMap map) {
    private static final String NOT_RUN = "not run yet";
    private static final String NO_RESULTS = "No run has finished yet.";
    /** More rows than this would take too long to listen to. */
    private static final int MAX_ROWS_DESCRIBED = 6;

    /** Gives the verdicts along the first axis, and describes neighbouring rows together if they are alike. */
    String description() {
        if (map.runs().done() == 0) {
            return NO_RESULTS;
        }
        String across = map.firstAxis().label();
        if (map.sweep().axes().size() == 1) {
            return "By " + across + ", the worst seed is " + row(0) + ".";
        }
        Axis up = map.sweep().axes().get(1);
        List<String> rows = IntStream.range(0, map.rows()).mapToObj(this::row).toList();
        List<String> sentences = new ArrayList<>();
        for (Stretch alike : Stretch.in(rows)) {
            sentences.add("With " + up.label() + " " + alike.of(up) + ", it is " + alike.words() + ".");
        }
        int hidden = sentences.size() - MAX_ROWS_DESCRIBED;
        if (hidden > 0) {
            sentences.subList(MAX_ROWS_DESCRIBED - 1, sentences.size() - 1).clear();
            sentences.add("The table has the rows between the last two.");
        }
        return "It shows the verdict of the worst seed, by " + across + ". " + String.join(" ", sentences);
    }

    String cell(int cell) {
        List<Sweep.Outcome> outcomes = outcomes(cell);
        String place = Words.join(", ", map.sweep().values(cell), Captions::of) + ": " + verdicts(outcomes) + ".";
        return outcomes.isEmpty() ? place : place + " " + servedLabel() + ": " + served(outcomes) + ".";
    }

    ValueTable values() {
        List<String> headings = new ArrayList<>();
        map.sweep().axes().forEach(axis -> headings.add(axis.label()));
        headings.addAll(List.of("Verdict", servedLabel()));
        List<List<String>> rows = new ArrayList<>();
        for (int cell = 0; cell < map.sweep().cells(); cell++) {
            List<String> row = new ArrayList<>();
            map.sweep().values(cell).forEach(value -> row.add(value.shownValue()));
            row.addAll(List.of(verdicts(outcomes(cell)), served(outcomes(cell))));
            rows.add(row);
        }
        return new ValueTable(
                "Each row is the whole scenario, run on "
                        + Words.count(map.sweep().seeds().size(), "seed") + ".",
                headings,
                rows);
    }

    private List<Sweep.Outcome> outcomes(int cell) {
        return map.outcomes(map.column(cell), map.row(cell));
    }

    private String row(int row) {
        List<String> verdicts = IntStream.range(0, map.columns())
                .mapToObj(column -> map.outcomes(column, row))
                .map(outcomes -> outcomes.isEmpty()
                        ? NOT_RUN
                        : TippingMap.shownVerdict(outcomes).key())
                .toList();
        return Words.join("; ", Stretch.in(verdicts), alike -> alike.words() + " " + alike.of(map.firstAxis()));
    }

    private String servedLabel() {
        return ClientKind.of(map.sweep().base()).reword(Score.SERVED.label());
    }

    private static String verdicts(List<Sweep.Outcome> outcomes) {
        List<Verdict> all = outcomes.stream().map(Sweep.Outcome::verdict).toList();
        List<String> counted = all.stream()
                .distinct()
                .sorted()
                .map(verdict -> verdict.key() + " on " + Words.count(Collections.frequency(all, verdict), "seed"))
                .toList();
        return all.isEmpty()
                ? NOT_RUN
                : Words.list(counted)
                        + (outcomes.stream().anyMatch(Sweep.Outcome::hitSizeLimit)
                                ? " (it outgrew the simulator)"
                                : "");
    }

    private static String served(List<Sweep.Outcome> outcomes) {
        String range = SeedStudy.servedRange(outcomes.stream().map(outcome -> outcome.score(Score.SERVED)));
        return range.isEmpty() ? ValueTable.NO_VALUE : range;
    }

    /** Neighbouring values of an axis, from the first to the last, of which the same is said. */
    private record Stretch(int first, int last, String words) {
        static List<Stretch> in(List<String> said) {
            List<Stretch> stretches = new ArrayList<>();
            int first = 0;
            for (int i = 0; i < said.size(); i++) {
                if (i + 1 == said.size() || !said.get(i + 1).equals(said.get(i))) {
                    stretches.add(new Stretch(first, i, said.get(i)));
                    first = i + 1;
                }
            }
            return stretches;
        }

        String of(Axis axis) {
            List<String> values = axis.values().subList(first, last + 1).stream()
                    .map(Assignment::shownValue)
                    .toList();
            // A range would claim too much of words, or of numbers that were typed out of order.
            return values.size() > 2 && isRising(axis)
                    ? "from " + values.get(0) + " to " + values.get(values.size() - 1)
                    : "at " + Words.list(values);
        }

        private static boolean isRising(Axis axis) {
            if (!(axis.address().parameter().type() instanceof Quantity)) {
                return false;
            }
            List<Double> numbers =
                    axis.values().stream().map(value -> (Double) value.value()).toList();
            return numbers.equals(numbers.stream().sorted().toList());
        }
    }
}
