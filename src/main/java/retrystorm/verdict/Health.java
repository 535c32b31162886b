package retrystorm.verdict;

/** How a client group fared in one second, from best to worst. The last two are an outage. */
enum Health {
    CALM,
    /** Users are served, but more than usual fail, retry or wait. */
    TROUBLED,
    /** It is troubled, and over 5% more of its operations are lost than in calm times. */
    FAILING,
    /** It is troubled, and fewer than half of its users are served. */
    DOWN;

    boolean isOutage() {
        return this == FAILING || this == DOWN;
    }
}
