package retrystorm.picture.diagram;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.guard.GuardStatus;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.diagram.StateDiagram.State;
import retrystorm.picture.diagram.StateDiagram.Transition;
import retrystorm.picture.draw.ColorRole;
import retrystorm.policy.Breaker;
import retrystorm.run.Frame;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;

/** Reads the states of one call's circuit breakers from a frame. */
public final class BreakerDiagram {
    private BreakerDiagram() {}

    /** Shows the breakers nearest to the part that is pointed at. If no call has any, nothing is lit. */
    public static StateDiagram of(Frame frame, @Nullable Owner pointedAt) {
        List<Owner> sites = frame.scenario().owners(Scope.CALLS);
        Owner site = sites.stream()
                .min(Comparator.comparing((Owner one) -> breakers(frame, one).isEmpty())
                        .thenComparing(one -> !one.equals(pointedAt))
                        .thenComparing(one -> pointedAt == null
                                || !(one.target().equals(pointedAt)
                                        || one.name().equals(pointedAt.name()))))
                .orElseThrow();
        Optional<GuardStatus.Breakers> found = breakers(frame, site);
        int closed = found.map(GuardStatus.Breakers::closed).orElse(0);
        int open = found.map(GuardStatus.Breakers::open).orElse(0);
        int halfOpen = found.map(GuardStatus.Breakers::halfOpen).orElse(0);
        int all = closed + open + halfOpen;
        List<State> states = List.of(
                state("Closed", ColorRole.SUCCESS, closed, all),
                state("Open", ColorRole.FAILURE, open, all),
                state("Half-open", ColorRole.RETRY, halfOpen, all));
        String title = (all > 1 ? "The " + Words.count(all) + " circuit breakers" : "The circuit breaker")
                + (sites.size() > 1 ? " from " + site.name() + " to " + site.callee() : "");
        return new StateDiagram(
                title, states, transitions(BreakerParameters.rules(frame.settings(site))), caption(states, all));
    }

    /** Whether any call has a breaker that is switched on. */
    public static boolean appliesTo(Frame frame) {
        return frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(site -> breakers(frame, site).isPresent());
    }

    private static Optional<GuardStatus.Breakers> breakers(Frame frame, Owner site) {
        return Optional.ofNullable(
                (GuardStatus.Breakers) frame.snapshot().site(site).guards().get(Guard.BREAKER));
    }

    private static State state(String name, ColorRole color, int count, int all) {
        return new State(name, all > 1 ? Words.count(count, "breaker") : "", color, count > 0);
    }

    private static String caption(List<State> states, int all) {
        List<State> lit = states.stream().filter(State::lit).toList();
        if (lit.isEmpty()) {
            return "The circuit breaker is switched off, so no state is lit.";
        }
        if (lit.size() > 1) {
            List<String> counts = lit.stream()
                    .map(state -> state.detail().replaceFirst(" breakers?", " ") + Spelling.fold(state.name()))
                    .toList();
            return "Each breaker decides alone: " + Words.list(counts) + ".";
        }
        List<String> effects = List.of("calls go through", "calls are refused at once", "only probes go through");
        return (all > 1 ? "Every breaker is " : "The breaker is ")
                + Spelling.fold(lit.get(0).name()) + ", so " + effects.get(states.indexOf(lit.get(0))) + ".";
    }

    private static List<Transition> transitions(Breaker.Rules rules) {
        String orSlow = rules.slow() >= Time.NEVER ? "" : ", or all are slow";
        String recent = rules.period() >= Time.NEVER
                ? (orSlow.isEmpty() ? "of the last " : "of ") + Words.count(rules.window(), "attempt")
                : "of attempts in " + Words.span(Time.seconds(rules.period()));
        int probes = rules.probes();
        int failures = IntStream.rangeClosed(0, probes)
                .filter(failed -> (double) failed / probes >= rules.threshold())
                .findFirst()
                .orElse(probes);
        return List.of(
                new Transition(0, 1, Words.percent(rules.threshold()) + " " + recent + " fail" + orSlow),
                new Transition(1, 2, "After " + Words.span(Time.seconds(rules.cooldown()))),
                new Transition(2, 1, ofProbes(failures, probes, "fail") + orSlow),
                new Transition(2, 0, ofProbes(probes - failures + 1, probes, "succeed")));
    }

    private static String ofProbes(int needed, int probes, String verb) {
        if (probes == 1) {
            return "The probe " + verb + "s";
        }
        String share = needed >= probes ? "All " : "At least " + Words.count(needed) + " of ";
        return share + Words.count(probes) + " probes " + verb + (needed == 1 ? "s" : "");
    }
}
