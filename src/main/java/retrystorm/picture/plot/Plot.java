package retrystorm.picture.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.run.Summary;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Demand;

/** The catalogue of charts. Each is about one service, one queue or one call site. */
public enum Plot {
    LOAD("Load against capacity", Scope.SERVICES, "attempts a second", Recipes::load),
    OUTCOMES("Outcomes", Scope.CALLS, "outcomes a second", Recipes::outcomes),
    LATENCY("Latency", Scope.SERVICES, "milliseconds until a user is served, retries included", Recipes::latency),
    QUEUE("Queue", Scope.SERVICES, "requests", Recipes::queue),
    WORK("Wasted work", Scope.SERVICES, "requests finished a second", Recipes::work),
    REPLICAS("Replicas", Scope.SERVICES, "replicas", Recipes::replicas),
    BATCHES("Batch size", Scope.SERVICES, "requests in a batch", Recipes::batches),
    HITS("Cache hits", Scope.CALLS, "look-ups a second", Recipes::hits),
    BACKLOG("Backlog", Scope.QUEUES, "unfinished jobs", Recipes::backlog),
    JOBS("Jobs", Scope.QUEUES, "jobs a second", Recipes::jobs),
    JOB_AGE(
            "Age of the oldest job",
            Scope.QUEUES,
            "seconds since it was added",
            lines -> lines.line(Metric.OLDEST_JOB, ColorRole.BLOCKED)),
    CONNECTIONS("New connections", Scope.CALLS, "attempts a second", Recipes::connections),
    ERRORS("Errors", Scope.CALLS, "% of operations that fail", Recipes::errors),
    AMPLIFICATION("Amplification", Scope.SERVICES, "attempts arriving per operation started", Recipes::amplification),
    FAILURES("Why attempts fail", Scope.CALLS, "failed attempts a second", Recipes::failures),
    ATTEMPTS("Attempts per call", Scope.CALLS, "attempts made per call started", Recipes::attempts),
    WAITS(
            "Waits before retries",
            Scope.CALLS,
            "milliseconds",
            lines -> lines.line(Metric.DELAY_P99, ColorRole.RETRY).line(Metric.DELAY_P50, ColorRole.FIRST_TRY)),
    CROWD(
            "Calls that are waiting",
            Scope.CALLS,
            "calls",
            lines -> lines.stack(Metric.WAITING, ColorRole.RETRY).stackIfAny(Metric.POOLED, ColorRole.BLOCKED)),
    BREAKERS(
            "Breaker states",
            Scope.CALLS,
            "breakers that are not closed",
            lines -> lines.stack(Metric.BREAKERS_OPEN, ColorRole.FAILURE)
                    .stack(Metric.BREAKERS_HALF_OPEN, ColorRole.DEGRADED)),
    BUDGET(
            "Retry budget",
            Scope.CALLS,
            "tokens that each client has left, and retries refused a second",
            lines -> lines.stack(Metric.GAVE_UP_BUDGET, ColorRole.FAILURE).line(Metric.TOKENS, ColorRole.FIRST_TRY)),
    DUPLICATES(
            "Duplicates",
            Scope.SERVICES,
            "a second",
            lines -> lines.stack(Metric.DUPLICATES, ColorRole.FAILURE).line(Metric.SUCCEEDED, ColorRole.SUCCESS));

    private final String title;
    private final Scope scope;
    private final String unit;

    @SuppressWarnings("ImmutableEnumChecker") // The recipes hold no state.
    private final Consumer<SeriesBuilder> recipe;

    Plot(String title, Scope scope, String unit, Consumer<SeriesBuilder> recipe) {
        this.title = title;
        this.scope = scope;
        this.unit = unit;
        this.recipe = recipe;
    }

    /** The chart to show while the user has chosen none. */
    public static Plot usual(Summary run, @Nullable Owner selected) {
        boolean ofAQueue = selected == null ? TroubledService.queue(run).isPresent() : selected.isQueue();
        return ofAQueue && BACKLOG.isOffered(run.scenario()) ? BACKLOG : LOAD;
    }

