package retrystorm.picture.ring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.ActiveLoop;

/**
 * A loop at one moment of a run: four causes, each of which leads to the next. The run's explanation chooses the loop.
 *
 * @param links clockwise, from the top left
 * @param remark a few words that follow the state, or none
 */
public record Ring(ActiveLoop loop, State state, String remark, List<Link> links) implements Figure {
    public enum State {
        AT_REST("Not active"),
        /** The loop was active before a change, and experiments have not yet shown whether it still is. */
        TESTING("Testing…"),
        TURNING("Active"),
        /** The loop is not active, but many callers are still waiting to retry. */
        PAUSED("Paused"),
        /** It would have gone on but for a defence that was switched on. */
        CUT("Loop cut"),
        /** It stopped, and the run does not show that a defence did that. */
        STOPPED("Stopped");

        final String label;

        State(String label) {
            this.label = label;
        }
    }

    /** What a defence is doing, from least to most. */
    public enum Effect {
        OFF("off"),
        ON("on"),
        NOT_ENOUGH("on, not enough"),
        DELAYS("on, delays it"),
        CUT("cut it here");

        final String label;

        Effect(String label) {
            this.label = label;
        }
    }

    public record Guard(String name, Effect effect) {}

    /**
     * A cause, with the defences that stand between it and the next.
     *
     * @param figure the number that measures it, and {@code unit} the words that follow that
     */
    public record Link(String cause, String figure, String unit, List<Guard> guards) {
        Effect effect() {
            return guards.stream()
                    .map(Guard::effect)
                    .max(Comparator.naturalOrder())
                    .orElse(Effect.OFF);
        }
    }

    /** The main loop that the frame's explanation names, or else the last that ended. */
    public static Optional<Ring> of(Frame frame) {
        return frame.summary()
                .explanation()
                .flatMap(found -> found.loops().isEmpty()
                        ? found.endedLoop().map(ended -> new RingReader(frame, ended.loop()).ended(ended))
                        : Optional.of(new RingReader(frame, found.loops().get(0)).active(found)));
    }

    /** The ring of a loop that the frame's explanation does not name, such as one that was active before a replay. */
    public static Ring atRest(Frame frame, ActiveLoop loop) {
        return new RingReader(frame, loop).atRest();
    }

    public boolean isTurning() {
        return state == State.TURNING;
    }

    @Override
    public String title() {
        return "The " + loop.loop().label();
    }

    /** The title, with the service's name if the scenario has several services. */
    public String titleIn(Scenario scenario) {
        Owner place = loop.place().isQueue() ? loop.place() : loop.service();
        return title() + (scenario.owners(Scope.SERVICES).size() > 1 ? " at " + place.name() : "");
    }

    /** Describes the whole ring in words. */
    @Override
    public String caption() {
        String causes = Words.join(" ", links, link -> link.cause + ": " + link.figure + " " + link.unit + ".");
        String defences = links.stream()
                .flatMap(link -> link.guards.stream())
                .filter(guard -> guard.effect != Effect.OFF)
                .map(guard -> " " + guard.name + ": " + guard.effect.label + ".")
                .collect(Collectors.joining());
        return status() + ". " + causes + defences;
    }

    @Override
    public void paint(Pen pen, Box area) {
        new RingPainter(this, pen, area).paint();
    }

    @Override
    public List<List<Object>> table() {
        List<List<Object>> rows = new ArrayList<>();
        rows.add(List.of("Cause", "Now", "Defences before the next"));
        for (Link link : links) {
            String guards = Words.join("; ", link.guards, guard -> guard.name + ": " + guard.effect.label);
            rows.add(List.of(link.cause, link.figure + " " + link.unit, guards));
        }
        rows.add(List.of(title(), status(), ""));
        return rows;
    }

    private String status() {
        return Words.joinNonEmpty(" ", state.label, remark);
    }
}
