package retrystorm.verdict;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Settings;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Follows a run second by second and gives its verdict. The thresholds are explained in docs/model.md. */
public final class Judge {
    private static final int CALM = 5;
    private static final int AFTERSHOCKS = 15;
    private static final int HORIZON = 30;
    private static final double DEVIATIONS = 2.5;
    private static final double MOST_CLUMPED = 5;
    private static final double FAILING = 0.01;
    private static final double NEARLY_ALL = 0.9;
    private static final double MINOR_FAULT_SPARES = 0.8;
    private static final double MOST_CALM_FAILURES = 0.25;

    private final Scenario scenario;
    private final Recent recent = new Recent();

    /** The seconds in which operations ended since the settings last changed, however sparse the traffic. */
    private final Recent endings = new Recent();

    private Map<Owner, Settings> settings;
    private Outlook outlook;
    private int seconds;
    private int eventsSeen;
    private double eventsEnd = Double.NEGATIVE_INFINITY;
    private double faultsEnd = Double.NEGATIVE_INFINITY;
    private int troubleEnd;
    private int downFor;
    private double forgone;
    private double calmEnded;
    private double calmUnserved;

    public Judge(Scenario scenario) {
        this.scenario = scenario;
        settings = scenario.settings();
        outlook = new Outlook(scenario, settings);
    }

    public Outlook outlook() {
        return outlook;
    }

    /** Takes in a whole second, with the settings at its end and the events up to then. */
    @SuppressWarnings("ReferenceEquality") // The simulation keeps the same map until a setting changes.
    public void observe(Reading reading, Map<Owner, Settings> inForce, List<Event> events) {
        if (inForce != settings) {
            settings = inForce;
            outlook = new Outlook(scenario, inForce);
            endings.clear();
        }
        for (Event event : events.subList(eventsSeen, events.size())) {
            eventsEnd = Math.max(eventsEnd, Time.seconds(event.end()));
            faultsEnd = event.kind() == Event.Kind.FAULT ? Math.max(faultsEnd, Time.seconds(event.end())) : faultsEnd;
        }
        eventsSeen = events.size();
        Second second = Second.of(reading, scenario, outlook);
        recent.add(second);
        if (second.ended() > 0) {
            endings.add(second);
        }
        noteTrouble(second);
    }

    /**
     * @param totals stands in for the seconds in a run too short to have any
     * @param outgrew whether the run was stopped for its size
     */
    public Assessment assess(Reading totals, boolean outgrew) {
        Verdict verdict = verdict(totals);
        if (outgrew && (verdict.isHealthy() || verdict == Verdict.RECOVERING)) {
            verdict = Verdict.OVERLOADED;
        }
        OptionalDouble lastFault = faultsEnd >= 0 ? OptionalDouble.of(faultsEnd) : OptionalDouble.empty();
        OptionalDouble recovery = verdict == Verdict.RECOVERED && lastFault.isPresent()
                ? OptionalDouble.of(Math.max(0, troubleEnd - faultsEnd))
                : OptionalDouble.empty();
        return new Assessment(
                verdict,
                recovery,
                troubleEnd > 0 && troubleEnd == seconds,
                seconds - troubleEnd,
                lastFault,
                downFor,
                forgone);
    }

    private void noteTrouble(Second second) {
        Symptoms symptoms = new Symptoms(recent, outlook);
        boolean shaken = seconds < eventsEnd + AFTERSHOCKS
                || (troubleEnd > 0 && seconds < troubleEnd + AFTERSHOCKS)
                || outlook.utilization() > 1
                || outlook.crippled();
        boolean troubled = symptoms.severe() || (shaken && symptoms.mild(calmFailingShare(), seconds < faultsEnd));
        seconds++;
        if (troubled) {
            troubleEnd = seconds;
            downFor += symptoms.down() ? 1 : 0;
            forgone += second.wanted() - second.started();
        } else if (eventsSeen == 0) {
            calmEnded += second.ended();
            calmUnserved += second.unserved();
        }
    }

    private double calmFailingShare() {
        return Math.min(MOST_CALM_FAILURES, calmUnserved / Math.max(1, calmEnded));
    }

    private Verdict verdict(Reading totals) {
        boolean troubled = troubleEnd > 0 && seconds - troubleEnd < CALM;
        if (outlook.utilization() > (troubled ? 0.999 : 1.000_001)) {
            return Verdict.OVERLOADED;
        }
        boolean serious = outlook.crippled() || faultsEnd > seconds;
        if ((serious || outlook.lossy()) && (troubled || failing(totals))) {
            boolean tooSmallToBlame = !serious
                    && outlook.cleanShare() >= MINOR_FAULT_SPARES
                    && servedShare(HORIZON) < 0.5
                    && recent.ago(0).swamped();
            return tooSmallToBlame ? Verdict.STUCK : Verdict.IMPAIRED;
        }
        if (!troubled) {
            return troubleEnd > 0 ? Verdict.RECOVERED : Verdict.STEADY;
        }
        return staysDown() ? Verdict.STUCK : Verdict.RECOVERING;
    }

    private boolean failing(Reading totals) {
        if (seconds == 0) {
            return totals.sum(Metric.FAILED) + totals.sum(Metric.DEGRADED) > FAILING * totals.sum(Metric.STARTED);
        }
        return endings.sum(HORIZON, Second::unserved) > FAILING * endings.sum(HORIZON, Second::ended);
    }

    private boolean staysDown() {
        int horizon = (int) Math.min(HORIZON, Math.min(seconds, seconds - faultsEnd));
        if (horizon < CALM || servedShare(horizon) >= NEARLY_ALL || servedShare(CALM) >= NEARLY_ALL) {
            return false;
        }
        int lately = Math.min(horizon, 2 * CALM);
        if (drained(lately) || drained(horizon)) {
            return false;
        }
        // Open breakers and long waits also serve nobody for a while, but they leave the services idle.
        boolean pressed =
                recent.sum(lately, second -> second.swamped() || second.backlog() > second.unfinished() ? 1 : 0)
                        > lately / 2.0;
        return pressed || (horizon == HORIZON && servedShare(2 * CALM) < servedShare(HORIZON) + 0.1);
    }

    /** Whether the backlog fell by more than chance would explain. Retries come in clumps, which widens chance. */
    private boolean drained(int count) {
        double arrived = recent.sum(count, Second::arrived);
        double clump = Math.min(MOST_CLUMPED, arrived / Math.max(1, arrived - recent.sum(count, Second::retries)));
        return recent.ago(count).backlog() - recent.ago(0).backlog() > DEVIATIONS * Math.sqrt(arrived * clump);
    }

    /** Compared with calm times. */
    private double servedShare(int count) {
        double wanted = recent.sum(count, Second::wanted) * (1 - calmFailingShare());
        if (wanted == 0) {
            return recent.sum(count, Second::succeeded) > 0 || recent.ago(0).unfinished() == 0 ? 1 : 0;
        }
        return recent.sum(count, Second::succeeded) / wanted;
    }
}
