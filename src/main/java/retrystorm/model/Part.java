package retrystorm.model;

import retrystorm.param.Settings;

/** A client group, a call site, a service or a job queue in a running simulation. */
interface Part {
    /** Takes new settings, for decisions from now on. */
    void configure(Settings settings);

    /** Brings the levels in its counters up to date. Doing so more or less often changes no result. */
    void measure();
}
