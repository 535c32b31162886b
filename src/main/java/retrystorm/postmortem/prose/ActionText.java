package retrystorm.postmortem.prose;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.inference.Claim;
import retrystorm.postmortem.inference.Claim.Source;
import retrystorm.postmortem.inference.Effect;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.prose.MarkedAction.Mark;
import retrystorm.scenario.edit.Fix;

/** Marks the action items, says whether any cuts the loop, and offers one that does. */
record ActionText(Findings findings) {
    private static final List<Fix> ON_RETRIES = List.of(Fix.BACKOFF, Fix.JITTER, Fix.CAP, Fix.BUDGET, Fix.ONE_OWNER);

    List<MarkedAction> marked() {
        return findings.incident().actions().stream().map(this::mark).toList();
    }

    /** The best fix, unless an action item already cuts the loop. */
    Optional<MarkedAction> offer() {
        return marked(Mark.CUTS).isEmpty()
                ? findings.best().map(best -> mark(ActionItem.of(best.fix())))
                : Optional.empty();
    }

    /** Is empty if there is nothing to say. */
    String summary() {
        if (!findings.isComplete() || hasNoOutage()) {
            return "";
        }
        if (findings.systems().isEmpty()) {
            return withoutSimulations();
        }
        String milder = cause().isLoop() && findings.incident().says(Answers.Ending.NOTHING)
                ? " The real outage passed by itself, so it was milder than those that we simulated."
                : "";
        int cutting = marked(Mark.CUTS).size();
        if (cutting > 0) {
            return "In our simulations, "
                    + (cutting == 1 ? "one action item " + cuts() : cutting + " action items each " + cut()) + "."
                    + milder;
        }
        String none = marked().isEmpty()
                ? "No action items were entered, so none has been checked. "
                : "None of the action items that were entered " + (hasUntested() ? "is shown to " + cut() : cuts())
                        + ". ";
        String noOffer = offer().isPresent() ? "" : "No single fix that we simulated reliably " + cuts() + ".";
        return (none + noOffer).strip() + milder;
    }

    private String withoutSimulations() {
        if (findings.cause().isEmpty()) {
            return "While the cause is unknown, we cannot tell whether any action item addresses it.";
        }
        boolean onlyPrevents = !marked().isEmpty() && marked(Mark.PREVENTS).equals(marked());
        return switch (cause()) {
                    case FAULT, OVERLOAD ->
                        "This outage is not blamed on a loop that kept it going by itself, so there is none for an action item to cut.";
                    case OTHER ->
                        "We cannot simulate this cause, so the action items are marked by what they are meant to do.";
                    default -> "Too few of our simulated systems failed in this way, so no fix could be tested.";
                }
                + (onlyPrevents
                        ? " All the items guard against the fault that began it. None is meant to shorten an outage that starts in another way."
                        : "");
    }

    String decision() {
        if (hasNoOutage()) {
            return "None: there is nothing to fix.";
        }
        boolean isIncident = findings.subject().isIncident();
        if (isIncident && findings.cause().isEmpty()) {
            return "Have the engineers find out what kept the outage going, before relying on any action item to stop that.";
        }
        boolean isTrusted = findings.assessment().isStated()
                && findings.assessment().clashes().isEmpty();
        String first = isIncident && !isTrusted ? "Have the engineers confirm the cause. " : "";
        String tested = ", and have it tested on the real system before it is relied on.";
        if (!marked(Mark.CUTS).isEmpty()) {
            return first + "Give priority to " + quoted(marked(Mark.CUTS).get(0)) + tested;
        }
        String add = isIncident && cause() == OutageCause.BACKLOG
                ? "Ask whether such work may be refused or dropped. Only if so, add "
                : hasUntested()
                        ? "Unless the engineers can show that an action item " + cuts() + ", add "
                        : isIncident ? "Unless it is there already, add " : "Add ";
        return first
                + offer().map(best -> add + quoted(best) + " to the plan" + tested)
                        .orElseGet(() -> switch (cause()) {
                            case FAULT -> "Favour work that makes this fault rarer, or quicker to notice and undo.";
                            case OVERLOAD -> "Decide how much demand to plan for, and whom to turn away beyond it.";
                            default ->
                                "Ask the engineers which change would stop this outage from lasting as it did, and how they will test it.";
                        });
    }

    MarkedAction mark(ActionItem item) {
        ActionItem.Kind kind = item.kind();
        if (kind.fix().isPresent()) {
            return markFix(item, findings.effect(kind.fix().get()));
        }
        if (kind.equals(ActionItem.Kind.OTHER)) {
            return mark(item, Mark.CANNOT_TELL, Source.CHECK, "It was not entered as a kind of fix that we simulate.");
        }
        if (kind.equals(ActionItem.Kind.PREVENTS)) {
            String loop = cause().isLoop() ? " Another fault could start the same loop." : "";
            return mark(
                    item, Mark.PREVENTS, Source.ANSWERS, "It is meant to stop this fault from happening again." + loop);
        }
        String loop = cause().isLoop() ? " The loop could still start." : "";
        return mark(item, Mark.SHORTENS, Source.ANSWERS, "It is meant to make " + stage(item) + " quicker." + loop);
    }

