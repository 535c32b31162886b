package retrystorm.scenario;

import static retrystorm.scenario.CallParameters.declare;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.Words;

/** The parameters of connections that are costly to open, and of failover. */
public final class ConnectionParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    private static final String FREE = "No effect: opening a connection costs nothing.";

    public static final Parameter<Double> SETUP = declare("connection.setup", Quantity.DURATION, "0")
            .shown(
                    Topic.CONNECTIONS,
                    "Cost of a handshake",
                    "An attempt that finds no idle connection opens a new one, which adds this much work at the service. An attempt that times out closes its connection.")
            .sliderScale(SliderScale.logarithmic(0.001, 2))
            .in(ALL);
    public static final Parameter<Double> KEEP = declare("connection.keep", Quantity.count(0, Limits.CONNECTIONS), "1")
            .shown(
                    Topic.CONNECTIONS,
                    "Idle connections kept",
                    "Each client starts with this many idle connections, and never keeps more. A service counts as one client.")
            .counts("connection")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .needs(ConnectionParameters::areCostly, FREE)
            .scales(Scaling.WITH_CLIENT)
            .in(ALL);
    public static final Parameter<Boolean> RECONNECT = declare("connection.reconnect", Choice.FLAG, "false")
            .shown(
                    Topic.CONNECTIONS,
                    "Reconnect at once",
                    "When the service closes a client's last idle connection, that client starts an operation at once. Only client groups do this.")
            .needs(ConnectionParameters::areCostly, FREE)
            .needs(site -> site.get(KEEP) > 0, "No effect: no idle connection is kept.")
            .in(ALL);
    public static final Parameter<Double> LOST = declare("connection.lost", Quantity.SHARE, "0%")
            .shown(
                    Topic.CONNECTIONS,
                    "Connections dropped",
                    "The service closes this share of its idle connections, and of those that become idle during the fault. This happens when a proxy is redeployed.")
            .sliderScale(SliderScale.PERCENT)
            .needs(ConnectionParameters::areCostly, FREE)
            .fault(
                    share -> share > 0,
                    share -> new Harm(
                            Harm.Effect.SLOWS,
                            "DROPPING",
                            "Connections dropped.",
                            "{} drops " + Words.percent(share) + " of its callers' connections"))
            .in(ALL);
    public static final Parameter<Boolean> FAILOVER = declare("failover", Choice.FLAG, "false")
            .shown(
                    Topic.CONNECTIONS,
                    "Failover",
                    "This call is made only if the call listed before it fails. Its result replaces that failure.")
            .in(ALL);

    /** Those that describe connections, which a call to a queue does not have. */
    public static final List<Parameter<?>> OF_HANDSHAKES = List.of(SETUP, KEEP, RECONNECT, LOST);

    private ConnectionParameters() {}

    public static boolean areCostly(Settings site) {
        return site.get(SETUP) > 0;
    }
}
