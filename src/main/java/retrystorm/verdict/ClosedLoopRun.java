package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import retrystorm.engine.Time;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Recorder;
import retrystorm.model.Simulation;
import retrystorm.scenario.Address;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Scenario;

/** Measures the throughput of a {@link HealthyCopy} whose clients start a new operation as soon as one ends. */
final class ClosedLoopRun {
    /** The shortest pause or network delay that a scenario allows, in seconds. */
    static final double MIN_TIME = 0.00001;

    private static final double STANDARD_ERROR = 0.012;
    private static final int MIN_OPERATIONS = 1500;
    private static final int BLOCKS = 16;
    /** The first blocks are left out, because the queues start empty. */
    private static final int WARM_UP_BLOCKS = 4;

    private ClosedLoopRun() {}

    /**
     * Operations a second; empty if too few end, or too little time passes, within {@code maxSteps} of the engine.
     *
     * @param batch operations are timed in whole batches of this size, since requests with equal service times finish together
     */
    static OptionalDouble throughput(Scenario copy, int clients, int batch, double minSeconds, int maxSteps) {
        Scenario driven = copy.with(new Address<>(HealthyCopy.CLIENTS, ClientParameters.THINK).to(MIN_TIME))
                .with(new Address<>(HealthyCopy.CLIENTS, ClientParameters.COUNT).to((double) clients));
        Recorder recorder = new Recorder(driven.owners());
        Simulation simulation = new Simulation(driven, recorder);
        Counters counts = recorder.counters(HealthyCopy.CLIENTS);
        List<Double> ends = new ArrayList<>(List.of(0.0));
        int nextCheck = BLOCKS * (1 + MIN_OPERATIONS / BLOCKS / batch);
        int stepsLeft = maxSteps;
        while (stepsLeft > 0 && simulation.now() < Time.NEVER && !simulation.hitSizeLimit()) {
            stepsLeft -= 1 - simulation.advance(Time.NEVER, 1);
            if (counts.get(Metric.SUCCEEDED) >= (double) ends.size() * batch) {
                ends.add(Time.seconds(simulation.now()));
            }
            if (ends.size() > nextCheck) {
                if (ends.get(nextCheck) >= minSeconds && standardError(ends) < STANDARD_ERROR) {
                    break;
                }
                nextCheck *= 2;
            }
        }
        int last = ends.size() - 1;
        int first = last * WARM_UP_BLOCKS / BLOCKS;
        // Caches start full, so the first blocks may pass in far less time than they need to settle.
        while (first < last - 1 && ends.get(first) < minSeconds / 2) {
            first++;
        }
        return first == 0 || ends.get(last) < minSeconds
                ? OptionalDouble.empty()
                : OptionalDouble.of((double) (last - first) * batch / (ends.get(last) - ends.get(first)));
    }

    /** The standard error as a share of the mean, by the method of batch means. */
    private static double standardError(List<Double> ends) {
        int size = (ends.size() - 1) / BLOCKS;
        int kept = BLOCKS - WARM_UP_BLOCKS;
        double mean = (ends.get(BLOCKS * size) - ends.get(WARM_UP_BLOCKS * size)) / kept;
        double squares = 0;
        for (int block = WARM_UP_BLOCKS; block < BLOCKS; block++) {
            double deviation = (ends.get((block + 1) * size) - ends.get(block * size)) / mean - 1;
            squares += deviation * deviation;
        }
        return Math.sqrt(squares / (kept - 1) / kept);
    }
}
