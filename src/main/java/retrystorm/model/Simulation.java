package retrystorm.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import retrystorm.engine.Time;
import retrystorm.metrics.Recorder;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;

/** A scenario's clients, call sites, services and queues, wired together, with its events applied as their time comes. */
public final class Simulation {
    private final SimulationContext context;
    private final Map<Owner, Part> parts = new LinkedHashMap<>();
    private final Map<Owner, ClientGroup> groups = new LinkedHashMap<>();
    private final Map<Owner, Service> services = new LinkedHashMap<>();
    private final Map<Owner, JobQueue> queues = new LinkedHashMap<>();
    private final Map<Owner, CallSite> sites = new LinkedHashMap<>();
    private final Deque<Event.Burst> bursts = new ArrayDeque<>();
    private final Timeline timeline;
    private Map<Owner, Settings> settings;
    private List<Event> events;
    private int eventsApplied;
    private long lastChange = -1;
    private long nextTimelineChange = Time.NEVER;

    public Simulation(Scenario scenario, Recorder recorder) {
        context = new SimulationContext(scenario.seed());
        timeline = new Timeline(scenario);
        settings = scenario.settings();
        events = scenario.events();
        for (Owner owner : scenario.owners(Scope.SERVICES)) {
            services.put(
                    owner,
                    new Service(context, owner, scenario.settings(owner), recorder.counters(owner), services.size()));
        }
        for (Owner owner : scenario.owners(Scope.QUEUES)) {
            queues.put(owner, new JobQueue(context, owner, scenario.settings(owner), recorder.counters(owner)));
        }
        queues.forEach((owner, queue) -> connect(scenario, recorder, owner, queue.calls, 1));
        services.forEach((owner, service) -> {
            service.overflow = scenario.overflowOf(owner).map(services::get).orElse(null);
            connect(scenario, recorder, owner, service.calls, 1);
        });
        for (Owner owner : scenario.owners(Scope.CLIENTS)) {
            ClientGroup group = new ClientGroup(context, owner, scenario.settings(owner), recorder.counters(owner));
            groups.put(owner, group);
            connect(scenario, recorder, owner, group.calls, group.count);
            group.calls.sites.forEach(site -> site.group = group);
        }
        scenario.policies().forEach((place, policy) -> {
            PolicyHook hook = new PolicyHook(context, policy, place.path());
            if (place.scope() == Scope.CALLS) {
                requireNonNull(sites.get(place)).policy = hook;
            } else {
                requireNonNull(services.get(place)).policy = hook;
            }
        });
        parts.putAll(groups);
        parts.putAll(sites);
        parts.putAll(services);
        parts.putAll(queues);
    }

    public long now() {
        return context.now();
    }

    /** Tells the user's own policies that they will be asked nothing more. */
    public void close() {
        context.closeSessions();
    }

    public boolean hitSizeLimit() {
        return context.scheduler.halted();
    }

    /** The settings in force. It is the same map until one of them changes. */
    public Map<Owner, Settings> settings() {
        return settings;
    }

    /** Whether something has already happened at the present instant, so that it is too late to add an event before it. */
    public boolean isMidInstant() {
        return context.scheduler.lastFired() == now() || lastChange == now();
    }

    public List<Event> eventsSoFar() {
        return events.subList(0, eventsApplied);
    }

    /** Replaces the events. Those that have happened must still be the first. */
    public void reschedule(List<Event> changed) {
        events = changed;
    }

    public void watch(Observer observer) {
        context.observer = observer;
    }

    /** Simulates everything before {@code end}, or stops after {@code steps} of it. Returns the steps left over. */
    public int advance(long end, int steps) {
        int left = steps;
        while (left > 0 && now() < end && !hitSizeLimit()) {
            if (now() == nextChange()) {
                applyOneChange();
                left -= 1 + context.scheduler.takeCharged();
            } else {
                left = context.scheduler.runBefore(Math.min(end, nextChange()), left);
            }
        }
        return left;
    }

    public void measure() {
        parts.values().forEach(Part::measure);
    }

    public void startSecond() {
        services.values().forEach(service -> service.fleet.startSecond());
    }

    public Snapshot snapshot() {
        return SnapshotBuilder.snapshot(services.values(), sites.values(), now());
    }

    private long nextChange() {
        return Math.min(
                nextTimelineChange,
                eventsApplied < events.size() ? events.get(eventsApplied).at() : Time.NEVER);
    }

    /** One operation of a burst counts as a change, so that even a huge burst can be interrupted. */
    private void applyOneChange() {
        lastChange = now();
        nextTimelineChange = now();
        Event.Burst burst = bursts.poll();
        if (burst != null) {
            requireNonNull(groups.get(burst.group())).startOneOfABurst();
            if (burst.operations() > 1) {
                bursts.push(new Event.Burst(burst.group(), burst.operations() - 1));
            }
        } else if (eventsApplied < events.size() && events.get(eventsApplied).at() == now()) {
            Event event = events.get(eventsApplied++);
            timeline.apply(event);
            reconfigure();
            event.bursts().stream().filter(one -> one.operations() > 0).forEach(bursts::add);
        } else {
            reconfigure();
            nextTimelineChange = timeline.nextChange(now());
        }
    }

    /** In a fixed order, so that the order of the keys in an event cannot matter. */
    private void reconfigure() {
        Map<Owner, Settings> current = new LinkedHashMap<>(settings);
        parts.forEach((owner, part) -> {
            if (timeline.touched().contains(owner)) {
                Settings changed = timeline.settings(owner, now());
                if (!changed.equals(current.put(owner, changed))) {
                    part.configure(changed);
                }
            }
        });
        if (!current.equals(settings)) {
            settings = Collections.unmodifiableMap(current);
        }
    }

    private void connect(Scenario scenario, Recorder recorder, Owner caller, CallSequence calls, int clients) {
        for (Owner owner : scenario.callsFrom(caller)) {
            Callee callee = requireNonNull((owner.callsQueue() ? queues : services).get(owner.target()));
            CallSite site = new CallSite(
                    context, owner, scenario.settings(owner), recorder.counters(owner), callee, calls, clients);
            calls.sites.add(site);
            sites.put(owner, site);
        }
    }
}
