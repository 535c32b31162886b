package retrystorm.app.showing;

import java.util.List;
import java.util.Optional;
import retrystorm.app.editing.Session;
import retrystorm.picture.ring.Ring;
import retrystorm.run.Frame;

/** The loop of a session. It appears when one first turns, and stays through rewinds and replays of that scenario. */
public final class LiveRing {
    private final Session session;
    private List<Object> shownFor = List.of();
    private Optional<Ring> ring = Optional.empty();
    private boolean wanted = true;

    public LiveRing(Session session) {
        this.session = session;
    }

    public String title(Ring ring) {
        return ring.titleIn(session.scenario());
    }

    /** A lesson's step has the loop only if it asks for it, and nothing of the step before. */
    public void guide(boolean shown) {
        wanted = shown;
        ring = Optional.empty();
    }

    public Optional<Ring> next() {
        Frame frame = session.frame();
        List<Object> subject =
                List.of(session.document().original(), frame.scenario().owners());
        Optional<Ring> before = subject.equals(shownFor) ? ring : Optional.empty();
        shownFor = subject;
        ring = wanted
                ? Ring.of(frame).or(() -> before.map(old -> Ring.atRest(frame, old.turning())))
                : Optional.empty();
        return ring;
    }
}
