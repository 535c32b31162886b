package retrystorm.engine;

/** What a random number is for. Each purpose has its own part of a key, so that decisions are independent. */
public final class RandomPurpose {
    /** An interarrival time, or a closed-loop client's think time. */
    public static final long GAP = -1;

    public static final long CLIENT = -2;
    public static final long WRITE = -3;
    public static final long SHARE = -4;
    public static final long JITTER = -5;
    public static final long WORK = -6;
    public static final long OUTCOME = -7;
    public static final long GATE = -8;
    public static final long LOSS = -9;
    public static final long REPLY_LOSS = -10;
    public static final long BURST = -11;
    public static final long CLOSED_LOOP = -12;
    public static final long REPLICA = -13;
    public static final long OTHER_REPLICA = -14;
    public static final long STARTUP = -15;
    public static final long FAN_OUT = -16;
    public static final long CACHE_KEY = -17;
    public static final long THROTTLE = -18;
    public static final long CLOSED_CONNECTION = -30;
    public static final long RECONNECT = -31;
    public static final long POLICY_ARRIVE = -32;
    public static final long POLICY_FINISH = -33;

    private RandomPurpose() {}
}
