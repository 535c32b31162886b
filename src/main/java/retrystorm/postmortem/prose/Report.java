package retrystorm.postmortem.prose;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.inference.Claim;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.inference.SimulatedSystem;
import retrystorm.postmortem.inference.SystemBuilder;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;

/** A post-mortem in a manager's words. The screens, the brief and the command line all take their text from here. */
public record Report(Findings findings) {
    public static final String NO_FORECAST =
            "Fixes were tried on simulated systems, not on the real one: this is a model, not a forecast.";

    public String title() {
        return findings.incident().title();
    }

    /** What kept the outage going, and how far that can be trusted. */
    public Sentence lead() {
        return isIncident() ? new CauseText(findings).lead() : new ScenarioStory(findings).lead();
    }

    /** What began it, what was tried and what ended it, or what a replay's report says of its lengths. */
    public Claim happened() {
        return isIncident()
                ? new Claim(
                        findings.subject().isFromGraph(Question.TRIGGER) ? Claim.Source.GRAPHS : Claim.Source.ANSWERS,
                        new CauseText(findings).happened())
                : new Claim(Claim.Source.REPORT, findings.subject().published());
    }

    public Optional<TimeBar> timeBar() {
        return TimeBar.of(findings.incident());
    }

    /** The sentence under the time bar, or an empty string. */
    public String time() {
        return new CauseText(findings).time();
    }

    /** How the named loop or backlog works, step by step; empty for any other cause. */
    public List<String> loop() {
        return findings.cause().map(OutageCause::steps).orElse(List.of());
    }

    public String loopHeading() {
        return findings.cause().filter(OutageCause::isLoop).isPresent()
                ? "How such a loop keeps itself going"
                : "How a backlog outlasts its fault";
    }

    public List<Claim> support() {
        return findings.assessment().support();
    }

    public String supportHeading() {
        return findings.cause().isPresent() ? "What supports it" : "Signs that may be a cause, or only an effect";
    }

    public List<String> clashes() {
        return findings.assessment().clashes();
    }

    public List<String> notes() {
        return isIncident() ? findings.assessment().notes() : List.of();
    }

    public List<String> fromGraphs() {
        return findings.subject().fromGraphs().readings();
    }

    /** What to ask the engineers, the most useful first. */
    public List<String> questions() {
        Stream<String> onCause = isIncident() ? findings.assessment().questions().stream() : Stream.empty();
        return Stream.concat(onCause, findings.best().map(best -> best.fix().question()).stream())
                .toList();
    }

    /** One for each of the incident's action items, in their order. */
    public List<MarkedAction> actions() {
        return new ActionText(findings).marked();
    }

    /** Says whether any action item cuts the loop. It is empty while the simulations run. */
    public String actionSummary() {
        return new ActionText(findings).summary();
    }

    /** A fix that works in the simulations, if no action item cuts the loop. */
    public Optional<MarkedAction> offer() {
        return new ActionText(findings).offer();
    }

    /** Every fix that was simulated, the best first. */
    public List<MarkedAction> allFixes() {
        return findings.ranking().stream()
                .map(effect -> new ActionText(findings).mark(ActionItem.of(effect.fix())))
                .toList();
    }

    public String decision() {
        return new ActionText(findings).decision();
    }

    /** What the outage cost and how often it happens, or an empty string. */
    public String money() {
        return new CostText(findings).text();
    }

    /** A system like the manager's that falls into their loop, with what they tried. */
    public Optional<Play> play() {
        return findings.simulations().reenactment().map(run -> Play.of(run, findings));
    }

    /** One system as it was and with a fix; empty if the fix was not simulated. */
    public List<Variant> comparison(Fix fix) {
        if (findings.effect(fix).tried() == 0) {
            return List.of();
        }
        SimulatedSystem system = Play.typical(findings, fix);
        Scenario scenario = system.scenario();
        long untilSettled =
                system.with(fix).isEndless() ? 0 : system.with(fix).seconds().size() * Time.SECOND;
        Scenario shown = scenario.withDuration(Math.max(scenario.duration(), untilSettled));
        return List.of(
                new Variant("With no fix", shown),
                new Variant("With " + Spelling.fold(fix.label()), fix.applyTo(shown)));
    }

    /** One simulation as it was and with the best fix. */
    public Optional<Chart> chart() {
        return findings.systems().isEmpty() ? Optional.empty() : Optional.of(ServedChart.of(findings));
    }

    /** How the simulations were made; empty if there are none. */
    public List<String> assumptions() {
        if (findings.systems().isEmpty()) {
            return List.of();
        }
        Scenario given = findings.subject().scenario();
        String counted = "A fix " + new ActionText(findings).cuts()
                + " if the outage then ends by itself or, where it did so anyway, in half the time. A fix that only eases the outage gets no credit."
                + " Each fix is counted only in the simulations in which it changes a setting.";
        if (given == null) {
            return List.of(
                    "We do not know the real system, so we simulated "
                            + findings.systems().size() + " small ones, of " + Words.count(SystemBuilder.TRAFFIC)
                            + " requests a second, that fail in this way. They follow the answers where they can, and the rest is drawn at random. They are no evidence of the cause.",
                    counted,
                    "No fix is credited with more than the time after the first fault was over. Where a fix fails, the outage is taken to last as long as it did. The simulated fault is brief, so lengths are rough.");
        }
        boolean scaled = !findings.systems().get(0).scenario().settings().equals(given.settings());
        return List.of(
                "Each simulation is one run of this "
                        + (findings.subject().hasClock()
                                ? "scenario"
                                : "replay, whose rates and capacities are assumed and fitted to the report")
                        + ", with its own luck and with nobody stepping in."
                        + (scaled ? " It was run with less traffic and fewer servers, in the same proportion." : ""),
                counted);
    }

    private boolean isIncident() {
        return findings.subject().isIncident();
    }
}
