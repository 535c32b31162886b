package retrystorm.app.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.app.playback.Playback;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.format.Store;
import retrystorm.metrics.Metric;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.picture.draw.Figure;
import retrystorm.run.Frame;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;
import retrystorm.teaching.drill.Dashboards;
import retrystorm.teaching.drill.Debrief;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.Order;
import retrystorm.teaching.drill.OrderPlan;
import retrystorm.teaching.drill.Round;

/**
 * A trainee's work on a drill, one round at a time: the clock, the orders given and the cause named. It is stored as it goes, and
 * opens where it was left. If two windows show the same round, the one that acted last runs the clock.
 */
public final class DrillSession implements AutoCloseable {
    public static final String CANCEL_ORDER = "Cancel the last order";
    public static final String START_AGAIN = "Start this round again";

    private static final double SPEED = 2;
    private static final long DRAW_EVERY = 250 * Time.MILLISECOND;

    /** In simulated time. A reload can set the clock back by this much, but never to before an order. */
    private static final long SAVE_EVERY = 2 * Time.SECOND;

    private final DrillRecord record;
    private final Background background;
    private Round round;
    private Playback playback;
    private OrderPlan plan = OrderPlan.NOTHING;
    private boolean begun;
    private boolean answered;
    private @Nullable HiddenCause named;
    private @Nullable Batch<Debrief.Best> search;

    private SavedRound.Text stored;
    private long storedTime;
    private boolean stale;
    private long lastDrawn;

    public DrillSession(Round round, Store store, Background background) {
        this.background = background;
        record = new DrillRecord(round.drill(), store);
        load(round);
    }

    /** Goes to another round of the same drill. */
    public void open(int number) {
        close();
        load(round.drill().round(number));
    }

    private void load(Round opened) {
        round = opened;
        search = null;
        playback = new Playback(round.withoutOrders(), background, () -> {});
        playback.player().setSpeed(SPEED);
        stored = record.saved(round.number());
        restore();
    }

    /** The words on an order's button. */
    public static String label(Order order) {
        return order.label() + " (" + Words.span(Time.seconds(order.takes())) + ")";
    }

    public Round round() {
        return round;
    }

    public String story() {
        return (round.drill().story()
                        + " Orders are carried out one at a time. Your first starts the clock, which runs at "
                        + Words.times(SPEED) + " and can be paused.")
                .strip();
    }

    public List<Figure> dashboards() {
        return Dashboards.of(round.drill(), frame(), round.timed(plan));
    }

    public boolean hasBegun() {
        return begun;
    }

    public boolean isOver() {
        return begun && playback.isOver();
    }

    public boolean isRunning() {
        return playback.player().isPlaying() && !isOver();
    }

    /** The words on the button for {@link #toggleClock}. */
    public String clockLabel() {
        return isRunning() ? "Pause" : begun ? "Resume" : "Start the clock";
    }

    /** Orders can be given while the clock is paused. */
    public void toggleClock() {
        boolean wasRunning = isRunning();
        change(() -> {
            begun = true;
            if (wasRunning) {
                pause();
            } else if (!isOver()) {
                playback.player().play();
            }
        });
    }

    /** Whether {@link #startAgain} is offered. It is not while the clock runs, when a slip would be likely. */
    public boolean canStartAgain() {
        return begun && !isRunning();
    }

    public void startAgain() {
        change(() -> adopt(SavedRound.untouched(round.drill())));
    }

    public boolean canOrder(Order order) {
        return !isOver() && round.drill().isWorthGiving(order, plan, now());
    }

    /** The first order starts the clock. Throws {@link BadInputException} if it cannot stand beside those before. */
    public void order(Order order) {
        change(() -> {
            if (canOrder(order)) {
                follow(plan.then(order, now(), round.drill().start()));
                if (!begun) {
                    begun = true;
                    playback.player().play();
                }
            }
        });
    }

    /** Whether the last order has yet to take effect. */
    public boolean canCancelOrder() {
        return ordersDone() < round.timed(plan).size();
    }

    public void cancelOrder() {
        change(() -> {
            if (canCancelOrder()) {
                follow(plan.first(plan.steps().size() - 1));
            }
        });
    }

    /** It can be changed until the debrief is asked for. */
    public void name(HiddenCause cause) {
        change(() -> named = answered ? named : cause);
    }

    public Optional<HiddenCause> named() {
        return Optional.ofNullable(named);
    }

    public boolean isAnswered() {
        return answered;
    }

    /** The words on the button for {@link #next}, or nothing before the round has begun. */
    public String nextLabel() {
        if (!isOver()) {
            return begun ? "Skip to the end" : "";
        }
        return named == null ? "Now name the cause" : "See the debrief";
    }

