package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import retrystorm.model.Snapshot;
import retrystorm.param.Harm;
import retrystorm.param.Words;
import retrystorm.picture.draw.ColorRole;
import retrystorm.run.Frame;
import retrystorm.run.ServiceFacts;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Fault;

/** A service's replicas, each with the state in which the stage shows it. */
final class Replicas {
    enum State {
        /** Down, but still in rotation. */
        DOWN("down", ColorRole.FAILURE),
        /** In rotation, under some other fault. */
        STRUCK("faulty", ColorRole.FAILURE),
        SERVING("serving", ColorRole.FIRST_TRY),
        REMOVED("out of rotation", ColorRole.WASTE),
        CRASHED("crashed", ColorRole.FAILURE),
        KILLED("killed", ColorRole.FAILURE),
        STARTING("starting", ColorRole.SUCCESS),
        RETIRING("retiring", ColorRole.WASTE);

        final String word;
        final ColorRole ink;

        State(String word, ColorRole ink) {
            this.word = word;
            this.ink = ink;
        }

        boolean isStarting() {
            return this == CRASHED || this == KILLED || this == STARTING;
        }

        boolean isInRotation() {
            return this == DOWN || this == STRUCK || this == SERVING;
        }
    }

    /** @param load its part of the service's load, which is divided as the last second's requests were */
    record Replica(int place, State state, Snapshot.ReplicaState server, double load) {
        String countdown() {
            return Replicas.countdown(server.startsIn());
        }
    }

    final ServiceFacts facts;
    final Snapshot.ServiceState inside;
    final List<Replica> all = new ArrayList<>();
    private final List<Fault> faults;

    Replicas(Frame frame, Owner service) {
        facts = frame.service(service);
        inside = frame.snapshot().service(service);
        faults = frame.diagnosis().conditions().faults().stream()
                .filter(fault -> fault.owner().equals(service) && fault.harm() != null)
                .toList();
        boolean faulty = faultOnAffected().isPresent();
        List<Snapshot.ReplicaState> fed = inside.replicas().stream()
                .filter(server -> server.standby() == null)
                .toList();
        double sent = fed.stream().mapToDouble(Snapshot.ReplicaState::arrivals).sum();
        double load = frame.arrivals(service);
        for (Snapshot.ReplicaState server : inside.replicas()) {
            double share = server.standby() != null ? 0 : sent == 0 ? 1.0 / fed.size() : server.arrivals() / sent;
            all.add(new Replica(all.size(), state(server, faulty), server, share * load));
        }
    }

    static String countdown(double seconds) {
        return Words.span(Math.max(1, Math.ceil(seconds)));
    }

    Replica get(int place) {
        return all.get(place);
    }

    boolean isDown(Snapshot.ReplicaState server) {
        return facts.down() && server.affected();
    }

    /** The share of its busy workers that wait for a call. The snapshot has only a sample of a large pool's workers. */
    double blockedShare() {
        long blocked = inside.workers().stream()
                .filter(worker -> !worker.blockedOn().isEmpty())
                .count();
        return (double) blocked / Math.max(1, inside.workers().size());
    }

    int inRotation() {
        return (int) all.stream().filter(one -> one.state().isInRotation()).count();
    }

    /** The most severe fault that affects every replica. */
    Optional<Harm> faultOnAll() {
        boolean spared = all.stream().anyMatch(one -> !one.server().affected());
        return faults.stream()
                .filter(fault -> !spared || !fault.canSpareReplicas())
                .map(Fault::harm)
                .filter(Objects::nonNull)
                .findFirst();
    }

    long count(State state) {
        return all.stream().filter(one -> one.state() == state).count();
    }

    /** A word or two for the most severe fault on the affected replicas. */
    String badge() {
        return faultOnAffected().map(Harm::badge).orElse(State.STRUCK.word);
    }

    private Optional<Harm> faultOnAffected() {
        return faults.stream().filter(Fault::canSpareReplicas).findFirst().map(Fault::harm);
    }

    /** The queue length at which a replica crashes or starts to reject. It may be infinite. */
    double mostQueued() {
        return Math.min(facts.queueLimit(), crashesAtQueue());
    }

    /** Whether a replica would crash before its queue was full. */
    boolean canCrash() {
        return crashesAtQueue() < facts.queueLimit();
    }

    private double crashesAtQueue() {
        return facts.crashAt() > facts.workers() ? facts.crashAt() - facts.workers() : Double.POSITIVE_INFINITY;
    }

    /** The queue length that fills a gauge. With no limit it doubles as needed, so that the gauges seldom jump. */
    double fullQueue() {
        if (Double.isFinite(mostQueued())) {
            return Math.max(1, mostQueued());
        }
        int longest = all.stream().mapToInt(one -> one.server().queued()).max().orElse(0);
        double full = Math.max(20, 8 * Math.min(facts.workers(), 1000));
        while (full < longest) {
            full *= 2;
        }
        return full;
    }

    /** Whether a replica's queue is longer than chance would make it. */
    boolean isBackedUp(Snapshot.ReplicaState server) {
        return server.queued() > Math.min(Math.max(10, 2 * facts.workers()), mostQueued() / 2);
    }

    private State state(Snapshot.ReplicaState server, boolean faulty) {
        if (server.standby() == null) {
            return isDown(server) ? State.DOWN : faulty && server.affected() ? State.STRUCK : State.SERVING;
        }
        return switch (server.standby()) {
            case NEW -> State.STARTING;
            case CRASHED -> State.CRASHED;
            case KILLED -> State.KILLED;
            case REMOVED -> State.REMOVED;
            case RETIRING -> State.RETIRING;
        };
    }
}
