package retrystorm.picture.story;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Cause;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Fault;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Loop;
import retrystorm.verdict.Prognosis;
import retrystorm.verdict.Verdict;

/** A run's verdict in words. */
public final class Verdicts {
    private Verdicts() {}

    public static String sentence(Summary summary) {
        return summary.verdict().label() + ": " + reason(summary)
                + (summary.hitSizeLimit() ? " " + hitSizeLimit(summary) : "");
    }

    private static String reason(Summary summary) {
        Judgement judgement = summary.judgement();
        String main = switch (judgement.verdict()) {
            case STEADY -> steady(summary);
            case RECOVERED -> recovered(summary);
            case RECOVERING -> Phrases.join(recovering(summary), causes(summary), tests(summary));
            case STUCK, OVERLOADED, IMPAIRED -> Phrases.join(unserved(summary), tests(summary));
        };
        boolean onlyJobsSuffer =
                judgement.group().isQueue() && !judgement.verdict().isHealthy();
        return Phrases.join(main, onlyJobsSuffer ? JobText.usersSeeNothing(summary) : JobText.losses(summary))
                + Phrases.stranded(summary);
    }

    /** The reason as a sentence by itself. A name at its start keeps its own case. */
    public static String reasonAlone(Summary summary) {
        String reason = reason(summary);
        boolean startsWithName =
                summary.scenario().callees().stream().anyMatch(service -> reason.startsWith(service.name() + " "));
        return startsWithName ? reason : StringUtils.capitalize(reason);
    }

    /** What the trouble cost users. */
    static String costToUsers(Summary summary) {
        Reading totals = summary.totals();
        double failed = totals.sum(Metric.FAILED);
        double refused = Math.min(failed, totals.sum(Metric.GAVE_UP_BREAKER));
        if (failed > 0) {
            String how = refused == 0
                    ? ""
                    : refused == failed
                            ? ", refused by a breaker"
                            : ", " + Words.count(refused) + " of them refused by a breaker";
            return Words.count(failed, ClientKind.of(summary.scenario()).one) + " failed" + how + ".";
        }
        if (totals.sum(Metric.DEGRADED) > 0) {
            return "Nobody failed, but "
                    + Words.count(totals.sum(Metric.DEGRADED), ClientKind.of(summary.scenario()).one)
                    + " got a fallback answer.";
        }
        return summary.latency()
                .map(latency -> "Nobody failed, but some waited up to " + Words.span(latency.max() / 1000) + ".")
                .orElse("Nobody failed.");
    }

    /** Such as "stuck, 10% served", or "stuck for payers, 99% served in all". */
    public static String brief(Summary summary) {
        boolean ofOneGroup =
                summary.diagnosis().groups().size() > 1 && !summary.verdict().heals();
        if (summary.judgement().group().isQueue() && summary.verdict() != Verdict.STEADY) {
            return summary.verdict().key() + ", " + Score.JOBS.show(summary) + " of jobs on time";
        }
        return summary.verdict().key()
                + (ofOneGroup ? " for " + summary.judgement().group().name() : "") + ", "
                + (summary.wanted() > 0 ? Words.percent(Score.SERVED.of(summary)) : "nobody") + " served"
                + (ofOneGroup ? " in all" : "");
    }

    public static String hitSizeLimit(Summary summary) {
        return "The storm outgrew the simulator at " + Words.clock(summary.at())
                + ", so the run stopped there. It can hold " + Words.count(Limits.ALIVE)
                + (summary.scenario().owners(Scope.QUEUES).isEmpty()
                        ? " attempts and calls"
                        : " attempts, calls and jobs")
                + " at once.";
    }

    private static String steady(Summary summary) {
        List<GroupStatus> groups = summary.diagnosis().groups();
        if (groups.stream().noneMatch(GroupStatus::hasStartedAny)) {
            return summary.diagnosis().demand().total() > 0
                    ? "nobody has asked for anything yet."
                    : "there is no traffic, so nothing was tested. Give the clients a rate or a think time.";
        }
        GroupStatus worst = Collections.max(groups, Comparator.comparingDouble(GroupStatus::overallLoss));
        String idle = groups.stream()
                .filter(group -> !group.hasStartedAny())
                .map(group -> " There was no traffic from " + group.group().name() + ".")
                .findFirst()
                .orElse("");
        String served = Words.percent(1 - worst.overallLoss()) + " of " + Phrases.clientsOf(summary, worst.group());
        return "there was no outage, and "
                + (worst.overallLoss() == 0
                        ? "nobody failed."
                        : served + " were " + Phrases.served(worst.group()) + ".")
                + idle;
    }

    private static String recovered(Summary summary) {
        Owner group = summary.judgement().group();
        // After a burst with no traffic behind it, there is nobody left to be served again.
        if (summary.diagnosis().demand().offered(group) == 0) {
            if (group.isQueue()) {
                return "the backlog in " + group.name() + " is gone.";
            }
            double started = summary.totals().get(group, Metric.STARTED);
            double succeeded = summary.totals().get(group, Metric.SUCCEEDED);
            if (succeeded < started) {
                return "the trouble is over, but only " + Words.count(succeeded) + " of "
                        + Words.count(started, ClientKind.of(summary.scenario(), group).one)
                        + Phrases.groupSuffix(summary, group)
                        + " got a full answer.";
            }
        }
        String served = (summary.totals().sum(Metric.STRANDED) > 0 ? "new " : "") + Phrases.clientsOf(summary, group)
                + " are " + Phrases.served(group) + " again";
        List<Fault> faults = summary.diagnosis().conditions().faults();
        OptionalDouble recovery = summary.judgement().recovery();
        if (!faults.isEmpty() && faults.get(0).harm() != null) {
            return served + ", though " + faults.get(0).clause() + ".";
        }
        if (recovery.isEmpty()) {
            return served + ".";
        }
        if (!faults.isEmpty()) {
            return served + ", " + Words.span(recovery.getAsDouble()) + " after the last fault.";
        }
        return served
                + (recovery.getAsDouble() == 0
                        ? ", as soon as the fault ended."
                        : ", " + Words.span(recovery.getAsDouble()) + " after the fault ended.");
    }

