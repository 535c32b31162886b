package retrystorm.app.study;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;

/** A background job whose result a screen is waiting for. Starting another cancels it. */
public final class AwaitedJob<T> implements AutoCloseable {
    private final Background background;
    private final Consumer<T> receiver;
    private @Nullable Batch<T> batch;

    public AwaitedJob(Background background, Consumer<T> receiver) {
        this.background = background;
        this.receiver = receiver;
    }

    public Batch<T> start(Function<Runner, T> job) {
        close();
        batch = Batch.single(background, job);
        return batch;
    }

    /** Gives the result to the receiver if it has come. If the job has failed, this throws its exception once. */
    public void poll() {
        Batch<T> awaited = batch;
        batch = null;
        if (awaited != null && awaited.isOver()) {
            awaited.result(0).ifPresent(receiver);
        } else {
            batch = awaited;
        }
    }

    public boolean isWaiting() {
        return batch != null;
    }

    @Override
    public void close() {
        if (batch != null) {
            batch.close();
            batch = null;
        }
    }
}
