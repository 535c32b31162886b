package retrystorm.model;

import retrystorm.param.Settings;
import retrystorm.policy.Failure;
import retrystorm.policy.RetryDelaySequence;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.PolicyPlaces;

/** A call site's settings. */
final class CallRules extends UnpackedSettings {
    final double share = settings.get(CallParameters.SHARE);
    final long timeout = settings.nanos(CallParameters.TIMEOUT);
    final long deadline = settings.nanos(CallParameters.DEADLINE);
    final long reserve = settings.nanos(CallParameters.RESERVE);
    final int pool = settings.count(CallParameters.POOL);
    final boolean fallback = settings.get(CallParameters.FALLBACK) != CallParameters.Fallback.NONE;
    final boolean hasIdempotencyKey = settings.get(CallParameters.IDEMPOTENCY) == CallParameters.Idempotency.KEY;
    final long delay = settings.nanos(CallParameters.DELAY);
    final double loss = settings.get(CallParameters.LOSS);
    final double replyLoss = settings.get(CallParameters.REPLY_LOSS);
    final long retransmit = settings.nanos(CallParameters.RETRANSMIT);
    final double attempts = settings.get(CallParameters.ATTEMPTS);
    /** A bit for each failure that is retried. */
    private final int retryWhen = settings.get(CallParameters.WHEN).stream()
            .mapToInt(failure -> 1 << failure.ordinal())
            .reduce(0, (a, b) -> a | b);

    final boolean policyMayRetry = settings.get(PolicyPlaces.ROLE) == PolicyPlaces.Role.DECIDES;
    final boolean retryWrites = settings.get(CallParameters.RETRY_WRITES);
    final boolean retryElsewhere = settings.get(CallParameters.RETRY_ELSEWHERE);
    final boolean async = settings.get(CallParameters.ASYNC);
    final RetryDelaySequence.Rules waits = CallParameters.waits(settings);
    final boolean canWait = waits.canWait();
    final boolean parallel = settings.get(ParallelParameters.PARALLEL);
    final int fanOut = settings.count(ParallelParameters.FAN_OUT);
    final long hedgeAfter = settings.nanos(ParallelParameters.HEDGE_AFTER);
    final long connectionSetup = settings.nanos(ConnectionParameters.SETUP);
    final int keepConnections = settings.count(ConnectionParameters.KEEP);
    final double connectionsLost = settings.get(ConnectionParameters.LOST);
    final boolean reconnect = settings.get(ConnectionParameters.RECONNECT);
    final boolean failover = settings.get(ConnectionParameters.FAILOVER);

    CallRules(Settings settings) {
        super(settings);
    }

    boolean retries(Failure failure) {
        return (retryWhen & (1 << failure.ordinal())) != 0;
    }
}
