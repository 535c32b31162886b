package retrystorm.model;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.scenario.Limits;

/**
 * When each key of a cache expires, by its rank in popularity. Each also has a slot, in an order that has nothing to do
 * with its rank, so that a lost share of the keys is simply the first so many slots.
 */
final class CacheStore {
    private static final long ABSENT = -Time.NEVER;
    private static final int SAMPLED = 400;
    private static final double GOLDEN_RATIO = 0.618_034;

    private final long key;
    /** It has spare capacity, so that a ramp of the number of keys does not copy it at each step. */
    private long[] expiries;

    private int keys;
    private int offset;
    private long stride;
    private long inverseStride;
    private int lost;

    /** Creates an empty store. */
    CacheStore(int keys, long key) {
        this.key = key;
        expiries = new long[keys];
        resize(keys);
    }

    /** Gives each key that had expired by {@code expiredBy}, unless it is lost, a random part of {@code ttl} to live. */
    void warm(long expiredBy, long now, long ttl) {
        for (int slot = lost; slot < keys; slot++) {
            int rank = rankAt(slot);
            if (expiries[rank] <= expiredBy) {
                expiries[rank] = now + Time.ofNanos(ttl * KeyedRandom.uniform(key, slot));
            }
        }
    }

    /** The keys that remain stay as they were, and new ones are absent. The slots change, so {@link #lose} must be called again. */
    void resize(int changed) {
        if (changed == keys) {
            return;
        }
        if (changed > expiries.length) {
            expiries = Arrays.copyOf(expiries, Math.min(Limits.KEYS, changed + changed / 4));
        }
        Arrays.fill(expiries, Math.min(keys, changed), changed, ABSENT);
        keys = changed;
        lost = 0;
        offset = (int) (KeyedRandom.uniform(key) * keys);
        // Steps of the golden ratio spread neighbours most evenly, and with no common factor they visit every slot.
        stride = IntStream.iterate((int) (GOLDEN_RATIO * keys), step -> step + 1)
                .filter(step -> ArithmeticUtils.gcd(step, keys) == 1)
                .findFirst()
                .orElseThrow();
        inverseStride =
                BigInteger.valueOf(stride).modInverse(BigInteger.valueOf(keys)).longValue();
    }

    int keys() {
        return keys;
    }

    /** @param rank 0 for the most popular key */
    long expiry(int rank) {
        return expiries[rank];
    }

    void store(int rank, long expiry) {
        if ((rank * stride + offset) % keys >= lost) {
            expiries[rank] = expiry;
        }
    }

    void lose(double share) {
        int now = (int) Math.round(share * keys);
        for (int slot = lost; slot < now; slot++) {
            expiries[rankAt(slot)] = ABSENT;
        }
        lost = now;
    }

    private int rankAt(int slot) {
        return (int) ((slot - offset + keys) * inverseStride % keys);
    }

    /** The share of the keys that expire after a moment, from an even sample. */
    double shareKeptAfter(long time) {
        int sampled = Math.min(SAMPLED, keys);
        int kept = 0;
        for (int i = 0; i < sampled; i++) {
            kept += expiries[rankAt((int) ((long) i * keys / sampled))] > time ? 1 : 0;
        }
        return (double) kept / sampled;
    }
}
