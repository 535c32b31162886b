package retrystorm.app.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.drill.Debrief;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.OrderPlan;
import retrystorm.teaching.drill.Par;
import retrystorm.teaching.drill.Round;

/**
 * The debrief of a finished round: its verdicts, a replay, and what each order achieved. It opens at once, and its figures
 * are filled in as they are worked out, so that nobody waits for the search for par.
 */
public final class DebriefSession implements AutoCloseable {
    public static final String NOTE =
            "The number beside each order is how many more users were served when it was added to the orders above it. The target (par) is "
                    + Words.percent(Par.SHARE) + " of the way from doing nothing to the best plan that a search found.";

    private static final double SPEED = 5;

    /** Whose orders are replayed. */
    public enum Replay {
        YOURS("Yours"),
        BEST("Best plan"),
        NOTHING("Nothing");

        private final String label;

        Replay(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** @param time when the order took effect, or empty for the first and last rows */
    public record LedgerRow(String label, String time, String figure, boolean isLoss, boolean isTotal) {}

    private final DrillSession drill;
    private final Round round;
    private final HiddenCause named;
    private final Session session;
    private final Batch<Debrief> debriefing;
    private Replay replay = Replay.YOURS;
    private @Nullable Debrief debrief;
    private Debrief.@Nullable Best best;
    private @Nullable String whyNoPar;

    /** The round must have been answered, and must stay open for as long as this does. */
    public DebriefSession(DrillSession drill, Background background) {
        this.drill = drill;
        round = drill.round();
        named = drill.named().orElseThrow();
        session = new Session(round.withoutOrders(), background);
        session.player().setSpeed(SPEED);
        OrderPlan given = drill.plan();
        debriefing = Batch.single(background, runner -> Debrief.of(round, given, runner));
        open(given);
    }

    /** The replay's session, for the stage and the chart. */
    public Session session() {
        return session;
    }

    public String title() {
        return "Round " + round.number() + ": " + round.cause().label();
    }

    public String lesson() {
        return round.cause().lesson();
    }

    /** This debrief must be closed afterwards. */
    public void tryAgain() {
        drill.startAgain();
    }

    /** This debrief must be closed afterwards. */
    public void goToNextRound() {
        drill.open(round.number() % Drill.ROUNDS + 1);
    }

    public Remark naming() {
        return named.equals(round.cause())
                ? new Remark("✓ You named the cause.", Sentence.Tone.GOOD)
                : new Remark("✗ You said: " + named.label() + ".", Sentence.Tone.BAD);
    }

    public Remark result() {
        if (debrief == null) {
            return new Remark("Calculating what your orders did…", Sentence.Tone.UNEASY);
        }
        double served = debrief.yours().served();
        String yours = "You served " + Words.count(served) + ". ";
        if (best == null) {
            return new Remark(yours + (whyNoPar == null ? "Finding the target…" : whyNoPar), Sentence.Tone.UNEASY);
        }
        String verdict = yours + "The target (par) is " + Words.count(best.par().target()) + ".";
        return best.par().isReachedBy(served)
                ? new Remark("✓ " + verdict, Sentence.Tone.GOOD)
                : new Remark("✗ " + verdict, Sentence.Tone.BAD);
    }

    public Replay replay() {
        return replay;
    }

    public boolean canReplay(Replay wanted) {
        return wanted == Replay.YOURS || response(wanted).isPresent();
    }

    public void choose(Replay wanted) {
        response(wanted).ifPresent(response -> {
            replay = wanted;
            open(response.plan());
        });
    }

    /** Returns the users served under each plan, with the replayed one's orders marked. */
    public Chart chart() {
        List<Series> lines = new ArrayList<>();
        response(Replay.NOTHING).ifPresent(nothing -> lines.add(nothing.line("nothing", ColorRole.FAILURE)));
        response(Replay.BEST).ifPresent(found -> lines.add(found.line("best plan", ColorRole.SUCCESS)));
        response(Replay.YOURS).ifPresent(yours -> lines.add(yours.line("you", ColorRole.FIRST_TRY)));
        return Debrief.chart(round, response(replay).map(Debrief.Response::plan).orElse(drill.plan()), lines);
    }

    public List<LedgerRow> ledger() {
        Debrief.Response response = response(replay).orElse(null);
        if (debrief == null || response == null) {
            return List.of();
        }
        List<LedgerRow> rows = new ArrayList<>();
        rows.add(
                new LedgerRow("Doing nothing", "", Words.count(debrief.nothing().served()), false, false));
        List<OrderPlan.Timed> orders = round.timed(response.plan());
        List<String> labels = round.labels(response.plan());
        for (int i = 0; i < orders.size(); i++) {
            double gain = response.gains().get(i);
            String figure = (gain > 0 ? "+" : gain < 0 ? "−" : "") + Words.count(Math.abs(gain));
            rows.add(new LedgerRow(labels.get(i), Words.clock(orders.get(i).done()), figure, gain < 0, false));
        }
        String total = ClientKind.of(round.withoutOrders()).reword("Users served since you took over");
        rows.add(new LedgerRow(total, "", Words.count(response.served()), false, true));
        return rows;
    }

    /** Takes in the figures that have arrived, and returns whether any did. The last of them finishes the round. */
    public boolean update() {
        if (debrief == null) {
            debrief = debriefing.isOver() ? debriefing.result(0).orElse(null) : null;
            return debrief != null;
        }
        if (isComplete()) {
            return false;
        }
        try {
            best = drill.best().orElse(null);
        } catch (BadInputException tooLarge) {
            whyNoPar = tooLarge.getMessage();
        }
        if (isComplete()) {
            drill.record()
                    .add(
                            round.number(),
                            best != null
                                    && best.par().isReachedBy(debrief.yours().served()));
        }
        return isComplete();
    }

    public boolean isComplete() {
        return best != null || whyNoPar != null;
    }

    @Override
    public void close() {
        debriefing.close();
        session.close();
    }

    private Optional<Debrief.Response> response(Replay wanted) {
        return switch (wanted) {
            case YOURS -> Optional.ofNullable(debrief).map(Debrief::yours);
            case BEST -> Optional.ofNullable(best).map(Debrief.Best::response);
            case NOTHING -> Optional.ofNullable(debrief).map(Debrief::nothing);
        };
    }

    /** The replay is paused at the moment of the call, when the outage has begun and no order has been given. */
    private void open(OrderPlan plan) {
        session.player().pause();
        session.open(round.under(plan), null, round.drill().start());
    }
}
