package retrystorm.postmortem.incident;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import retrystorm.param.Words;
import retrystorm.postmortem.graph.GraphReading;
import retrystorm.postmortem.graph.OutageSpan;
import retrystorm.postmortem.graph.RoleSeries;
import retrystorm.postmortem.graph.SeriesRole;
import retrystorm.postmortem.graph.Unit;
import retrystorm.postmortem.incident.Answers.Cache;
import retrystorm.postmortem.incident.Answers.Servers;
import retrystorm.postmortem.time.CalendarDay;
import retrystorm.postmortem.time.ClockTime;

/** Fills in unanswered questions from an incident's graphs. A user's answer is kept, and a contradiction is reported. */
public final class GraphAnswers {
    /** Figures further apart than this factor contradict each other. */
    private static final double CONTRADICTION_FACTOR = 1.3;

    /** A graph with only times of day, or seconds from its start, appears to be from the 1970s. */
    private static final double EARLIEST_DATE = 3652.0 * ClockTime.DAY;

    private final List<String> readings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> clashes = new ArrayList<>();
    private final GraphReading read;
    private Incident incident;

    public GraphAnswers(Incident told) {
        read = new GraphReading(told.graphs());
        notes.addAll(read.notes());
        incident = told;
        read.span().ifPresent(this::fill);
    }

    public Incident incident() {
        return incident;
    }

    public GraphReading reading() {
        return read;
    }

    /** What was read, in sentences. */
    public List<String> readings() {
        return List.copyOf(readings);
    }

    /** Where the graphs contradict the user's answers. */
    public List<String> clashes() {
        return List.copyOf(clashes);
    }

    /** How the graphs were read, what could not be, and what to supply. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    private void fill(OutageSpan span) {
        OptionalDouble outage = outage(span);
        OptionalDouble surge = surge(outage);
        boolean knewFault = incident.fault().isPresent();
        if (incident.outage().isEmpty() && outage.isPresent()) {
            incident = incident.with(Question.OUTAGE, outage.getAsDouble());
        }
        if (surge.isPresent()) {
            incident = incident.with(Question.TRIGGER, Answers.Trigger.SPIKE);
            incident = knewFault ? incident : incident.with(Question.FAULT, surge.getAsDouble());
        }
        if (incident.date().isEmpty() && span.start() > EARLIEST_DATE) {
            CalendarDay day = CalendarDay.ofEpochDay((int) (span.start() / ClockTime.DAY));
            incident = incident.with(Question.DATE, day.words());
        }
        // What prolonged the outage shows only after the fault, so the fault is skipped if enough is left.
        double fault = incident.fault().orElse(0);
        double skip = span.end() - span.start() > 2 * fault ? fault : 0;
        read.failed().stream().filter(share -> share > 0).forEach(share -> fillFailed(share, span));
        read.series(SeriesRole.DEMAND).ifPresent(series -> fillTraffic(series, Question.DEMAND, skip));
        read.series(SeriesRole.LOAD).ifPresent(series -> fillTraffic(series, Question.LOAD, skip));
        read.cacheWentCold(skip).ifPresent(cold -> fill(Question.CACHE, cold ? Cache.WENT_COLD : Cache.STAYED_WARM));
        read.serversKeptDying(skip)
                .ifPresent(dying -> fill(Question.SERVERS, dying ? Servers.KEPT_DYING : Servers.STAYED_UP));
    }

    private <T> void fill(Question<T> question, T seen) {
        T said = incident.answer(question).orElse(seen);
        say(question.words(seen) + ".", !said.equals(seen), question.words(said));
        incident = incident.with(question, said);
    }

    private void fillFailed(double share, OutageSpan span) {
        // A length that takes in the time between relapses spreads the failures over it, or the cost would be too high.
        double whole = span.end() - span.start();
        double down = whole - span.secondsWell();
        double spread =
                share * down / Math.max(down, Math.min(whole, incident.outage().orElse(down)));
        double said = incident.answer(Question.FAILED).orElse(Math.rint(1000 * spread) / 1000);
        say(
                Words.percent(share) + " of requests failed while the service was down"
                        + (whole > down && spread < 0.99 * share
                                ? ", or " + Words.percent(spread) + " in an average minute of the whole outage."
                                : "."),
                disagree(said, share, 0.05 + share - spread),
                Words.percent(said));
        incident = incident.with(Question.FAILED, said);
    }

    private OptionalDouble outage(OutageSpan span) {
        if (span.seconds().isEmpty()) {
            readings.add(span.words());
            return incident.outage();
        }
        double seconds = span.seconds().getAsDouble();
        double tolerance = 2.0 * read.grid().step();
        double fault = incident.fault().orElse(0);
        if (incident.outage().isEmpty() && fault > seconds + tolerance) {
            say(span.words(), true, "the fault alone lasted " + Words.duration(fault));
            return incident.outage();
        }
        double said = incident.outage().orElse(seconds);
        say(span.words(), disagree(said, seconds, tolerance + span.secondsWell()), Words.duration(said));
        return OptionalDouble.of(incident.outage().orElse(Math.max(seconds, fault)));
    }

    /** A jump in traffic is the one fault that a graph shows. It is taken as the fault unless the user named another. */
    private OptionalDouble surge(OptionalDouble outage) {
        OptionalDouble surge = read.surgeSeconds().stream()
                .filter(seconds -> incident.answer(Question.TRIGGER).isEmpty() || incident.says(Answers.Trigger.SPIKE))
                .filter(seconds -> !disagree(
                        incident.fault().orElse(seconds),
                        seconds,
                        2.0 * read.grid().step()))
                .map(seconds -> Math.min(seconds, outage.orElse(seconds)))
                .findFirst();
        surge.ifPresent(seconds -> readings.add(
                "It began with a jump in traffic from real customers, which lasted " + Words.duration(seconds) + "."));
        return surge;
    }

