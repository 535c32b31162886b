package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.policy.Thrashing;

/** The parameters of a service that slows down as it fills. */
public final class ThrashParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public static final Parameter<Double> ABOVE = ServiceParameters.declare(
                    "thrash.above", Parameters.BOUND, "unlimited")
            .shown(
                    Topic.THRASHING,
                    "Thrashes above",
                    "A replica that holds more requests than this, queued or in progress, slows down in proportion: with twice as many, work takes twice as long.")
            .counts("request")
            .sliderScale(SliderScale.logarithmic(5, 2000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);

    public static final Parameter<Double> MOST = ServiceParameters.declare("thrash.most", Quantity.number(1, 1e6), "10")
            .shown(
                    Topic.THRASHING,
                    "Maximum slowdown",
                    "However many requests a replica holds, its work takes at most this many times as long.")
            .counts("time")
            .sliderScale(SliderScale.logarithmic(1, 50))
            .needs(settings -> !settings.isDefault(ABOVE), "No effect: the service never thrashes.")
            .in(ALL);

    private ThrashParameters() {}

    public static Thrashing rules(Settings service) {
        return new Thrashing(service.get(ABOVE), service.get(MOST));
    }
}
