package retrystorm.postmortem;

import retrystorm.engine.Time;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;

/**
 * One plausible system, with its fault and nobody stepping in.
 *
 * @param pace the real seconds that each of its seconds stands for; NaN if that is not known
 * @param horizon the second at which the real outage ended, up to which harm is counted
 */
record Version(Scenario scenario, Trial asItWas, double pace, double horizon) {
    double faultBegins() {
        return Time.seconds(
                scenario.events().stream().mapToLong(Event::at).min().orElse(0));
    }

    double faultEnds() {
        return Time.seconds(
                scenario.events().stream().mapToLong(Event::end).max().orElse(0));
    }

    /** In real seconds or, with no clock, in lengths of the fault. */
    double realDown(Trial trial) {
        return trial.down() * (Double.isNaN(pace) ? 1 / Math.max(1, faultEnds() - faultBegins()) : pace);
    }

    /** A trial's time down and operations lost, as shares of those of the incident as it was. */
    double downShare(Trial trial) {
        double room = horizon - faultBegins();
        return (Math.min(trial.down(), room) + 1) / (Math.min(asItWas.down(), room) + 1);
    }

    double lostShare(Trial trial) {
        // A few operations either way are chance.
        double few = 10;
        return (trial.lostBy(horizon) + few) / (asItWas.lostBy(horizon) + few);
    }
}
