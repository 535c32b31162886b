package retrystorm.experiment.trace;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.jobs.ResumableStep;
import retrystorm.experiment.jobs.Runner;
import retrystorm.model.Answer;
import retrystorm.model.Observer;
import retrystorm.model.Operation;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;

/** Ways to choose an operation to follow. */
public enum OperationPicker {
    TYPICAL("A typical operation"),
    SLOWEST("The slowest"),
    FAILED("A failed one");

    /** Tracing takes two runs: one to choose the operation, and one to follow it. */
    public static final int RUNS = 2;

    private static final int SAMPLE_SIZE = 4096;

    private final String label;

    OperationPicker(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Returns empty if the run has no such operation. */
    public Optional<Trace> trace(Scenario scenario, Runner runner) {
        return runner.complete(List.of(this, scenario, scenario.owners()), () -> measuring(scenario))
                .flatMap(latency -> Tracer.trace(scenario, latency.number(), runner));
    }

    private ResumableStep.Work<Optional<Latency>> measuring(Scenario scenario) {
        Run run = new Run(scenario);
        LatencyRecorder recorder = new LatencyRecorder();
        run.watch(recorder);
        long end = scenario.duration();
        return ResumableStep.Work.on(run, end, steps -> run.advance(end, steps), () -> choose(recorder, run));
    }

    private Optional<Latency> choose(LatencyRecorder recorder, Run run) {
        run.close();
        recorder.unfinished.forEach(
                operation -> recorder.add(new Latency(operation.number(), run.now() - operation.startedAt()), false));
        return switch (this) {
            case TYPICAL -> recorder.all.median();
            case SLOWEST -> Optional.ofNullable(recorder.slowest);
            case FAILED -> recorder.failed.median();
        };
    }

    private record Latency(long number, long nanos) {}

    /** An evenly spaced sample of bounded size. */
    private static final class Sample {
        private List<Latency> kept = new ArrayList<>();
        private long stride = 1;
        private long seen;

        void add(Latency latency) {
            if (seen++ % stride == 0) {
                kept.add(latency);
            }
            if (kept.size() == SAMPLE_SIZE) {
                kept = IntStream.range(0, SAMPLE_SIZE / 2)
                        .mapToObj(i -> kept.get(2 * i))
                        .collect(Collectors.toCollection(ArrayList::new));
                stride *= 2;
            }
        }

        /** Among equal latencies it picks an early operation, so that its abandoned work ends within the run. */
        Optional<Latency> median() {
            if (kept.isEmpty()) {
                return Optional.empty();
            }
            long median = kept.stream().mapToLong(Latency::nanos).sorted().toArray()[kept.size() / 2];
            List<Latency> alike =
                    kept.stream().filter(latency -> latency.nanos() == median).toList();
            return Optional.of(alike.get(alike.size() / 10));
        }
    }

    private static final class LatencyRecorder extends Observer {
        final Set<Operation> unfinished = new LinkedHashSet<>();
        final Sample all = new Sample();
        final Sample failed = new Sample();

        @Nullable
        Latency slowest;

        @Override
        public void operationStarted(Operation operation) {
            unfinished.add(operation);
        }

        @Override
        public void operationEnded(Operation operation, Answer answer, long now) {
            unfinished.remove(operation);
            add(new Latency(operation.number(), now - operation.startedAt()), !answer.isSuccess());
        }

        void add(Latency latency, boolean hasFailed) {
            all.add(latency);
            if (hasFailed) {
                failed.add(latency);
            }
            if (slowest == null || latency.nanos() > slowest.nanos()) {
                slowest = latency;
            }
        }
    }
}
