package retrystorm.app.postmortem;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.app.study.IncidentDraft;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.param.BadInputException;
import retrystorm.postmortem.graph.ExportedSeries;
import retrystorm.postmortem.graph.GraphReading;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.graph.OutageSpan;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.inference.Analysis;
import retrystorm.postmortem.prose.GraphEditor;
import retrystorm.postmortem.prose.Report;

/** The incident in the room. It is kept in the store as it changes, and its analysis follows it. */
final class OpenIncident implements AutoCloseable {
    private static final long PAUSE_IN_TYPING = 300 * Time.MILLISECOND;

    /** An incident with what its graphs show, and with their controls by file. */
    record Reading(Subject subject, Optional<OutageSpan> span, Map<String, List<GraphEditor.Row>> rows) {
        static Reading of(Subject subject) {
            GraphReading read = subject.fromGraphs().reading();
            Map<String, List<GraphEditor.Row>> rows = new HashMap<>();
            subject.told().graphs().forEach(graph -> rows.put(graph.file(), GraphEditor.rows(graph, read)));
            return new Reading(subject, read.span(), rows);
        }
    }

    private final Host host;
    private final Analysis analysis;

    /** Work on graphs, which may be large. Each job runs in the background in its turn, and gives what to do next. */
    private final Deque<Supplier<Runnable>> jobs = new ArrayDeque<>();

    private @Nullable Batch<Runnable> running;
    private Reading reading;
    private Incident told;
    private Incident kept = Incident.UNKNOWN;
    private String storedText = "";
    private String savedText = IncidentFiles.write(Incident.UNKNOWN);
    private boolean unread;
    private boolean unkept;
    private boolean justChanged;
    private long changedAt;

    /** Only an incident is stored. A scenario's or a replay's action items last as long as the room. */
    OpenIncident(Subject subject, Host host) {
        this.host = host;
        told = subject.told();
        reading = Reading.of(subject);
        analysis = new Analysis(subject, host.background);
    }

    Incident told() {
        return told;
    }

    Reading reading() {
        return reading;
    }

    Subject subject() {
        return reading.subject();
    }

    Analysis analysis() {
        return analysis;
    }

    Report report() {
        return new Report(analysis.findings());
    }

    void change(UnaryOperator<Incident> change) {
        told = change.apply(told);
        unread = true;
        unkept = true;
        justChanged = true;
    }

    void changeGraph(IncidentGraph graph, UnaryOperator<IncidentGraph> change) {
        change(it -> it.mapGraphs(one -> one.file().equals(graph.file()) ? change.apply(one) : one));
    }

    /** Puts another incident in this one's place. {@code graphs} gives the text of each of its graphs. */
    void replace(Incident other, UnaryOperator<String> graphs) {
        told.graphs().forEach(graph -> host.keepGraph(graph.file(), ""));
        change(unused -> other);
        markSaved(other);
        readGraphs(graphs);
    }

    void markSaved(Incident incident) {
        savedText = IncidentFiles.write(incident);
    }

    boolean isInNoFile() {
        return !told.equals(Incident.UNKNOWN) && !IncidentFiles.write(told).equals(savedText);
    }

    void inBackground(Supplier<Runnable> job) {
        jobs.add(job);
    }

    boolean isReading() {
        return running != null || !jobs.isEmpty();
    }

    /** Whether the report is final: it has every change, and no mark is pending. */
    boolean isSettled() {
        return !unread && !unkept && !isReading() && analysis.isOver();
    }

    /** Returns whether another window's changes came in. */
    boolean tick(long wallClock, boolean typing) {
        changedAt = justChanged ? wallClock : changedAt;
        justChanged = false;
        boolean paused = !typing || wallClock - changedAt > PAUSE_IN_TYPING;
        runJobs();
        boolean merged = unkept && paused && synchronize();
        if (unread && !isReading() && (paused || told.graphs().isEmpty())) {
            read(told);
        }
        return merged;
    }

    /** Stores this window's changes, and takes in any other's. Returns whether there were such. */
    boolean synchronize() {
        boolean write = unkept;
        unkept = false;
        if (!subject().isIncident()) {
            return false;
        }
        boolean changedElsewhere = !IncidentDraft.textIn(host.store).equals(storedText);
        if (write) {
            Incident bare = told.mapGraphs(
                    graph -> new IncidentGraph(graph.file(), graph.uses(), graph.from(), graph.to(), null));
            if (changedElsewhere) {
                IncidentDraft.keep(host.store, kept, bare);
            } else {
                IncidentDraft.replace(host.store, bare);
            }
            kept = bare;
        }
        if (changedElsewhere) {
            kept = IncidentDraft.in(host.store);
            told = kept.mapGraphs(graph -> withDataOf(told.graphs(), graph));
            unread = true;
            readGraphs(host::readGraph);
        }
        storedText = IncidentDraft.textIn(host.store);
        return changedElsewhere;
    }

    @Override
    public void close() {
        if (unkept) {
            synchronize();
        }
        analysis.close();
    }

    private void read(Incident incident) {
        unread = false;
        if (incident.graphs().isEmpty()) {
            show(Reading.of(
                    subject().isIncident() ? Subject.of(incident) : subject().map(unused -> incident)));
        } else {
            inBackground(() -> {
                Reading read = Reading.of(Subject.of(incident));
                return () -> show(read);
            });
        }
    }

    private void show(Reading read) {
        reading = read;
        analysis.update(read.subject());
    }

    /** A graph that cannot be read stays in the incident, so that its settings apply when it is added again. */
    private void readGraphs(UnaryOperator<String> texts) {
        told.graphs().stream()
                .filter(graph -> graph.export() == null)
                .forEach(graph -> inBackground(() -> {
                    String text = texts.apply(graph.file());
                    List<IncidentGraph> read = List.of(graph.with(new ExportedSeries(text, graph.file())));
                    return () -> {
                        host.keepGraph(graph.file(), text);
                        told = told.mapGraphs(one -> withDataOf(read, one));
                        unread = true;
                    };
                }));
    }

    private static IncidentGraph withDataOf(List<IncidentGraph> read, IncidentGraph graph) {
        return read.stream()
                .filter(other -> other.file().equals(graph.file()))
                .map(other -> new IncidentGraph(graph.file(), graph.uses(), graph.from(), graph.to(), other.export()))
                .findFirst()
                .orElse(graph);
    }

    private void runJobs() {
        Batch<Runnable> job = running;
        running = null;
        try {
            if (job != null && !job.isOver()) {
                running = job;
            } else if (job != null) {
                job.result(0).ifPresent(Runnable::run);
            }
        } catch (BadInputException refusal) {
            host.complain.accept(refusal.getMessage());
        }
        if (running == null && !jobs.isEmpty()) {
            Supplier<Runnable> next = jobs.remove();
            running = Batch.single(host.background, runner -> next.get());
            running.setPriority(TaskPriority.PLAYBACK);
        }
    }
}
