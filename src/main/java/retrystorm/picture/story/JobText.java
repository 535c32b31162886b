package retrystorm.picture.story;

import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Summary;
import retrystorm.scenario.Owner;

/** What the verdict and the running sentence say of a queue's jobs. */
final class JobText {
    private JobText() {}

    /** A sentence, or nothing if no job is waiting. */
    static String backlog(Summary summary, Owner queue) {
        double waiting = summary.totals().get(queue, Metric.JOBS_WAITING);
        String age = Words.span(summary.totals().get(queue, Metric.OLDEST_JOB));
        return waiting == 0
                ? ""
                : "The backlog is " + Words.count(waiting, "job") + ", and the oldest has waited " + age + ".";
    }

    /** A sentence, or nothing if any user is in trouble or has failed. */
    static String usersSeeNothing(Summary summary) {
        return summary.diagnosis().clientsAreCalm() && summary.totals().sum(Metric.FAILED) == 0
                ? StringUtils.capitalize(ClientKind.of(summary.scenario()).actors) + " see no error."
                : "";
    }

    /** A sentence about the jobs of all queues that were lost, or nothing if none was. */
    static String losses(Summary summary) {
        double late = summary.totals().sum(Metric.JOBS_LATE);
        double never = summary.totals().sum(Metric.JOBS_NEVER_DONE);
        if (late == 0) {
            return never == 0 ? "" : jobsWere(never) + " never done.";
        }
        return jobsWere(late) + " done late"
                + (never == 0 ? "." : ", and " + Words.count(never) + (never == 1 ? " was" : " were") + " never done.");
    }

    private static String jobsWere(double count) {
        return Words.count(count, "job") + (count == 1 ? " was" : " were");
    }
}