    private MarkedAction markFix(ActionItem item, Effect effect) {
        if (!findings.isComplete()) {
            return mark(item, Mark.PENDING, Source.SIMULATIONS, "");
        }
        if (effect.tried() == 0) {
            return untested(item, effect.fix());
        }
        boolean servers = effect.fix() == Fix.MORE_SERVERS;
        String of = " of " + Words.count(effect.tried(), "simulation") + ".";
        String counted = "It " + cuts() + " in " + effect.cuts() + of;
        if (effect.isUseless()) {
            String limit =
                    servers ? " It may still make such an outage harder to start." : " Other benefits were not tested.";
            return mark(item, Mark.DOES_NOT_HELP, Source.SIMULATIONS, counted + limit);
        }
        String caveat = servers
                ? "That needs the extra servers to be running beforehand, and to stay spare as traffic grows."
                : cause() == OutageCause.BACKLOG ? "That holds only if the work may be refused or dropped." : "";
        if (servers && effect.isReliable() && 2 * effect.prevents() > effect.cuts()) {
            String text = "The fault did no harm in " + effect.prevents() + of + " A larger one could. " + caveat;
            return mark(item, Mark.PREVENTS, Source.SIMULATIONS, text);
        }
        String text = Words.joinNonEmpty(" ", counted, new CostText(findings).with(effect), caveat);
        return effect.isReliable()
                ? mark(item, Mark.CUTS, Source.SIMULATIONS, text)
                : mark(
                        item,
                        Mark.CANNOT_TELL,
                        Source.SIMULATIONS,
                        "It works in some systems and not in others. " + text);
    }

    private MarkedAction untested(ActionItem item, Fix fix) {
        // Such a fix might still have softened the fault itself, so the text speaks of the length alone.
        if (ON_RETRIES.contains(fix)
                && cause() == OutageCause.FAULT
                && findings.assessment().endedWithItsFault()) {
            String text = "It is aimed at a loop, and little or none of this outage came after its fault.";
            return mark(item, Mark.DOES_NOT_HELP, Source.CHECK, text);
        }
        String why = Stream.of(OutageCause.values())
                .filter(loop -> loop != cause() && loop.ownFixes().contains(fix))
                .map(loop -> "It is aimed at another cause (" + Spelling.fold(loop.label())
                        + "), so we did not simulate it.")
                .findFirst()
                .orElse(
                        findings.systems().isEmpty()
                                ? "No simulation covers this outage."
                                : "We could not test it, because our simulated systems either have it already or lack the part that it changes.");
        return mark(
                item,
                Mark.CANNOT_TELL,
                Source.CHECK,
                findings.cause().isEmpty() ? "It depends on the cause, which is not known." : why);
    }

    private MarkedAction mark(ActionItem item, Mark mark, Source source, String why) {
        String label = switch (mark) {
            case PREVENTS -> ActionItem.Kind.PREVENTS.label();
            case SHORTENS -> "Shortens " + stage(item);
            case CUTS -> StringUtils.capitalize(cuts());
            case DOES_NOT_HELP -> "Does not help";
            case CANNOT_TELL -> "We cannot tell";
            case PENDING -> "Simulating…";
        };
        return new MarkedAction(item, mark, label, new Claim(source, why), new CostText(findings).price(item));
    }

    private List<MarkedAction> marked(Mark mark) {
        return marked().stream().filter(action -> action.mark() == mark).toList();
    }

    /** Quicker repairs may clear a backlog sooner, and are not simulated. */
    private boolean hasUntested() {
        return !marked(Mark.CANNOT_TELL).isEmpty()
                || (!cause().isLoop() && !marked(Mark.SHORTENS).isEmpty());
    }

    private boolean hasNoOutage() {
        return !findings.subject().isIncident() && findings.systems().isEmpty();
    }

    private OutageCause cause() {
        return findings.cause().orElse(OutageCause.OTHER);
    }

    /** What a fix has to do, as a verb and its object. */
    private String cut() {
        return cause().isLoop()
                ? "cut the loop"
                : cause() == OutageCause.BACKLOG ? "cut the backlog" : "shorten the outage";
    }

    String cuts() {
        return cut().replaceFirst(" ", "s ");
    }

    private static String stage(ActionItem item) {
        return item.kind().equals(ActionItem.Kind.NOTICING) ? "noticing" : "fixing";
    }

    private static String quoted(MarkedAction action) {
        return "“" + BriefContent.shortened(action.item().title(), 80) + "”";
    }
}
