package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;

/** The parameters of a service whose workers take several requests at once. */
public final class BatchParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    private static final String NO_BATCHES = "No effect: the batch size is 1.";

    public static final Parameter<Double> SIZE = ServiceParameters.declare("batch.size", Quantity.count(1, 10_000), "1")
            .shown(
                    Topic.BATCHES,
                    "Batch size",
                    "A free worker takes up to this many queued requests as one batch, and does the work per request only once. A service that uses batches makes no calls.")
            .counts("request")
            .sliderScale(SliderScale.logarithmic(1, 256))
            .in(ALL);

    public static final Parameter<Double> WAIT = ServiceParameters.declare("batch.wait", Quantity.DURATION, "0")
            .shown(
                    Topic.BATCHES,
                    "Wait for a full batch",
                    "A batch that is not full starts once its oldest request has waited this long.")
            .sliderScale(SliderScale.logarithmic(0.001, 5))
            .needs(BatchParameters::batches, NO_BATCHES)
            .in(ALL);

    public static final Parameter<Double> EACH = ServiceParameters.declare("batch.each", Quantity.DURATION, "0")
            .shown(
                    Topic.BATCHES,
                    "Work per extra request",
                    "The time that each request after the first adds to its batch.")
            .sliderScale(SliderScale.logarithmic(0.0001, 1))
            .needs(BatchParameters::batches, NO_BATCHES)
            .in(ALL);

    private BatchParameters() {}

    public static boolean batches(Settings service) {
        return !service.isDefault(SIZE);
    }

    /** The largest batch that can form. Batches are taken from the queue, so its limit bounds them too. */
    public static double largest(Settings service) {
        return Math.min(service.get(SIZE), Math.max(1, service.get(ServiceParameters.QUEUE_LIMIT)));
    }

    /**
     * Estimates the seconds that batching adds to a request while a worker is free: the wait for the rest of its batch, and their work.
     *
     * @param rate the requests that reach one replica in a second
     */
    public static double meanDelay(Settings service, double rate) {
        if (!batches(service)) {
            return 0;
        }
        double wait = service.get(WAIT);
        double size = Math.min(service.get(SIZE), 1 + rate * wait);
        // In a batch that does not fill, the first request waits the whole time, and the others half of it on average.
        double gathering = size < service.get(SIZE) ? wait * (size + 1) / (2 * size) : (size - 1) / rate / 2;
        return gathering + (size - 1) * service.get(EACH);
    }

    /**
     * The most requests that batching keeps in a service that is coping. They leave together, so the number swings far from its mean.
     *
     * @param rate the requests that reach all its replicas in a second
     */
    public static double mostGathered(Settings service, double rate) {
        double full = service.get(ServiceParameters.TIME) + (service.get(SIZE) - 1) * service.get(EACH);
        double places = service.get(SIZE) * (Capacity.workers(service) + service.get(ReplicaParameters.REPLICAS));
        return batches(service) ? Math.min(places, rate * (service.get(WAIT) + 2 * full)) : 0;
    }

    public static String makesNoCalls(Owner service) {
        return service.name() + " works in batches, and a service that batches makes no calls.";
    }
}
