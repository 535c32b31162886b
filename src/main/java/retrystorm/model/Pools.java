package retrystorm.model;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The connection pools of one call site, one for each client. */
final class Pools {
    private final int[] inUse;
    private final Map<Integer, IntrusiveQueue<Request>> queues = new LinkedHashMap<>();
    private int waiting;

    Pools(int clients) {
        inUse = new int[clients];
    }

    int waiting() {
        return waiting;
    }

    /** The attempts that a client has in flight, or waiting for a slot. */
    int attempts(int client) {
        IntrusiveQueue<Request> queue = waiting == 0 ? null : queues.get(client);
        return inUse[client] + (queue == null ? 0 : queue.size);
    }

    void enter(int client, Request request, int size) {
        if (inUse[client] < size) {
            inUse[client]++;
            request.send();
        } else {
            queues.computeIfAbsent(client, unused -> new IntrusiveQueue<>()).add(request);
            waiting++;
        }
    }

    /** The attempt is over, whether it had a slot or was still waiting for one. */
    void leave(int client, Request request, int size) {
        if (request.phase == Request.Phase.WAITING_FOR_POOL) {
            dequeue(client, requireNonNull(queues.get(client)), request);
        } else {
            inUse[client]--;
            if (waiting > 0) {
                fill(client, size);
            }
        }
    }

    void resize(int size) {
        List.copyOf(queues.keySet()).forEach(client -> fill(client, size));
    }

    private void fill(int client, int size) {
        IntrusiveQueue<Request> queue = queues.get(client);
        while (queue != null && queue.first != null && inUse[client] < size) {
            Request next = queue.first;
            dequeue(client, queue, next);
            inUse[client]++;
            next.send();
        }
    }

    private void dequeue(int client, IntrusiveQueue<Request> queue, Request request) {
        queue.remove(request);
        waiting--;
        if (queue.size == 0) {
            queues.remove(client);
        }
    }
}
