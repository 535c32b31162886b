package retrystorm.app.study;

import java.util.Optional;
import java.util.function.Consumer;
import retrystorm.param.BadInputException;
import retrystorm.teaching.lesson.Page;

/** The page of the step on show, as a screen waits for it. One that cannot be worked out is complained of once. */
public final class AwaitedPage {
    private final Consumer<String> complain;
    private Optional<Page> page = Optional.empty();
    private boolean failed;

    public AwaitedPage(Consumer<String> complain) {
        this.complain = complain;
    }

    /** Starts to wait for another step's. */
    public void forget() {
        page = Optional.empty();
        failed = false;
    }

    /** The page, if it has come since this was last asked. */
    public Optional<Page> take(Tour tour) {
        if (!isOnItsWay()) {
            return Optional.empty();
        }
        try {
            page = tour.page();
        } catch (BadInputException bad) {
            failed = true;
            complain.accept(bad.getMessage());
        }
        return page;
    }

    public Optional<Page> get() {
        return page;
    }

    public boolean isOnItsWay() {
        return page.isEmpty() && !failed;
    }

    public boolean hasFailed() {
        return failed;
    }
}
