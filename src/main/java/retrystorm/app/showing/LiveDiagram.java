package retrystorm.app.showing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.stability.Stability;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.ring.Ring;
import retrystorm.run.Frame;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/** What is drawn beside a session's chart: the diagram that a lesson's step asks for, or else the feedback loop. */
public final class LiveDiagram {
    /** @param turning whether it is a loop that is active now, and so has a {@link Proof} */
    public record Shown(Figure figure, String title, boolean turning) {}

    private final Session session;
    private final Map<Scenario, Stability> tested = new HashMap<>();
    private @Nullable Step step;
    private @Nullable Batch<Map.Entry<Scenario, Stability>> pending;
    private boolean loopWanted = true;
    private Optional<Ring> ring = Optional.empty();
    private List<Object> ringOf = List.of();

    public LiveDiagram(Session session) {
        this.session = session;
    }

    /** Sets whether the loop is shown, and forgets the last one. */
    public void showLoop(boolean wanted) {
        loopWanted = wanted;
        ring = Optional.empty();
    }

    public void guide(Step shown) {
        showLoop(shown.loop());
        step = shown;
        if (pending != null) {
            pending.close();
            pending = null;
        }
    }

    /** Whether a step's diagram takes the place of the loop. */
    public boolean isStateDiagram() {
        return step != null && step.diagram() != null;
    }

    /** Whether {@link #next} may change although the run does not. */
    public boolean isTesting() {
        return pending != null;
    }

    public Optional<Shown> next() {
        return stateDiagram()
                .map(diagram -> new Shown(diagram, diagram.title(), false))
                .or(() -> loop().map(loop -> new Shown(loop, loop.titleIn(session.simulated()), loop.isTurning())));
    }

    /** A loop appears when it is first found, and stays through rewinds and replays. */
    private Optional<Ring> loop() {
        Frame frame = session.frame();
        List<Object> system =
                List.of(session.document().original(), frame.scenario().owners());
        Optional<Ring> before = system.equals(ringOf) ? ring : Optional.empty();
        ringOf = system;
        ring = loopWanted
                ? Ring.of(frame).or(() -> before.map(old -> Ring.atRest(frame, old.loop())))
                : Optional.empty();
        return ring;
    }

    private Optional<Figure> stateDiagram() {
        if (pending != null && pending.isOver()) {
            Batch<Map.Entry<Scenario, Stability>> over = pending;
            pending = null;
            over.results().forEach(result -> tested.put(result.getKey(), result.getValue()));
        }
        return step == null ? Optional.empty() : RenderedStep.diagram(step, session.frame(), this::stability);
    }

    /** A test is left to finish, so that a ramp or a drag does not start one on every frame. */
    private Optional<Stability> stability(Scenario system) {
        if (pending == null && !tested.containsKey(system)) {
            pending = Batch.single(session.background(), runner -> Map.entry(system, Stability.of(system, runner)));
        }
        return Optional.ofNullable(tested.get(system));
    }
}
