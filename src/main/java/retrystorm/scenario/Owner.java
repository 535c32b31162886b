package retrystorm.scenario;

import retrystorm.param.Scope;

/**
 * A client group, a service, a job queue or a call site.
 *
 * @param name for a call site, the caller's
 * @param callee for a call site, the service or queue called; otherwise empty
 * @param callsQueue whether it is a call site that adds jobs to a queue
 */
public record Owner(Scope scope, String name, String callee, boolean callsQueue) {
    public static Owner part(Scope scope, String name) {
        return new Owner(scope, name, "", false);
    }

    public static Owner clients(String name) {
        return part(Scope.CLIENTS, name);
    }

    public static Owner service(String name) {
        return part(Scope.SERVICES, name);
    }

    public static Owner queue(String name) {
        return part(Scope.QUEUES, name);
    }

    public static Owner call(String caller, String service) {
        return call(caller, service(service));
    }

    public static Owner call(String caller, Owner callee) {
        return new Owner(Scope.CALLS, /* name= */ caller, /* callee= */ callee.name, callee.isQueue());
    }

    public boolean isQueue() {
        return scope == Scope.QUEUES;
    }

    /** Whether it is a service or a queue. */
    public boolean takesCalls() {
        return scope == Scope.SERVICES || scope == Scope.QUEUES;
    }

    /** Whether it is a client group or a queue. Nobody waits for their calls, so each is judged by itself. */
    public boolean startsWork() {
        return scope == Scope.CLIENTS || scope == Scope.QUEUES;
    }

    /** The prefix of the paths of its parameters, such as {@code api.calls.db}. */
    public String path() {
        return joined(".calls.");
    }

    /** Its key in the results. */
    public String key() {
        return joined("/");
    }

    /** Its name on screen. */
    public String label() {
        return joined(" → ");
    }

    /** Its name in a menu of parts, such as "api (service)". */
    public String labelWithKind() {
        return label() + " (" + scope.noun() + ")";
    }

    /** The service or queue that a call site calls. */
    public Owner target() {
        return callsQueue ? queue(callee) : service(callee);
    }

    /** Itself or, for a call site, what it calls. */
    public Owner orTarget() {
        return scope == Scope.CALLS ? target() : this;
    }

    private String joined(String link) {
        return scope == Scope.CALLS ? name + link + callee : name;
    }
}