    /** Skips to the end, or from there goes on once a cause is named. Returns whether to show the debrief. */
    public boolean next() {
        change(() -> {
            answered |= isOver() && named != null;
            if (begun && !isOver()) {
                playback.seek(round.withoutOrders().duration());
            }
        });
        return answered;
    }

    public String score() {
        if (!begun) {
            return "";
        }
        String served = Words.count(round.served(frame().history()));
        return isOver()
                ? served + " of " + Words.count(round.since(frame().history(), Metric.STARTED)) + " served"
                : served + " served, " + Words.clock(round.withoutOrders().duration() - now()) + " left";
    }

    /** A line for each order, the latest first. */
    public List<String> progress() {
        List<String> lines = new ArrayList<>();
        List<String> labels = round.labels(plan);
        for (OrderPlan.Timed order : round.timed(plan)) {
            double left = Math.ceil(Time.seconds(order.done() - now()));
            lines.add(0, labels.get(lines.size()) + ": " + (left <= 0 ? "done" : "in " + Words.span(left)));
        }
        return lines;
    }

    /** The last thing that happened without the trainee's doing, for a screen reader to say whenever it changes. */
    public String news() {
        if (isOver()) {
            return "The round is over, with " + score() + ".";
        }
        int done = ordersDone();
        return done == 0 ? "" : round.labels(plan).get(done - 1) + ": done.";
    }

    /** Returns whether to draw afresh, which is a few times a second while the clock runs. A dialog holds the clock. */
    public boolean tick(long wallClock, boolean isDialogOpen) {
        if (isDialogOpen && isRunning()) {
            return false;
        }
        stale |= playback.tick(wallClock);
        if (playback.isSettled()) {
            // The search takes seconds, so it begins as soon as the dashboards are up.
            search();
        }
        long time = playback.player().time();
        if (time >= storedTime + SAVE_EVERY || (time > storedTime && isOver())) {
            change(() -> {});
        }
        if (!stale || (isRunning() && wallClock - lastDrawn < DRAW_EVERY)) {
            return false;
        }
        stale = false;
        lastDrawn = wallClock;
        return true;
    }

    /** Whether it needs another {@link #tick}. */
    public boolean isBusy() {
        return stale || isRunning() || !isSettled();
    }

    public boolean isSettled() {
        return playback.isSettled();
    }

    /** Takes on what another window has done in this round, and leaves the clock to that one. */
    public void storeChanged() {
        SavedRound.Text current = record.saved(round.number());
        if (!current.equals(stored)) {
            stored = current;
            restore();
        }
    }

    @Override
    public void close() {
        playback.close();
        if (search != null) {
            search.close();
        }
    }

    OrderPlan plan() {
        return plan;
    }

    public DrillRecord record() {
        return record;
    }

    /** Returns empty until the search has ended. Throws {@link BadInputException} if the round is too large for it. */
    Optional<Debrief.Best> best() {
        return search().isOver() ? search().result(0) : Optional.empty();
    }

    private Batch<Debrief.Best> search() {
        if (search == null) {
            search = Batch.single(background, runner -> Debrief.Best.of(round, runner));
            search.setPriority(TaskPriority.NEXT);
        }
        return search;
    }

    /** Makes a change on top of whatever another window has stored, and stores the result. */
    private void change(Runnable action) {
        storeChanged();
        action.run();
        storedTime = playback.player().time();
        SavedRound.Text after = new SavedRound(storedTime, begun, answered, named, plan).print(round.drill());
        record.save(round.number(), stored, after);
        stored = after;
        stale = true;
    }

    private void restore() {
        adopt(SavedRound.parse(stored, round).orElse(SavedRound.untouched(round.drill())));
    }

    private void adopt(SavedRound saved) {

        plan = saved.plan();
        begun = saved.begun();
        answered = saved.answered();
        named = saved.named();
        storedTime = saved.time();
        stale = true;
        playback.player().pause();
        playback.show(round.under(plan), saved.time());
    }

    /** Pausing a player also stops a seek halfway, which would set the drill's clock back. */
    private void pause() {
        long time = playback.player().time();
        playback.player().pause();
        playback.seek(time);
    }

    private int ordersDone() {
        return (int) round.timed(plan).stream()
                .filter(order -> order.done() <= now())
                .count();
    }

    private Frame frame() {
        return playback.player().frame();
    }

    private long now() {
        return Edits.stamp(playback.player().time());
    }

    private void follow(OrderPlan changed) {
        playback.show(Validator.enforce(round.under(changed)), playback.player().time());
        plan = changed;
    }
}
