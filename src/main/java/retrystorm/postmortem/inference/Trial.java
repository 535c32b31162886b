package retrystorm.postmortem.inference;

import java.util.List;
import java.util.function.ToDoubleFunction;
import retrystorm.experiment.jobs.ResumableStep;
import retrystorm.experiment.jobs.Runner;
import retrystorm.scenario.Scenario;

/**
 * One run, stopped as soon as it has settled or has used up its work. Work is counted in attempts and never timed, so
 * that every machine gets the same answer. Times are in seconds.
 *
 * @param during the outage up to the end of the last event
 * @param after the outage from then on; infinite if it would go on until someone stepped in
 * @param growth the share of its final backlog that it gained in each second, if that was still growing as the fault ended
 * @param calmBefore whether the system was healthy until the first event
 * @param groupsDown the groups that had the outage, if others did not
 */
public record Trial(
        double during,
        double after,
        double growth,
        boolean calmBefore,
        List<Second> seconds,
        List<String> groupsDown,
        double work) {
    /** A step's progress counts this much work as one run. */
    static final double WORK_PER_RUN = 1000;

    /**
     * @param served the share of what was asked for, in the group that was worst off
     * @param load the requests that reached the services
     * @param capacity the most that the slowest service could finish
     */
    public record Second(double served, double load, double capacity) {}

    /** @param maxWork after the last event; an outage that is not then draining is taken to be endless */
    static Trial of(Scenario scenario, double maxWork, Runner runner) {
        return runner.complete(List.of("trial", scenario, scenario.owners(), maxWork), () -> {
            TrialRecorder recorder = new TrialRecorder(scenario, maxWork);
            return new ResumableStep.Work<>(recorder::advance, () -> recorder.work() / WORK_PER_RUN, recorder::trial);
        });
    }

    double outage() {
        return during + after;
    }

    public boolean isEndless() {
        return Double.isInfinite(after);
    }

    /** The time to recover, had the fault gone on for longer. It grows with the backlog. */
    double afterLongerFault(double extraSeconds) {
        return after * (1 + growth * extraSeconds);
    }

    /** The mean between two seconds. After its end, the run is taken to go on as in its last few. */
    public double mean(ToDoubleFunction<Second> figure, int from, int until) {
        int start = from < seconds.size() ? from : Math.max(0, seconds.size() - TrialRecorder.CALM_FOR);
        return seconds.subList(start, Math.min(until, seconds.size())).stream()
                .mapToDouble(figure)
                .average()
                .orElse(1);
    }
}
