package retrystorm.guard;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Settings;
import retrystorm.policy.Budget;
import retrystorm.policy.Failure;

/** Gives each client a retry {@link Budget}. */
public final class BudgetGuard implements CallGuard {
    private static final int MEMORY_PER_CLIENT = 14;
    private static final int CLIENTS_AVERAGED = 100;

    private final CallSiteView site;
    private final Function<Settings, Budget.Rules> rulesOf;
    private final @Nullable Budget[] byClient;
    private Budget.Rules rules;

    public BudgetGuard(CallSiteView site, Function<Settings, Budget.Rules> rulesOf) {
        this.site = site;
        byClient = new Budget[site.clients()];
        this.rulesOf = rulesOf;
        rules = rulesOf.apply(Settings.DEFAULTS);
    }

    @Override
    public void configure(Settings settings) {
        rules = rulesOf.apply(settings);
    }

    @Override
    public Permit admitCall(int client) {
        Budget budget = budget(client);
        int sizeBefore = budget.storedTimes();
        budget.callStarted(rules, site.now());
        site.trackMemory(budget.storedTimes() - sizeBefore);
        return Permit.NONE;
    }

    @Override
    public @Nullable Permit admitRetry(int client, @Nullable Failure after) {
        Budget budget = budget(client);
        int sizeBefore = budget.storedTimes();
        Budget.Payment payment = budget.spend(rules, after, site.attemptsInFlight(client), site.now());
        site.trackMemory(budget.storedTimes() - sizeBefore);
        return payment == null ? null : new PaidRetry(this, budget, payment);
    }

    @Override
    public void attemptSucceeded(int client, Permit permit) {
        // A retry that was paid for is credited by its permit, which knows what to refund.
        if (!permit.isFrom(this)) {
            budget(client).attemptSucceeded(rules, null);
        }
    }

    @Override
    public void attemptFailed(int client, Failure failure, boolean retryable) {
        if (retryable) {
            budget(client).attemptFailed(rules);
        }
    }

    @Override
    public GuardStatus status() {
        double left = IntStream.range(0, Math.min(site.clients(), CLIENTS_AVERAGED))
                .mapToDouble(this::tokensOf)
                .average()
                .orElse(0);
        return new GuardStatus.Tokens(left, rules.full(), rules.isExhausted(left));
    }

    private double tokensOf(int client) {
        Budget budget = byClient[client];
        return budget == null ? rules.full() : budget.left(rules, site.attemptsInFlight(client), site.now());
    }

    private Budget budget(int client) {
        Budget budget = byClient[client];
        if (budget == null) {
            site.trackMemory(MEMORY_PER_CLIENT);
            budget = new Budget(rules);
            byClient[client] = budget;
        }
        return budget;
    }

    private record PaidRetry(BudgetGuard issuer, Budget budget, Budget.Payment payment) implements Permit {
        @Override
        public void release() {
            if (payment.slot()) {
                budget.freeSlot();
            }
        }

        @Override
        public void finish(@Nullable Failure failure) {
            release();
            if (failure == null) {
                budget.attemptSucceeded(issuer.rules, payment);
            }
        }

        @Override
        public boolean isFrom(CallGuard guard) {
            return issuer.equals(guard);
        }
    }
}
