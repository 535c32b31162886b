package retrystorm.engine;

import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.random.AbstractRandomGenerator;
import org.jspecify.annotations.Nullable;

/** Draws of mean 1 from a gamma distribution, each decided by its key alone. */
public final class Sampler {
    private final KeyedStream stream = new KeyedStream();
    private final @Nullable RealDistribution distribution;

    /** Takes the coefficient of variation: 0 is constant and 1 is exponential. */
    public Sampler(double variation) {
        double variance = variation * variation;
        if (variance < 1e-12) {
            distribution = null;
        } else if (variation == 1) {
            distribution = new ExponentialDistribution(stream, 1);
        } else {
            distribution = new GammaDistribution(stream, 1 / variance, variance);
        }
    }

    public double draw(long key) {
        if (distribution == null) {
            return 1;
        }
        stream.setSeed(key);
        return distribution.sample();
    }

    private static final class KeyedStream extends AbstractRandomGenerator {
        private long key;
        private long drawn;

        @Override
        public void setSeed(long seed) {
            key = seed;
            drawn = 0;
            clear();
        }

        @Override
        public double nextDouble() {
            // Never 0, on which the samplers would loop for ever.
            return Keys.uniform(Keys.derive(key, drawn++) | 1 << 11);
        }
    }
}
