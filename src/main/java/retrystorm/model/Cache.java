package retrystorm.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.ZipfSampler;
import retrystorm.metrics.Metric;
import retrystorm.param.Settings;
import retrystorm.scenario.CacheParameters;

/** The look-aside cache before one call site. Only a call that succeeds refills it, so a cold cache can stay cold. */
final class Cache {
    private final CallSite site;
    private final SimulationContext context;
    private final CacheStore store;
    /** For each key that is being fetched, the newest fetch, which links to the older ones. */
    private final Map<Integer, Fetch> fetches = new HashMap<>();

    /** The number of coalesced misses, each of which waits for another miss's fetch. */
    int sharing;

    private ZipfSampler popularity;
    private long ttl;
    private long stale;
    private boolean coalesce;
    private boolean keptWarm;

    /** Stops an endless search where a service calls itself, and so a request can share the fetch that it is part of. */
    private boolean testingSharers;

    /** A cache that exists at 0 s starts warm. One that an event adds starts empty. */
    Cache(CallSite site, Settings settings, long key) {
        this.site = site;
        context = site.context;
        store = new CacheStore(settings.count(CacheParameters.KEYS), KeyedRandom.derive(key, context.seed));
        configure(settings);
        if (context.now() == 0) {
            warm();
        }
    }

    void configure(Settings settings) {
        store.resize(settings.count(CacheParameters.KEYS));
        popularity = new ZipfSampler(store.keys(), settings.get(CacheParameters.SKEW));
        ttl = settings.nanos(CacheParameters.TTL);
        stale = settings.nanos(CacheParameters.STALE);
        coalesce = settings.get(CacheParameters.COALESCE);
        store.lose(settings.get(CacheParameters.LOST));
        boolean wasKeptWarm = keptWarm;
        keptWarm = settings.get(CacheParameters.WARM);
        if (keptWarm && !wasKeptWarm) {
            warm();
        }
    }

    private void warm() {
        store.warm(context.now() - stale, context.now(), ttl);
    }

    double fill() {
        return store.shareKeptAfter(context.now() - stale);
    }

    /**
     * @param drawKey decides which cache key is read. It comes from the operation, so a retry from above asks for the same one.
     * @param startCall starts the call, given its parent and its listener
     */
    void lookUp(
            CacheQuery query,
            long drawKey,
            CallListener listener,
            BiConsumer<@Nullable Request, CallListener> startCall) {
        int rank = popularity.draw(drawKey);
        long expiry = store.expiry(rank);
        boolean hit = context.now() < expiry + stale;
        site.counters.add(hit ? Metric.CACHE_HITS : Metric.CACHE_MISSES);
        if (context.now() < expiry) {
            context.observer.lookedUp(query, CacheResult.HIT, context.now());
            listener.ended(Answer.OK);
            return;
        }
        if (keptWarm && !hit) {
            store.store(rank, context.now() + ttl);
        }
        Fetch inFlight = fetches.get(rank);
        boolean shares = !hit && coalesce && inFlight != null;
        context.observer.lookedUp(
                query, hit ? CacheResult.HIT : shares ? CacheResult.SHARED : CacheResult.MISS, context.now());
        if (hit) {
            if (inFlight == null) {
                startCall.accept(null, new Fetch(rank, null));
            }
            listener.ended(Answer.OK);
        } else if (inFlight != null && shares) {
            context.addInFlight();
            sharing++;
            inFlight.sharers.add(new Sharer(query, listener));
        } else {
            startCall.accept(query.parent(), new Fetch(rank, listener));
        }
    }

    /** A miss that waits for another's fetch. */
    private record Sharer(CacheQuery query, CallListener listener) {}

    private final class Fetch implements CallListener {
        final List<Sharer> sharers = new ArrayList<>();
        private final int rank;
        /** Null for a refresh in the background. */
        private final @Nullable CallListener first;

        private @Nullable Fetch older;
        private @Nullable Fetch newer;

        Fetch(int rank, @Nullable CallListener first) {
            this.rank = rank;
            this.first = first;
            older = fetches.put(rank, this);
            if (older != null) {
                older.newer = this;
            }
        }

        private void unlink() {
            if (older != null) {
                older.newer = newer;
            }
            if (newer != null) {
                newer.older = older;
            } else if (older != null) {
                fetches.put(rank, older);
            } else {
                fetches.remove(rank);
            }
            older = null;
            newer = null;
        }

        @Override
        public boolean isRefresh() {
            return first == null;
        }

        @Override
        public boolean anySharer(Predicate<Request> test) {
            if (testingSharers) {
                return false;
            }
            testingSharers = true;
            boolean found = false;
            // The newest is the likeliest to be still waiting.
            for (int i = sharers.size() - 1; i >= 0 && !found; i--) {
                Request sharer = sharers.get(i).query.parent();
                found = sharer == null || test.test(sharer);
            }
            testingSharers = false;
            return found;
        }

        @Override
        public void ended(Answer answer) {
            unlink();
            if (answer == Answer.OK) {
                store.store(rank, context.now() + ttl);
            }
            if (first != null) {
                first.ended(answer);
            }
            for (Sharer sharer : sharers) {
                context.removeInFlight();
                sharing--;
                context.observer.shared(sharer.query, answer, context.now());
                sharer.listener.ended(answer);
            }
            sharers.clear();
        }
    }
}
