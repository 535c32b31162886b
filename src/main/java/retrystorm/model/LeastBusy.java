package retrystorm.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;

/**
 * Keeps the replicas in a linked list of levels, one for each number of requests that some replica holds. That number only
 * ever moves by one, so a replica only ever steps to the next level, and the least busy are always at hand.
 */
final class LeastBusy extends Balancer {
    /** The head of the list, which never has members. */
    private Level head = new Level(-1);

    static final class Level {
        private final int held;
        private final List<Replica> members = new ArrayList<>();
        private Level below = this;
        private @Nullable Level above;

        Level(int held) {
            this.held = held;
        }

        /** Moves a replica to the level for what it now holds, which is one more or one fewer. */
        void move(Replica replica) {
            Level next = (replica.held() > held ? this : below.held == held - 1 ? below.below : below)
                    .levelAbove(replica.held());
            remove(replica);
            next.add(replica);
        }

        private void remove(Replica replica) {
            Replica last = members.remove(members.size() - 1);
            if (!last.equals(replica)) {
                members.set(replica.placeInLevel, last);
                last.placeInLevel = replica.placeInLevel;
            }
            if (members.isEmpty()) {
                below.above = above;
                if (above != null) {
                    above.below = below;
                }
            }
        }

        /** The next level up, if it is for this number of requests. Otherwise a level for that number is inserted. */
        private Level levelAbove(int wanted) {
            if (above != null && above.held == wanted) {
                return above;
            }
            Level created = new Level(wanted);
            created.below = this;
            created.above = above;
            if (above != null) {
                above.below = created;
            }
            above = created;
            return created;
        }

        private void add(Replica replica) {
            replica.level = this;
            replica.placeInLevel = members.size();
            members.add(replica);
        }
    }

    @Override
    Replica pick(long key, @Nullable Replica avoided) {
        Level least = requireNonNull(head.above);
        if (avoided != null && least.equals(avoided.level)) {
            if (least.members.size() > 1) {
                int place = KeyedRandom.below(least.members.size() - 1, key, RandomPurpose.REPLICA);
                return least.members.get(place < avoided.placeInLevel ? place : place + 1);
            }
            least = requireNonNull(least.above);
        }
        return least.members.get(KeyedRandom.below(least.members.size(), key, RandomPurpose.REPLICA));
    }

    @Override
    void add(Replica replica) {
        super.add(replica);
        Level under = head;
        while (under.above != null && under.above.held < replica.held()) {
            under = under.above;
        }
        under.levelAbove(replica.held()).add(replica);
    }

    @Override
    void remove(Replica replica) {
        super.remove(replica);
        requireNonNull(replica.level).remove(replica);
        replica.level = null;
    }

    @Override
    void use(List<Replica> replicas) {
        rotation.forEach(replica -> replica.level = null);
        super.use(replicas);
        head = new Level(-1);
        Level top = head;
        for (Replica replica :
                replicas.stream().sorted(Comparator.comparingInt(Replica::held)).toList()) {
            top = top.held == replica.held() ? top : top.levelAbove(replica.held());
            top.add(replica);
        }
    }
}
