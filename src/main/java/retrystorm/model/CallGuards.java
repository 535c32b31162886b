package retrystorm.model;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import retrystorm.guard.CallGuard;
import retrystorm.guard.CallSiteView;
import retrystorm.guard.GuardStatus;
import retrystorm.guard.Permit;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Metric;
import retrystorm.policy.Failure;
import retrystorm.scenario.Guard;

/** Asks all the active guards of one call site. Each question returns their joint permit, or the first {@link Refusal}. */
final class CallGuards extends GuardSet<CallGuard> {
    /** @param mayAskAgain whether the call may wait and try again, instead of giving up */
    record Refusal(Metric reason, boolean mayAskAgain) implements Permit {
        @Override
        public void release() {}
    }

    private interface Question {
        @Nullable
        Permit askOf(CallGuard guard);
    }

    private final CallSiteView site;

    CallGuards(CallSiteView site) {
        super(new CallGuard[0]);
        this.site = site;
    }

    @Override
    CallGuard create(Guard guard) {
        return guard.newCallGuard(site);
    }

    Permit admitCall(int client) {
        return policies.length == 0 ? Permit.NONE : askAll(guard -> guard.admitCall(client));
    }

    Permit admitRetry(int client, @Nullable Failure after) {
        return policies.length == 0 ? Permit.NONE : askAll(guard -> guard.admitRetry(client, after));
    }

    Permit admitAttempt(int client, long key) {
        return policies.length == 0 ? Permit.NONE : askAll(guard -> guard.admitAttempt(client, key));
    }

    void attemptSucceeded(int client, Permit permit) {
        permit.finish(null);
        for (CallGuard guard : policies) {
            guard.attemptSucceeded(client, permit);
        }
    }

    void attemptFailed(int client, Permit permit, Failure failure, boolean retryable) {
        permit.finish(failure);
        for (CallGuard guard : policies) {
            guard.attemptFailed(client, failure, retryable);
        }
    }

    Map<Guard, GuardStatus> statuses() {
        Map<Guard, GuardStatus> statuses = new LinkedHashMap<>();
        for (int i = 0; i < policies.length; i++) {
            statuses.put(active.get(i), policies[i].status());
        }
        return statuses;
    }

    void measure(Counters counters) {
        counters.set(Metric.BREAKERS_OPEN, 0);
        counters.set(Metric.BREAKERS_HALF_OPEN, 0);
        counters.set(Metric.TOKENS, Double.NaN);
        for (CallGuard guard : policies) {
            GuardStatus status = guard.status();
            if (status instanceof GuardStatus.Breakers breakers) {
                counters.set(Metric.BREAKERS_OPEN, breakers.open());
                counters.set(Metric.BREAKERS_HALF_OPEN, breakers.halfOpen());
            } else if (status instanceof GuardStatus.Tokens tokens) {
                counters.set(Metric.TOKENS, tokens.left());
            }
        }
    }

    private Permit askAll(Question question) {
        Permit granted = Permit.NONE;
        for (int i = 0; i < policies.length; i++) {
            Permit permit = question.askOf(policies[i]);
            if (permit == null) {
                granted.release();
                return new Refusal(Metric.refusalsOf(active.get(i)), policies[i].isRefusalRetryable());
            }
            granted = Permit.both(granted, permit);
        }
        return granted;
    }
}