    public String title() {
        return title;
    }

    /** Whether the scenario has the part that it is about. */
    public boolean isOffered(Scenario scenario) {
        return !subjects(scenario).isEmpty();
    }

    /** The service or call site to chart: the selected one, or the nearest to it, or else the busiest or the first with the part. */
    public Owner subject(Scenario scenario, @Nullable Owner selected) {
        Owner nearest = nearest(scenario, selected);
        List<Owner> subjects = subjects(scenario);
        return subjects.isEmpty() || subjects.contains(nearest) ? nearest : subjects.get(0);
    }

    /** As {@link #subject(Scenario, Owner)}, but with nothing selected it goes to the service that a run has in trouble. */
    public Owner subject(Summary run, @Nullable Owner selected) {
        Owner usual = run.diagnosis().demand().busiestReaching(struck(run.scenario()));
        if (scope == Scope.QUEUES && selected == null) {
            return subject(run.scenario(), TroubledService.queue(run).orElse(null));
        }
        return subject(run.scenario(), selected == null ? TroubledService.of(run, usual) : selected);
    }

    private List<Owner> subjects(Scenario scenario) {
        return switch (this) {
            case REPLICAS -> Parts.fleets(scenario);
            case CONNECTIONS -> Parts.costlyConnections(scenario);
            case BATCHES -> Parts.batching(scenario);
            case HITS -> Parts.caches(scenario);
            default -> scenario.owners(scope);
        };
    }

    private static List<Owner> struck(Scenario scenario) {
        return scenario.events().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT)
                .flatMap(event -> event.sets().stream())
                .flatMap(set -> Optional.ofNullable(set.address().owner()).stream())
                .toList();
    }

    private Owner nearest(Scenario scenario, @Nullable Owner selected) {
        List<Owner> sites = scenario.owners(Scope.CALLS);
        Owner chosen = selected != null && scenario.settings().containsKey(selected)
                ? selected
                : Demand.of(scenario).busiestReaching(struck(scenario));
        if (chosen.scope() == scope) {
            return chosen;
        }
        Owner site = sites.stream()
                .filter(one -> one.equals(chosen)
                        || one.target().equals(chosen)
                        || (chosen.startsWork() && one.name().equals(chosen.name())))
                .findFirst()
                .orElse(sites.get(0));
        Owner queue = site.callsQueue() ? site.target() : Owner.queue(site.name());
        if (scope == Scope.QUEUES && scenario.settings().containsKey(queue)) {
            return queue;
        }
        return scope == Scope.CALLS
                ? site
                : site.callsQueue()
                        ? new CallGraph(scenario).servicesBeneath(site).get(0)
                        : site.target();
    }

    public Chart chart(Scenario scenario, History history, Owner subject) {
        SeriesBuilder lines = new SeriesBuilder(scenario, history, subject);
        recipe.accept(lines);
        boolean several = scenario.owners(scope).size() > 1;
        Owner named = this == ERRORS ? Recipes.groupOf(scenario, subject) : subject;
        return Chart.of(
                title,
                (several && this != LATENCY ? named.label() + ": " : "")
                        + ClientKind.of(scenario).reword(unit)
                        + lines.note,
                TimeAxis.until(Time.seconds(scenario.duration())),
                lines.series,
                EventMarks.of(scenario),
                lines.anchor);
    }

    /** The one line that represents this chart when it is drawn over another run's. */
    public Series outline(Scenario scenario, History history, Owner subject) {
        Chart chart = chart(scenario, history, subject);
        List<Series> stacked = chart.stacked();
        Series main = stacked.isEmpty()
                        || List.of(OUTCOMES, WORK, REPLICAS, HITS, CONNECTIONS).contains(this)
                ? chart.series().get(0)
                : stacked.get(stacked.size() - 1);
        return new Series(main.label(), ColorRole.MUTED, Series.Style.GHOST, main.step(), main.upper());
    }
}
