package retrystorm.app.showing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.editing.Session;
import retrystorm.app.playback.Player;
import retrystorm.engine.Time;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.story.Captions;
import retrystorm.picture.story.ChangeNarrator;
import retrystorm.picture.story.Differences;
import retrystorm.picture.story.Narrator;
import retrystorm.picture.story.Sentence;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Frame;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.Limits;
import retrystorm.scenario.edit.Edits;
import retrystorm.verdict.Fault;

/** The text above and below a session's stage. */
public final class Commentary {
    /** The second line of the banner, which is hidden if it is empty. */
    public record Note(String text, boolean aboutAChange) {}

    /** One figure of the scorecard. {@code was} gives the previous run's, or is empty. */
    public record ScoreText(String key, String label, String value, String was) {}

    private final Session session;
    private boolean guided;
    private boolean verdictWanted;

    public Commentary(Session session) {
        this.session = session;
    }

    /** Leaves out the hints, which would spoil a lesson or a challenge, and unless asked for, the whole run's verdict. */
    public void guide(boolean withVerdict) {
        guided = true;
        verdictWanted = withVerdict;
    }

    /** Whether the buttons that replay or lengthen the run are hidden. */
    public boolean isGuided() {
        return guided;
    }

    public Sentence sentence() {
        Frame frame = session.frame();
        Optional<String> failure = session.player().policyFailure();
        if (failure.isPresent()) {
            return new Sentence(
                    Sentence.Tone.BAD, "Your policy failed.", StringUtils.substringBefore(failure.get(), "\n"));
        }
        if (session.playback().isOver()) {
            Summary summary = frame.summary();
            return new Sentence(
                    Sentence.Tone.of(summary.verdict()),
                    summary.hitSizeLimit() ? "Too big." : summary.verdict().label() + ".",
                    summary.hitSizeLimit() ? Verdicts.hitSizeLimit(summary) : Verdicts.reasonAlone(summary));
        }
        return session.player().isSeeking()
                ? new Sentence(
                        Sentence.Tone.UNEASY,
                        "Working.",
                        frame.now() >= frame.scenario().duration()
                                ? "The simulation continues in the background, to see how the run ends."
                                : "Simulated " + Words.clock(frame.now()) + " of "
                                        + Words.clock(session.player().time()) + " so far. Pause stops here.")
                : Narrator.describe(frame);
    }

    /** The loops and the kinds of fault in force. They are equal for as long as the cause is the same. */
    public List<Object> causes() {
        Frame frame = session.frame();
        List<Object> causes = new ArrayList<>(frame.summary().loops());
        for (Fault fault : frame.diagnosis().conditions().faults()) {
            causes.add(fault.repair().address());
        }
        return causes;
    }

    /** The playhead's time in words that cannot be taken for a time of day, such as "1 minute 30 seconds of 2 minutes". */
    public String spokenClock() {
        return spoken(session.player().time()) + " of "
                + spoken(session.scenario().duration());
    }

    /** What a note may quote from the scenario's file. */
    public List<String> authorsWords() {
        List<String> words = new ArrayList<>(List.of(description()));
        session.scenario().events().forEach(event -> words.add(event.label()));
        return words;
    }

    public Note note() {
        if (session.player().policyFailure().isPresent()) {
            return new Note("Fix the program and save it, and it runs again.", false);
        }
        if (guided && !(verdictWanted && session.mode() == Session.Mode.FROM_START)) {
            return new Note("", false);
        }
        return ChangeNarrator.describe(session.simulated(), session.frame())
                .map(change -> new Note(change, !guided))
                .orElseGet(() -> new Note(defaultNote(), false));
    }

    /** Returns the previous run's summary, for the scorecard to compare with. */
    Optional<Summary> before() {
        return session.playback().previousRun().filter(Frame::ended).map(Frame::summary);
    }

    public List<ScoreText> scorecard() {
        Summary summary = session.frame().summary();
        return Score.of(summary.scenario()).stream()
                .map(score -> new ScoreText(
                        score.key(),
                        ClientKind.of(summary.scenario()).reword(score.label()),
                        score.show(summary),
                        before().map(old -> "was " + score.show(old)).orElse("")))
                .toList();
    }

    public boolean canKeepGoing() {
        Summary summary = session.frame().summary();
        return !summary.hitSizeLimit() && summary.at() < Limits.DURATION;
    }

    /** Returns the label of the button that plays and pauses. */
    public String playOrPause() {
        return session.player().isPlaying() || session.player().isSeeking() ? "Pause" : "Play";
    }

    /** Returns the playhead's time and, on a second line, the actual speed if that is too slow. */
    public String clock() {
        Player player = session.player();
        OptionalDouble slower = player.achievedSpeedIfSlower();
        long now = session.frame().now();
        boolean whole = (player.isPlaying() && player.speed() >= 1) || now % Time.SECOND == 0;
        return Words.clock(now) + (whole ? "" : "." + now % Time.SECOND / Edits.TICK) + " / "
                + Words.clock(session.scenario().duration())
                + (slower.isPresent() ? "\ncan only do " + Words.times(slower.getAsDouble()) : "");
    }

    public static String times(double speed) {
        return Quantity.number(0, 100).print(speed) + "×";
    }

    private String defaultNote() {
        if (session.mode() == Session.Mode.FROM_START) {
            Frame whole = session.playback().charted();
            String before = before().map(previous -> " Before: " + Verdicts.brief(previous) + ".")
                    .orElse("");
            return whole.ended()
                    ? "The whole run ends " + Verdicts.brief(whole.summary()) + "." + before
                    : "Simulating the whole run…";
        }
        String difference = Differences.between(session.document().original(), session.simulated());
        if (!difference.isEmpty()) {
            return "This run: " + StringUtils.abbreviate(difference, 220) + ".";
        }
        if (session.frame().summary().diagnosis().downFor() > 3) {
            return session.scenario().description().isBlank()
                    ? "Try a switch, and see what it changes."
                    : description();
        }
        return session.simulated().events().stream()
                .filter(event -> event.at() >= session.frame().now())
                .findFirst()
                .map(event -> "Coming up at " + Words.clock(event.at()) + ": " + Captions.of(event) + ".")
                .orElseGet(this::description);
    }

    private String description() {
        return StringUtils.abbreviate(
                StringUtils.normalizeSpace(session.scenario().description()), 220);
    }

    private static String spoken(long nanos) {
        long seconds = nanos / Time.SECOND;
        long hours = seconds / 3600;
        long minutes = seconds / 60 % 60;
        return Words.joinNonEmpty(
                " ",
                hours == 0 ? "" : Words.count((double) hours, "hour"),
                minutes == 0 ? "" : Words.count((double) minutes, "minute"),
                seconds % 60 == 0 && seconds > 0 ? "" : Words.count((double) (seconds % 60), "second"));
    }
}
