package retrystorm.guard;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.Parameter;
import retrystorm.param.Settings;
import retrystorm.policy.Breaker;
import retrystorm.policy.Failure;

/** Gives each client a {@link Breaker}, and counts how many are in each state. */
public final class BreakerGuard implements CallGuard {
    private static final int MEMORY_PER_CLIENT = 14;
    private static final int CLIENTS_SHOWN = 24;
    private static final GuardStatus.ClientBreaker UNUSED = new GuardStatus.ClientBreaker(Breaker.State.CLOSED, 0, 0);

    private final CallSiteView site;
    private final Function<Settings, Breaker.Rules> rulesOf;
    private final Parameter<Boolean> retryRefusals;
    private final @Nullable Breaker[] byClient;
    private final int[] inState = new int[Breaker.State.values().length];
    private Breaker.Rules rules;
    private boolean isRefusalRetryable;

    public BreakerGuard(
            CallSiteView site, Function<Settings, Breaker.Rules> rulesOf, Parameter<Boolean> retryRefusals) {
        this.site = site;
        byClient = new Breaker[site.clients()];
        this.rulesOf = rulesOf;
        this.retryRefusals = retryRefusals;
        rules = rulesOf.apply(Settings.DEFAULTS);
        inState[Breaker.State.CLOSED.ordinal()] = site.clients();
    }

    @Override
    public void configure(Settings settings) {
        rules = rulesOf.apply(settings);
        isRefusalRetryable = settings.get(retryRefusals);
    }

    @Override
    public @Nullable Permit admitAttempt(int client, long key) {
        Breaker breaker = byClient[client];
        if (breaker == null) {
            site.trackMemory(MEMORY_PER_CLIENT);
            breaker = new Breaker();
            byClient[client] = breaker;
        }
        inState[breaker.state().ordinal()]--;
        int ticket = breaker.admit(rules, site.now());
        inState[breaker.state().ordinal()]++;
        return ticket == Breaker.REFUSED ? null : new Ticket(this, breaker, ticket, site.now());
    }

    @Override
    public boolean isRefusalRetryable() {
        return isRefusalRetryable;
    }

    @Override
    public GuardStatus status() {
        return new GuardStatus.Breakers(
                inState[Breaker.State.CLOSED.ordinal()],
                inState[Breaker.State.OPEN.ordinal()],
                inState[Breaker.State.HALF_OPEN.ordinal()],
                IntStream.range(0, Math.min(site.clients(), CLIENTS_SHOWN))
                        .mapToObj(this::statusOf)
                        .toList(),
                rules.probes());
    }

    private GuardStatus.ClientBreaker statusOf(int client) {
        Breaker breaker = byClient[client];
        return breaker == null
                ? UNUSED
                : new GuardStatus.ClientBreaker(
                        breaker.state(),
                        Time.seconds(Math.max(0, breaker.halfOpensAt(rules) - site.now())),
                        breaker.probesSent());
    }

    private void record(Ticket ticket, @Nullable Failure failure) {
        Breaker breaker = ticket.breaker;
        int sizeBefore = breaker.storedTimes();
        inState[breaker.state().ordinal()]--;
        breaker.record(rules, ticket.number, failure, site.now() - ticket.issuedAt, site.now());
        inState[breaker.state().ordinal()]++;
        site.trackMemory(breaker.storedTimes() - sizeBefore);
    }

    private record Ticket(BreakerGuard guard, Breaker breaker, int number, long issuedAt) implements Permit {
        @Override
        public void release() {
            breaker.withdraw(number);
        }

        @Override
        public void finish(@Nullable Failure failure) {
            guard.record(this, failure);
        }
    }
}
