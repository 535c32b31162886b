package retrystorm.verdict;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.scenario.Owner;

/** Watches a system that starts empty and has no events, to measure the losses that its settings alone cause. */
public final class FreshStartWatch {
    private static final int WINDOWS = 4;
    private static final int MIN_SECONDS = 10;
    private static final int MAX_SECONDS = 7200;
    /** Effort is counted in attempts. A small system runs until the minimum, and a large one stops at the maximum. */
    private static final double MIN_EFFORT = 6_000;

    private static final double MAX_EFFORT = 300_000;

    private final Monitor monitor;
    private final List<List<Period>> seconds = new ArrayList<>();
    private final int length;
    private double effort;
    private boolean lossless = true;
    private final double[] started;

    public FreshStartWatch(Monitor monitor) {
        this.monitor = monitor;
        started = new double[monitor.groupMonitors().size()];
        length = WINDOWS * RecoveryWatch.windowSeconds(monitor.conditions());
        monitor.groupMonitors().forEach(groupMonitor -> seconds.add(new ArrayList<>()));
    }

    /** Records a second, which the monitor must already have observed. */
    public void observe(Reading second) {
        effort += second.sum(Metric.ATTEMPTS) + RecoveryWatch.IDLE_EFFORT;
        for (int i = 0; i < seconds.size(); i++) {
            GroupMonitor groupMonitor = monitor.groupMonitors().get(i);
            seconds.get(i).add(groupMonitor.latest());
            started[i] += groupMonitor.latest().started();
            lossless &= groupMonitor.latest().unserved() == 0 && groupMonitor.health() == Health.CALM;
        }
    }

    public boolean hasSeenEnough() {
        // Half the usual time is enough if no operation has been lost.
        int divisor = lossless ? 2 : 1;
        return effort > MAX_EFFORT
                ? monitor.seconds() >= MIN_SECONDS
                : effort * divisor * divisor > MIN_EFFORT
                        && monitor.seconds() * divisor >= length
                        && IntStream.range(0, started.length).allMatch(this::hasEnoughOf);
    }

    private boolean hasEnoughOf(int group) {
        return started[group] >= 2 * Period.MIN_SAMPLE
                || monitor.groupMonitors().get(group).baseline().demand() == 0
                || monitor.seconds() > MAX_SECONDS;
    }

    /** The share of operations that each group lost in the later half of the run. Overloaded ones count as lost. */
    public Map<Owner, Double> lostByGroup() {
        Map<Owner, Double> lost = new LinkedHashMap<>();
        for (int i = 0; i < seconds.size(); i++) {
            Baseline baseline = monitor.groupMonitors().get(i).baseline();
            double seen =
                    Period.last((monitor.seconds() + 1) / 2, seconds.get(i)).lost(baseline);
            lost.put(baseline.group(), Math.max(seen, monitor.conditions().shareOverloaded(baseline.group())));
        }
        return lost;
    }
}
