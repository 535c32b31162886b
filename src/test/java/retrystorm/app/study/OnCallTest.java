package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.app.study.DebriefSession.LedgerRow;
import retrystorm.app.study.DebriefSession.Replay;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.param.Words;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.Order;
import retrystorm.teaching.drill.Par;
import retrystorm.teaching.drill.Round;

/** A trainee's turn at a round, on a background with no threads, as on the page. */
class OnCallTest {
    private static final Drill DRILL = Drill.in(BuiltIn.LIBRARY);
    private static final Round ROUND = DRILL.round(4);
    private static final Order RESTART = DRILL.orders().get(0);
    private static final Order DOUBLE = DRILL.orders().get(1);
    private static final Order ROLLBACK = DRILL.orders().get(8);

    private final DiskStore store = new DiskStore(null);
    private final SlicedBackground slices = new SlicedBackground();
    private final DrillRecord record = new DrillRecord(DRILL, store);
    private long wallClock;

    @Test
    void aRoundIsPlayedDebriefedAndRemembered() {
        DrillSession turn = open();
        turn.order(RESTART);
        turn.cancelOrder();
        turn.order(ROLLBACK);
        assertThat(turn.canOrder(ROLLBACK)).isFalse();
        turn.order(DOUBLE);
        assertThat(turn.progress())
                .containsExactly("2. Double the servers → 10: in 55 s", "1. Roll back the release: in 25 s");
        turn.next();
        runUntil(turn, turn::isOver);
        assertThat(turn.next()).as("The debrief, before a cause is named").isFalse();
        turn.name(ROUND.cause());
        assertThat(turn.next()).isTrue();

        DebriefSession debrief = new DebriefSession(turn, slices);
        runUntil(turn, debrief::update);
        assertThat(debrief.result().text()).endsWith("Finding the target…");
        assertThat(debrief.canReplay(Replay.BEST)).isFalse();
        runUntil(turn, debrief::update);

        Par par = Par.of(ROUND, Runner.UNSTOPPABLE);
        List<String> figures = debrief.ledger().stream().map(LedgerRow::figure).toList();
        assertThat(debrief.result().text())
                .isEqualTo(
                        "✓ You served " + figures.get(3) + ". The target (par) is " + Words.count(par.target()) + ".");
        assertThat(turn.score()).startsWith(figures.get(3) + " of ");
        assertThat(figures)
                .startsWith(Words.count(par.withoutOrders()), "+" + Words.count(par.best() - par.withoutOrders()));
        assertThat(figures.get(2)).matches("[+−]?[1-4]?\\d");
        assertThat(record.status()).isEqualTo("Target reached in 1 of 1 round");
        assertThat(open().isAnswered()).isTrue();

        turn.startAgain();
        assertThat(open().hasBegun()).isFalse();
        assertThat(record.status()).isEqualTo("Target reached in 1 of 1 round");
    }

    @Test
    void aRoundResumesPausedWhereItWasLeft() {
        DrillSession first = open();
        first.order(RESTART);
        runUntil(first, () -> first.score().endsWith("1:50 left"));
        first.order(ROLLBACK);
        first.name(ROUND.cause());
        first.toggleClock();
        runUntil(first, first::isSettled);
        first.close();

        DrillSession second = open();
        runUntil(second, second::isSettled);
        assertThat(second.progress()).hasSize(2).isEqualTo(first.progress());
        assertThat(second.score()).isEqualTo(first.score());
        assertThat(second.named()).hasValue(ROUND.cause());
        assertThat(second.news()).isEqualTo("1. Restart the service: done.");
        assertThat(second.clockLabel()).isEqualTo("Resume");
    }

    @Test
    void pausingBeforeTheDashboardsAreUpDoesNotSetTheClockBack() {
        DrillSession turn = open();
        turn.toggleClock();
        slices.work();
        turn.tick(1, false);
        turn.toggleClock();
        runUntil(turn, turn::isSettled);

        assertThat(turn.score()).isEqualTo("0 served, 2:00 left");
    }

    @Test
    void twoWindowsOnOneRoundKeepEachOthersOrders() {
        DrillSession first = open();
        DrillSession second = open();
        first.order(RESTART);
        second.order(DOUBLE);
        runUntil(first, () -> !first.isRunning());
        first.order(ROLLBACK);

        assertThat(open().progress())
                .map(line -> line.substring(0, 7))
                .containsExactly("3. Roll", "2. Doub", "1. Rest");
    }

    /** The fingerprint of the built-in drill stands in for the F. */
    @ParameterizedTest
    @CsvSource({
        "F 1 0 0 0 8, true",
        "7 1 0 0 0 8, false",
        "F 1 0 0 0 12, false",
        "F 1 0 0 0, false",
        "F 1 0 11, false",
        "F 1 0 0 -5 8, false",
        "F 1 0 0 x 8, false",
        "'', false"
    })
    void aDamagedOrOutdatedRoundStartsAfresh(String actions, boolean resumes) {
        open().toggleClock();
        SavedRound.Text good = record.saved(ROUND.number());
        record.save(
                ROUND.number(),
                good,
                new SavedRound.Text("soon", actions.replace("F", good.actions().split(" ", -1)[0])));

        assertThat(open().hasBegun()).isEqualTo(resumes);
    }

    @ParameterizedTest
    @CsvSource({"label: Double the servers, label: Twice the servers, true", "takes: 30s, takes: 31s, false"})
    void aSavedRoundSurvivesRewordingButNotNewTimes(String before, String after, boolean resumes, @TempDir Path folder)
            throws IOException {
        open().order(DOUBLE);
        DiskFolder copy = DiskFolder.of(DRILL.folder()).copyInto(folder, name -> true);
        assertThat(copy.read(Drill.FILE)).contains(before);
        Files.writeString(copy.path().resolve(Drill.FILE), copy.read(Drill.FILE).replace(before, after));

        Round edited = DrillReader.read(copy).round(ROUND.number());
        assertThat(SavedRound.parse(record.saved(ROUND.number()), edited)
                        .filter(saved -> saved.plan().steps().size() == 1)
                        .isPresent())
                .isEqualTo(resumes);
    }

    private DrillSession open() {
        return new DrillSession(ROUND, store, slices);
    }

    private void runUntil(DrillSession turn, BooleanSupplier condition) {
        for (int frames = 0; !condition.getAsBoolean(); frames++) {
            assertThat(frames).isLessThan(10_000);
            slices.work();
            wallClock += 100 * Time.MILLISECOND;
            turn.tick(wallClock, false);
        }
    }
}