    private void fillTraffic(RoleSeries series, Question<TrafficLevel> question, double skip) {
        SeriesRole role = series.role();
        Optional<TrafficLevel> told = incident.answer(question);
        OptionalDouble seen = read.timesNormal(role, skip);
        if (seen.isEmpty()) {
            if (told.isEmpty()) {
                notes.add(
                        series.name()
                                + " does not settle how far traffic was from normal. Give that yourself, as a multiple such as 3x.");
            }
            return;
        }
        double times = seen.getAsDouble();
        TrafficLevel said = told.orElse(TrafficLevel.of(times));
        String unit =
                series.unit() == Unit.UNKNOWN ? "" : " " + series.shownUnit().label();
        say(
                role.label() + (times == 1 ? " stayed near" : " were " + Words.times(times))
                        + " their normal level" + (skip > 0 ? " after the fault" : "")
                        + ". Before the outage they stood at " + Words.amount(series.shown(read.normal(role)))
                        + unit + ".",
                contradicts(said, times),
                said.print());
        // A graph's number takes the place of "higher" or "much higher" if it agrees with that.
        boolean keepsAnswer = said.multiple().isPresent() || contradicts(said, times);
        incident = incident.with(question, keepsAnswer ? said : TrafficLevel.of(times));
    }

    private static boolean contradicts(TrafficLevel told, double times) {
        return told.multiple().isPresent()
                ? disagree(told.least(), times, 0)
                : !TrafficLevel.of(times).isHigh() || CONTRADICTION_FACTOR * times < told.least();
    }

    /** Lists what was read, as a clash if it contradicts the answer. */
    private void say(String sentence, boolean contradicts, String answer) {
        if (contradicts) {
            clashes.add("The graph contradicts the answer, “" + answer + "”, which is what we used. " + sentence);
        } else {
            readings.add(sentence);
        }
    }

    private static boolean disagree(double one, double other, double tolerance) {
        return Math.max(one, other) > CONTRADICTION_FACTOR * Math.min(one, other) + tolerance;
    }
}
