package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.ValueType;

/** The parameters of a job queue. */
public final class QueueParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public static final Parameter<Double> CONSUMERS = declare("consumers", Parameters.BOUND, "1")
            .shown(
                    Topic.JOBS,
                    "Consumers",
                    "How many jobs can be worked on at once. Lowering this does not interrupt a job.")
            .counts("consumer")
            .sliderScale(SliderScale.logarithmic(1, 1000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<ServiceParameters.Order> ORDER = declare("order", ServiceParameters.ORDERS, "fifo")
            .shown(
                    Topic.JOBS,
                    "Job order",
                    "FIFO delivers the oldest job first, and LIFO the newest. A job's age counts from when it was first added.")
            .in(ALL);
    public static final Parameter<Double> VISIBILITY = declare(
                    "visibility", Quantity.POSITIVE_DURATION.atLeast(0.001), "30s")
            .shown(
                    Topic.JOBS,
                    "Visibility timeout",
                    "If a job is not deleted this long after its delivery began, the queue offers it again, even if its consumer is still working on it.")
            .sliderScale(SliderScale.logarithmic(0.1, 600))
            .in(ALL);
    public static final Parameter<Double> DELIVERIES = declare("deliveries", Parameters.BOUND, "unlimited")
            .shown(
                    Topic.JOBS,
                    "Maximum deliveries",
                    "After this many deliveries, a job is moved to the dead-letter queue instead of being offered again.")
            .counts("delivery")
            .sliderScale(SliderScale.linear(1, 10, 1))
            .in(ALL);
    public static final Parameter<Double> MAX_AGE = declare("max-age", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.JOBS,
                    "Drop jobs after",
                    "A job that is older than this is dropped when a consumer reaches it.")
            .sliderScale(SliderScale.logarithmic(1, 600))
            .in(ALL);
    public static final Parameter<Double> LIMIT = declare("limit", Parameters.BOUND, "unlimited")
            .shown(Topic.JOBS, "Backlog limit", "When this many jobs are waiting, the queue rejects new jobs.")
            .counts("job")
            .sliderScale(SliderScale.logarithmic(10, 100_000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Boolean> PAUSED = declare("paused", Choice.FLAG, "false")
            .shown(Topic.JOBS, "Consumers paused", "The consumers finish the jobs that they have, and take no more.")
            .fault(
                    paused -> paused,
                    paused -> new Harm(Harm.Effect.STOPS, "PAUSED", "{} is paused.", "the consumers of {} are paused"))
            .in(ALL);
    public static final Parameter<Double> DUE = declare("due", Quantity.POSITIVE_DURATION, "60s")
            .shown(
                    Topic.JOBS,
                    "Due within",
                    "A job counts as late if it is finished more than this long after it was added.")
            .sliderScale(SliderScale.logarithmic(1, 600))
            .in(ALL);

    private QueueParameters() {}

    private static <T> Parameter.Declaration<T> declare(String key, ValueType<T> type, String defaultValue) {
        return Parameter.declare(Scope.QUEUES, key, type, defaultValue);
    }
}
