package retrystorm.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.metrics.Metric;

/** The idle connections of one call site's clients. Taking or returning one costs the same however many clients there are. */
final class Connections {
    /** What a request knows of its connection. */
    enum State {
        /** The request opens it, so its work includes a handshake. */
        NEW,
        REUSED,
        /** It will be idle again if the answer arrives in time. */
        REUSABLE,
        CLOSED;

        /** @param how the metric that counts the way in which the request left its service */
        State after(Metric how) {
            return how == Metric.COMPLETED || (how == Metric.REJECTED && this == REUSED) ? REUSABLE : CLOSED;
        }
    }

    private static final int UNLISTED = -1;

    private final CallSite site;

    /** Each client's idle connections, or {@link #UNLISTED} if it has none and is not among the holders. */
    private final int[] idle;

    /**
     * The clients that may have an idle connection, so that a restart need not visit the others. One that has none stays
     * until a restart finds it, which spares every request two look-ups in large arrays.
     */
    private final int[] holders;

    private int holderCount;
    private int keep;
    private double lost;
    private long key;

    Connections(CallSite site, long key) {
        this.site = site;
        this.key = KeyedRandom.derive(key, site.context.seed);
        keep = site.rules.keepConnections;
        lost = site.rules.connectionsLost;
        idle = new int[site.clients()];
        Arrays.fill(idle, keep);
        holders = IntStream.range(0, idle.length).toArray();
        holderCount = idle.length;
    }

    /** Applies its call site's new settings. */
    void configure() {
        int newKeep = site.rules.keepConnections;
        if (newKeep < keep) {
            site.context.scheduler.charge(holderCount);
            for (int place = holderCount - 1; place >= 0; place--) {
                idle[holders[place]] = Math.min(newKeep, idle[holders[place]]);
            }
        }
        keep = newKeep;
        double lostBefore = lost;
        lost = site.rules.connectionsLost;
        if (lost > lostBefore) {
            // Over the steps of a ramp, the shares that are dropped add up to the last one.
            drop((lost - lostBefore) / (1 - lostBefore));
        }
    }

    State take(int client) {
        if (idle[client] <= 0) {
            site.counters.add(Metric.CONNECTIONS);
            return State.NEW;
        }
        idle[client]--;
        return State.REUSED;
    }

    /** The request's answer has arrived in time. */
    void answered(int client, Request request) {
        if (request.connection == State.REUSABLE
                && Math.max(0, idle[client]) < keep
                && !KeyedRandom.chance(lost, request.key, RandomPurpose.CLOSED_CONNECTION)) {
            if (idle[client] == UNLISTED) {
                holders[holderCount++] = client;
                idle[client] = 0;
            }
            idle[client]++;
        }
    }

    /**
     * Closes each idle connection with this chance. Every holder has a row of {@code keep} slots, and the gaps between the
     * closed slots are drawn at random, so the connections that stay open cost nothing.
     */
    void drop(double chance) {
        // It goes backwards, because the last holder takes the place of one that has no connection left.
        long slot = (long) holderCount * keep - 1 - gap(chance);
        while (slot >= 0 && !site.context.scheduler.halted()) {
            int place = (int) (slot / keep);
            int client = holders[place];
            long rowStart = slot - slot % keep;
            int open = idle[client];
            int closed = 0;
            for (long position = keep - 1 - slot % keep; position < open; position += 1 + gap(chance)) {
                closed++;
                site.counters.add(Metric.CONNECTIONS_DROPPED);
            }
            idle[client] = open - closed;
            if (closed == open) {
                idle[client] = UNLISTED;
                holders[place] = holders[--holderCount];
            }
            site.context.scheduler.charge(1 + closed);
            if (closed == open && open > 0 && site.rules.reconnect && site.group != null) {
                site.group.start(client, KeyedRandom.derive(key, RandomPurpose.RECONNECT), null);
            }
            slot = rowStart - 1 - gap(chance);
        }
    }

    /** How many slots stay open before the next one is closed, which has a geometric distribution. */
    private long gap(double chance) {
        key = KeyedRandom.derive(key, RandomPurpose.CLOSED_CONNECTION);
        return chance >= 1 ? 0 : (long) (FastMath.log(1 - KeyedRandom.uniform(key)) / FastMath.log(1 - chance));
    }
}
