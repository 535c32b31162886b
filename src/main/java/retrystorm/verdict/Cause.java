package retrystorm.verdict;

import java.util.List;

/** What the verdict's own runs show about why a group is not served. An {@link Explanation} tests loops and settings. */
public sealed interface Cause {
    /** Neither overload nor a fault was shown to be the cause. */
    Cause NONE = new None();

    record None() implements Cause {}

    /** First tries alone overload a resource. */
    record Overload(ResourceLoad resource) implements Cause {}

    /** Faults are still in force, and a fresh start without them loses far fewer operations. */
    record Faulty(List<Fault> faults) implements Cause {}
}
