package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.experiment.Variant;
import retrystorm.param.Scope;
import retrystorm.param.Topic;
import retrystorm.picture.story.Differences;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Switch;
import retrystorm.scenario.Validator;

/** Lists the variants of a session's scenario that a comparison offers. */
public final class ComparisonVariants {
    private ComparisonVariants() {}

    /** No two variants are the same, and the first two are the best pair to start with. */
    public static List<Variant> of(Session session) {
        Scenario now = session.scenario();
        Variant base = new Variant("", session.replayed());
        List<Variant> all = new ArrayList<>();
        if (session.policy().isPresent()) {
            all.add(new Variant("With your policy", session.simulated()));
            all.add(new Variant("With the settings instead", now));
        }
        if (!Differences.between(session.document().original(), now).isEmpty()) {
            all.add(new Variant("As it was opened", session.document().original()));
        }
        all.add(new Variant("As it is now", now));
        if (!base.scenario().equals(now)) {
            all.add(new Variant("Your changes, from the start", base.scenario()));
        }
        session.playback()
                .previousTarget()
                // An earlier version of a program cannot be run again.
                .filter(previous -> previous.scenario().policies().isEmpty())
                .ifPresent(previous -> all.add(new Variant("The previous run", previous.scenario())));
        for (Switch offered : now.switches()) {
            Scenario on = base.scenario().withAll(offered.on());
            boolean already = on.equals(base.scenario());
            Scenario flipped = already ? on.withAll(offered.off()) : on;
            if (Validator.flaws(flipped).isEmpty()) {
                all.add(new Variant(offered.label() + (already ? ": off" : ": on"), flipped));
            }
        }
        ifEffective(base, "With backoff and jitter", List.of(MainSwitch.BACKOFF.on(), MainSwitch.JITTER.on()))
                .ifPresent(all::add);
        ifEffective(base, "With a circuit breaker", List.of(MainSwitch.BREAKER.on()))
                .ifPresent(all::add);
        ifEffective(base, "With backoff", List.of(MainSwitch.BACKOFF.on())).ifPresent(all::add);
        ifEffective(base, "With jitter", List.of(MainSwitch.JITTER.on())).ifPresent(all::add);
        ifEffective(base, "With a cap of 3", List.of(MainSwitch.CAP.on())).ifPresent(all::add);

        ifEffective(base, "With a retry budget", List.of(MainSwitch.budget())).ifPresent(all::add);
        ifEffective(base, "With no retries", List.of(MainSwitch.CAP.on(null, 1)))
                .ifPresent(all::add);
        Stream.of(Preset.values())
                .forEach(preset -> all.add(base.with(
                        "As " + preset.label().replaceFirst("^The ", "the ") + " would",
                        preset.on(base.scenario(), session.document().original(), null))));
        Set<Scenario> seen = new HashSet<>();
        return all.stream().filter(variant -> seen.add(variant.scenario())).toList();
    }

    /** Returns empty if the settings would have no effect, such as backoff when there are no retries. */
    private static Optional<Variant> ifEffective(Variant base, String label, List<Assignment<?>> sets) {
        Variant changed = base.with(label, sets);
        Scenario scenario = changed.scenario();
        boolean works = scenario.events().stream()
                        .flatMap(event -> event.sets().stream())
                        .anyMatch(set -> set.parameter().topic() == Topic.RETRIES)
                || scenario.owners(Scope.CALLS).stream()
                        .anyMatch(site -> sets.stream()
                                .anyMatch(set -> set.parameter()
                                        .whyNoEffect(scenario.settings(site))
                                        .isEmpty()));
        return Optional.of(changed).filter(unused -> works);
    }
}