    private static String recovering(Summary summary) {
        Prognosis prognosis = summary.judgement().prognosis();
        double sinceFault =
                Time.seconds(summary.at()) - summary.diagnosis().faultsEnd().orElse(Double.POSITIVE_INFINITY);
        boolean longAfterFault = sinceFault >= 60
                && prognosis.healsIn() >= 60
                && summary.diagnosis().conditions().faults().isEmpty();
        String total = longAfterFault
                ? ", which is " + Phrases.roughly(sinceFault + prognosis.healsIn()) + " after the fault ended."
                : ".";
        return "if nothing is changed, "
                + Phrases.clientsOf(summary, summary.judgement().group())
                + " are back to normal in about " + Phrases.roughly(prognosis.healsIn()) + total
                + (prognosis.isEstimate() ? " This is estimated from how fast the backlog falls." : "");
    }

    private static String unserved(Summary summary) {
        Judgement judgement = summary.judgement();
        Conditions conditions = summary.diagnosis().conditions();

        Owner group = judgement.group();
        boolean later = judgement.prognosis().watchedFor() > 0 && judgement.verdict() != Verdict.STUCK;
        String who = (later ? "if the run continues, " : "") + Phrases.whoIsServed(summary, group, judgement.lost());
        boolean anyUnfinished =
                summary.totals().get(group, group.isQueue() ? Metric.JOBS_UNFINISHED : Metric.UNFINISHED) > 0;
        boolean trafficEnded = !group.isQueue() && conditions.demand().offered(group) == 0 && !anyUnfinished;
        String lastUnserved = Words.percent(judgement.lost()) + " of the last "
                + ClientKind.of(summary.scenario(), group).actors + " to ask were not served";
        String effect = judgement.lost() == 0 ? "." : ", and " + (trafficEnded ? lastUnserved : who) + ".";

        Cause cause = judgement.cause();
        if (cause instanceof Cause.Overload overload) {
            return Phrases.overload(conditions, overload.resource())
                    + (judgement.lost() > 0 ? " " + StringUtils.capitalize(who) + "." : "");
        }
        // A change such as more traffic is only the trigger, if the system carries it once the loop is cut.
        if (cause instanceof Cause.Faulty faulty
                && (summary.loops().isEmpty() || faulty.faults().stream().anyMatch(fault -> fault.harm() != null))) {
            return Phrases.join(
                    faulty.faults().stream().limit(3).map(Fault::clause).collect(Collectors.joining(", ")) + effect,
                    causes(summary));
        }
        String state = judgement.lost() > GroupStatus.MAX_LOST
                ? who
                : Phrases.clientsOf(summary, group)
                        + (anyUnfinished ? " are left waiting" : " are not being " + Phrases.served(group));
        boolean watched =
                judgement.verdict() == Verdict.STUCK && judgement.prognosis().watchedFor() > 0;
        String watchedFor = Words.duration(judgement.prognosis().watchedFor());
        return Phrases.join(
                state + (watched ? ", even if the run continues for " + watchedFor + " more." : "."),
                causes(summary).isEmpty() ? unexplained(summary) : causes(summary),
                isMetastable(summary) ? "This is a metastable failure." : "");
    }
    /** The trigger is over, and a tested loop sustains the outage. A deadlock is left out, as it needs no load to last. */
    private static boolean isMetastable(Summary summary) {
        return summary.verdict() == Verdict.STUCK
                && summary.diagnosis().conditions().faults().isEmpty()
                && summary.diagnosis().faultsEnd().isPresent()
                && explanation(summary).isPresent()
                && summary.loops().stream().anyMatch(active -> active.loop() != Loop.DEADLOCK);
    }

    private static String unexplained(Summary summary) {
        Owner group = summary.judgement().group();
        String failure = FailureText.commonest(summary, group, summary.totals()::get)
                .map(FailureText::sentence)
                .orElse("");
        boolean tested = explanation(summary).isPresent()
                && !summary.hitSizeLimit()
                && tests(summary).isEmpty();
        return Phrases.join(failure, tested ? "No loop or setting that was tested explains it." : "");
    }

    private static String causes(Summary summary) {
        return explanation(summary).map(ExplanationText::causes).orElse("");
    }

    private static String tests(Summary summary) {
        return explanation(summary).map(text -> text.tests(true)).orElse("");
    }

    /** Ignores an explanation of another group, which the window may still hold from just before the run ended. */
    private static Optional<ExplanationText> explanation(Summary summary) {
        return summary.explanation()
                .filter(found -> found.group().equals(summary.judgement().group()))
                .map(found -> new ExplanationText(summary, found));
    }
}
