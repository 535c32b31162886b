package retrystorm.scenario;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import retrystorm.engine.Time;
import retrystorm.param.Parameter;
import retrystorm.param.Settings;

/** Works out every owner's settings as events begin, timed events end and ramps advance. It only moves forward. */
public final class Timeline {
    private final Scenario scenario;
    private final Map<Owner, Map<Parameter<?>, ParameterTrack<?>>> tracks = new LinkedHashMap<>();

    public Timeline(Scenario scenario) {
        this.scenario = scenario;
    }

    /** The timeline once every event up to and including a moment has happened. */
    public static Timeline through(Scenario scenario, long time) {
        Timeline timeline = new Timeline(scenario);
        scenario.eventsBefore(time + 1).forEach(timeline::apply);
        return timeline;
    }

    public void apply(Event event) {
        event.sets().forEach(assignment -> apply(event, assignment));
    }

    /** The owners that some event has touched. */
    public Set<Owner> touched() {
        return tracks.keySet();
    }

    public Settings settings(Owner owner, long now) {
        Settings settings = scenario.settings(owner);
        for (ParameterTrack<?> track : tracksOf(owner)) {
            settings = track.writeTo(settings, now);
        }
        return settings;
    }

    /** The settings as they would be without the timed events that are in force. */
    public Settings lastingSettings(Owner owner, long now) {
        Settings settings = scenario.settings(owner);
        for (ParameterTrack<?> track : tracksOf(owner)) {
            settings = track.writeLastingTo(settings, now);
        }
        return settings;
    }

    /** The timed event that is overriding a parameter, if there is one. */
    public Optional<Event> temporaryEvent(Owner owner, Parameter<?> parameter, long now) {
        return Optional.ofNullable(tracks.get(owner))
                .map(own -> own.get(parameter))
                .flatMap(track -> track.temporaryEvent(now));
    }

    /** The next moment at which a timed event ends or a ramp takes a step. */
    public long nextChange(long now) {
        return tracks.values().stream()
                .flatMap(own -> own.values().stream())
                .mapToLong(track -> track.nextChange(now))
                .min()
                .orElse(Time.NEVER);
    }

    private Collection<ParameterTrack<?>> tracksOf(Owner owner) {
        return tracks.getOrDefault(owner, Collections.emptyMap()).values();
    }

    @SuppressWarnings("unchecked") // A track is filed under its own parameter.
    private <T> void apply(Event event, Assignment<T> assignment) {
        Parameter<T> parameter = assignment.parameter();
        for (Owner owner : scenario.ownersAt(assignment.address())) {
            ParameterTrack<T> track = (ParameterTrack<T>) tracks.computeIfAbsent(owner, unused -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            parameter,
                            unused -> new ParameterTrack<>(
                                    parameter, scenario.settings(owner).get(parameter)));
            track.apply(event, assignment.value());
        }
    }
}
