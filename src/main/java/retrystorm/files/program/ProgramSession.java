package retrystorm.files.program;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.files.program.PolicyProgram.TimeLimits;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.policy.AdmissionPolicy;
import retrystorm.policy.ClientPolicy;
import retrystorm.policy.CustomPolicy;
import retrystorm.policy.PolicyEvent;
import retrystorm.policy.PolicyException;

/** One run's side of the line protocol. It writes events, checks the answers, and says what is wrong with a bad one. */
final class ProgramSession implements CustomPolicy.Session, ClientPolicy, AdmissionPolicy {
    private static final String START = "{\"event\": \"start\", \"version\": 1}";
    private static final int LONGEST_QUOTE = 200;

    /** Few enough to fit the smallest pipe, so that writing them never waits for the program. */
    private static final int MAX_UNSENT = 12;

    private final PolicyProcess process;
    private final TimeLimits limits;
    private final long createdAt;

    /** Events whose answers decide nothing go with the next question, which saves up to half of the round trips. */
    private final List<String> unsent = new ArrayList<>();

    private Runnable onClose = () -> {};
    private String lastEvent = START;
    private @Nullable String lastAnswer;
    private @Nullable PolicyException failed;

    ProgramSession(PolicyProcess process, TimeLimits limits, long createdAt) {
        this.process = process;
        this.limits = limits;
        this.createdAt = createdAt;
    }

    void onClose(Runnable action) {
        onClose = action;
    }

    void start() {
        unsent.add(START);
        sendAll(limits.start());
    }

    @Override
    public ClientPolicy newClient() {
        return this;
    }

    @Override
    public AdmissionPolicy newReplica() {
        return this;
    }

    @Override
    public void close() {
        if (!unsent.isEmpty() && !process.isEnded()) {
            sendAll(limits.answer());
        }
        onClose.run();
    }

    @Override
    public boolean send(PolicyEvent.Send attempt) {
        return decide(attempt, "send");
    }

    @Override
    public OptionalDouble result(PolicyEvent.Result attempt) {
        if (attempt.outcome() == PolicyEvent.Outcome.OK) {
            tell(attempt);
            return OptionalDouble.empty();
        }
        return checked(ask(attempt)::retryIn);
    }

    @Override
    public boolean arrive(PolicyEvent.Arrive request) {
        return decide(request, "admit");
    }

    @Override
    public void finish(PolicyEvent.Finish request) {
        tell(request);
    }

    private boolean decide(PolicyEvent event, String key) {
        PolicyAnswer answer = ask(event);
        return checked(() -> answer.decision(key));
    }

    private void tell(PolicyEvent event) {
        unsent.add(event.json());
        if (unsent.size() >= MAX_UNSENT) {
            sendAll(limits.answer());
        }
    }

    private PolicyAnswer ask(PolicyEvent event) {
        unsent.add(event.json());
        return sendAll(limits.answer());
    }

    /** Returns the answer to the last event. */
    private PolicyAnswer sendAll(Duration limit) {
        if (failed != null) {
            throw failed;
        }
        Duration total = limits.total();
        long left = total == null ? Long.MAX_VALUE : total.toNanos() - (System.nanoTime() - createdAt);
        List<String> answers = new CopyOnWriteArrayList<>();
        boolean late = left <= 0;
        try {
            if (!late) {
                process.exchange(
                        String.join("\n", unsent) + "\n", unsent.size(), answers, Math.min(left, limit.toNanos()));
            }
        } catch (TimeoutException timeout) {
            late = true;
        }
        PolicyAnswer answer = new PolicyAnswer(new JsonObject());
        for (int i = 0; i < unsent.size(); i++) {
            lastEvent = unsent.get(i);
            lastAnswer = i < answers.size() ? answers.get(i) : null;
            if (lastAnswer != null) {
                String line = lastAnswer;
                answer = checked(() -> PolicyAnswer.parse(line));
            } else if (late && total != null && left < limit.toNanos()) {
                throw failure("The policy used up its time limit of " + Words.exact(total.toNanos()) + ".");
            } else {
                throw failure(whySilent(late, limit));
            }
        }
        unsent.clear();
        return answer;
    }

    private String whySilent(boolean late, Duration limit) {
        if (process.isEnded()) {
            return "The policy has been stopped.";
        }
        Integer code = process.exitCode();
        if (code != null) {
            return "The policy exited with code " + code + " before it answered.";
        }
        return late
                ? "The policy did not answer within " + Words.exact(limit.toNanos())
                        + ". It may be in an endless loop, or it may not end each answer with a newline and flush it."
                : "The policy closed its standard output before it answered.";
    }

    private <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException bad) {
            throw failure(String.valueOf(bad.getMessage()));
        }
    }

    private PolicyException failure(String what) {
        process.end();
        List<String> lines = new ArrayList<>(List.of(what, "It was sent: " + lastEvent));
        if (lastAnswer != null) {
            lines.add("It answered: "
                    + (lastAnswer.isBlank() ? "an empty line" : StringUtils.abbreviate(lastAnswer, LONGEST_QUOTE)));
        }
        List<String> errors = process.lastErrors();
        if (!errors.isEmpty()) {
            lines.add("Its standard error ended with:");
            errors.forEach(line -> lines.add("  " + StringUtils.abbreviate(line, LONGEST_QUOTE)));
        }
        failed = new PolicyException(String.join("\n", lines));
        return failed;
    }
}
