package retrystorm.guard;

import retrystorm.param.Settings;

/** A guard's state and logic during a run. The catalogue, {@code scenario.Guard}, creates it when the guard is first switched on. */
public interface GuardPolicy {
    /** Takes its owner's settings, before it is first asked and after every change. This must not reset its state. */
    void configure(Settings settings);
}
