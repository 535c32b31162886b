package retrystorm.model;

import retrystorm.engine.Keys;
import retrystorm.engine.Time;
import retrystorm.engine.Timer;

/** One client of a closed loop: it pauses, runs an operation to its end, and repeats. */
final class Thinker extends Timer {
    private final ClientGroup group;
    private final int client;
    private long key;

    Thinker(ClientGroup group, int client, long key) {
        this.group = group;
        this.client = client;
        this.key = key;
    }

    void pause() {
        key = Keys.derive(key, Draw.CLOSED_LOOP);
        group.world.scheduler.after(
                Time.ofNanos(group.think * group.exponential.draw(Keys.derive(key, Draw.GAP))), this);
    }

    @Override
    protected void fire() {
        group.start(client, key, this);
    }
}
