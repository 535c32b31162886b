package retrystorm.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Keys;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Tally;
import retrystorm.param.Settings;
import retrystorm.policy.Breaker;
import retrystorm.scenario.Owner;

/** One caller's way of calling one service, and what its calls share. */
final class CallSite implements Part {
    final World world;
    final Owner owner;
    final Service service;
    final Tally tally;
    final int position;
    final int clients;
    final Line<Call> waiting = new Line<>();
    final Guards guards;
    final Pools pools;
    CallRules rules;
    private final long key;

    CallSite(World world, Owner owner, Settings settings, Tally tally, Service service, int position, int clients) {
        this.world = world;
        this.owner = owner;
        this.tally = tally;
        this.service = service;
        this.position = position;
        this.clients = clients;
        key = Keys.of(owner.key());
        rules = new CallRules(settings);
        guards = new Guards(world, clients);
        pools = new Pools(clients);
    }

    /** Starts the first call from this position on whose share comes up, and says whether there was one. */
    static boolean callNext(List<CallSite> sites, int position, Operation operation, @Nullable Request parent) {
        for (int i = position; i < sites.size(); i++) {
            CallSite site = sites.get(i);
            long callKey = Keys.derive(parent == null ? operation.key : parent.key, site.key);
            if (Keys.chance(site.rules.share, callKey, Draw.SHARE)) {
                if (parent != null) {
                    parent.calling = (byte) i;
                }
                new Call(site, operation, parent, callKey).start();
                return true;
            }
        }
        return false;
    }

    @Override
    public void configure(Settings settings) {
        rules = new CallRules(settings);
        pools.resize(rules.pool);
    }

    @Override
    public void measure() {
        tally.set(Metric.WAITING, waiting.size);
        tally.set(Metric.POOLED, pools.waiting());
        tally.set(Metric.BREAKERS_OPEN, rules.breaker.enabled() ? guards.breakers(Breaker.State.OPEN) : 0);
        tally.set(Metric.BREAKERS_HALF_OPEN, rules.breaker.enabled() ? guards.breakers(Breaker.State.HALF_OPEN) : 0);
        tally.set(Metric.TOKENS, rules.budgeted ? guards.meanTokens(rules.budget) : Double.NaN);
    }
}
