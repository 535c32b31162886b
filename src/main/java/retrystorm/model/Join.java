package retrystorm.model;

import org.jspecify.annotations.Nullable;

/** Waits for all the calls that a caller has in flight at once. Its answer is the first failure among them, if any. */
class Join implements CallListener {
    final Operation operation;
    final @Nullable Request parent;
    private final int next;
    private int pending;
    private Answer answer = Answer.OK;

    /** @param next the position of the call that comes after them */
    Join(Operation operation, @Nullable Request parent, int next) {
        this.operation = operation;
        this.parent = parent;
        this.next = next;
    }

    /** Lets a caller carry on, whether it is a client or a request. */
    static void resume(Operation operation, @Nullable Request parent, int next, Answer answer) {
        if (parent == null) {
            operation.callsEnded(next, answer);
        } else {
            parent.replica().callsEnded(parent, next, answer);
        }
    }

    void expectOne() {
        pending++;
    }

    @Override
    public void ended(Answer one) {
        answer = answer.isSuccess() && one != Answer.OK ? one : answer;
        if (--pending == 0) {
            allEnded(answer);
        }
    }

    void allEnded(Answer result) {
        resume(operation, parent, next, result);
    }
}
