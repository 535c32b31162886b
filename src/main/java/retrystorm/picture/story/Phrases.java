package retrystorm.picture.story;

import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.ClientFacts;
import retrystorm.run.Summary;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Fault;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.ResourceLoad;

/** Phrases that the verdict and the live narration share. */
final class Phrases {
    private Phrases() {}

    /** Such as " in payers", or nothing where there is only one client group. */
    static String groupSuffix(Summary summary, Owner group) {
        if (!group.isQueue() && summary.scenario().owners(Scope.CLIENTS).size() == 1) {
            return "";
        }
        boolean namedAfterItsKind =
                group.name().equals(ClientKind.of(summary.scenario(), group).many());
        return namedAfterItsKind ? " in the group “" + group.name() + "”" : " in " + group.name();
    }

    /** Such as "users", "calls" or "users in payers". */
    static String clientsOf(Summary summary, Owner group) {
        return ClientKind.of(summary.scenario(), group).many() + groupSuffix(summary, group);
    }

    /** What becomes of those who are not lost. */
    static String served(Owner group) {
        return group.isQueue() ? "done on time" : "served";
    }

    static String whoIsServed(Summary summary, Owner group, double lost) {
        String share = (lost > GroupStatus.MAX_LOST ? "only " : "") + Words.percent(1 - lost) + " of "
                + clientsOf(summary, group) + " are";
        if (group.isQueue()) {
            return (lost >= 1 ? "no job in " + group.name() + " is" : share) + " done on time";
        }
        double degraded = summary.totals().get(group, Metric.DEGRADED);
        double failed = summary.totals().get(group, Metric.FAILED);
        boolean closedLoop = ClientFacts.of(summary.scenario().settings(group)).closedLoop();
        if (lost > 0.5 && lost < 1 && closedLoop && failed + degraded == 0) {
            return ClientKind.of(summary.scenario(), group).actors + groupSuffix(summary, group) + " get only "
                    + Words.percent(1 - lost) + " of their usual answers";
        }
        String served = degraded > failed ? " served in full" : " served";
        return (lost >= 1 ? "nobody" + groupSuffix(summary, group) + " is" : share) + served;
    }

    /** A sentence about operations that can never finish, with a leading space. It is empty if there are none. */
    static String stranded(Summary summary) {
        double stranded = summary.totals().sum(Metric.STRANDED);
        return stranded == 0
                ? ""
                : " " + Words.count(stranded, ClientKind.of(summary.scenario()).one)
                        + " will wait for ever, because no answer is coming and there is no timeout.";
    }

    /** A sentence about an overload, which begins in lower case. */
    static String overload(Conditions conditions, ResourceLoad need) {
        Owner service = need.service();
        double offered = conditions.demand().offered(service);
        if (need.owner().isQueue()) {
            return "the consumers of " + service.name() + " can finish " + Rates.text(offered / need.utilization())
                    + " jobs a second, and " + Rates.text(offered) + " are offered.";
        }
        if (need.owner().scope() == Scope.CALLS) {
            return "first tries alone would use " + Words.percent(need.utilization()) + " of the connection pool from "
                    + need.owner().name() + " to " + service.name() + ".";
        }
        return offered >= conditions.maxCapacity(service)
                ? "first tries alone would send " + service.name() + " " + Rates.text(offered)
                        + " requests a second, and its capacity is " + Rates.text(conditions.maxCapacity(service))
                        + (conditions.demand().blocksOnCalls(service) ? ", because it waits for its calls." : ".")
                : "first tries alone would take " + Words.percent(need.utilization()) + " of the time of "
                        + service.name() + "'s workers, including their waits for each other.";
    }

    /** A fault's clause at the start of a sentence, where a service's name keeps its own case. */
    static String capitalizedClause(Fault fault) {
        return fault.clause().startsWith(fault.place().name())
                ? fault.clause()
                : StringUtils.capitalize(fault.clause());
    }

    /** A length of time that is only roughly known. */
    static String roughly(double seconds) {
        return Words.duration(seconds < 120 ? Math.max(1, Math.ceil(seconds)) : 60 * Math.rint(seconds / 60));
    }

    /** Joins the sentences that are not empty. */
    static String join(String... sentences) {
        return Words.joinNonEmpty(" ", sentences);
    }
}
