package retrystorm.postmortem.incident;

import java.util.Optional;
import retrystorm.scenario.Preset;

/** The answers that a manager can choose from, in a manager's words. */
public final class Answers {
    private Answers() {}

    /** An answer with the text that the form shows. Files hold the name of its constant instead. */
    public interface Worded {
        String words();
    }

    public enum Busy implements Worded {
        QUIET("Quiet: under 40% of capacity", 0.2, 0.4),
        NORMAL("Normal: 40 to 70% of capacity", 0.4, 0.7),
        BUSY("Busy: over 70% of capacity", 0.7, 0.92);

        public final double least;
        public final double most;
        private final String words;

        Busy(String words, double least, double most) {
            this.words = words;
            this.least = least;
            this.most = most;
        }

        @Override
        public String words() {
            return words;
        }
    }

    public enum Trigger implements Worded {
        CRASH,
        FREEZE,
        SLOWDOWN,
        ERRORS,
        SPIKE,
        DEPLOY,
        CONFIG_CHANGE;

        @Override
        public String words() {
            return switch (this) {
                case CRASH -> "Something crashed or restarted";
                case FREEZE -> "Something froze, or was cut off";
                case SLOWDOWN -> "Something slowed, or lost servers";
                case ERRORS -> "Something began to return errors";
                case SPIKE -> "Traffic jumped";
                case DEPLOY -> "New software was released (a deploy)";
                case CONFIG_CHANGE -> "A setting was changed (a configuration change)";
            };
        }
    }

    public enum Symptom implements Worded {
        TIMEOUTS,
        REFUSALS;

        @Override
        public String words() {
            return this == TIMEOUTS ? "Long waits, then errors" : "Quick errors, such as “too busy”";
        }
    }

    public enum Ending implements Worded {
        NOTHING,
        RESTART,
        BLOCKING,
        MORE_SERVERS,
        CODE_CHANGE,
        CONFIG_CHANGE,
        ROLLBACK,
        FAILOVER;

        @Override
        public String words() {
            return switch (this) {
                case NOTHING -> "Nothing: it passed by itself";
                case RESTART -> "A restart";
                case BLOCKING -> "Blocking traffic for a while";
                case MORE_SERVERS -> "More servers";
                case CODE_CHANGE -> "A code change";
                case CONFIG_CHANGE -> "Changing a setting";
                case ROLLBACK -> Measure.ROLLBACK.words();
                case FAILOVER -> Measure.FAILOVER.words();
            };
        }
    }

    public enum Servers implements Worded {
        STAYED_UP,
        KEPT_DYING;

        @Override
        public String words() {
            return this == STAYED_UP ? "The servers stayed up" : "The servers kept dying or restarting";
        }
    }

    public enum Cache implements Worded {
        NONE,
        STAYED_WARM,
        WENT_COLD;

        @Override
        public String words() {
            return switch (this) {
                case NONE -> "There is no cache";
                case STAYED_WARM -> "The cache kept working";
                case WENT_COLD -> "The cache emptied, or seldom had the answer";
            };
        }
    }

    /** What tells thrashing, reconnects and redelivery from retries, none of which shows in the traffic alone. */
    public enum Sign implements Worded {
        NONE,
        SLOWER_WHEN_FULL,
        NEW_CONNECTIONS,
        REPEATED_JOBS;

        @Override
        public String words() {
            return switch (this) {
                case NONE -> "None of these";
                case SLOWER_WHEN_FULL -> "Servers got less done the more work they held";
                case NEW_CONNECTIONS -> "Far more new connections were opened than usual";
                case REPEATED_JOBS -> "The same background jobs were started again and again";
            };
        }
    }

    /** Something that was tried while the outage lasted. */
    public enum Measure implements Worded {
        RESTART,
        BLOCKING,
        MORE_SERVERS,
        ROLLBACK,
        FAILOVER;

        @Override
        public String words() {
            return switch (this) {
                case RESTART -> "A restart";
                case BLOCKING -> "Blocking traffic";
                case MORE_SERVERS -> "More servers";
                case ROLLBACK -> "Undoing a change (a rollback)";
                case FAILOVER -> "Switching to a standby (a failover)";
            };
        }
    }

    public enum Result implements Worded {
        NOTHING,
        RELIEF,
        RELAPSE;

        @Override
        public String words() {
            return switch (this) {
                case NOTHING -> "It made no difference";
                case RELIEF -> "It helped";
                case RELAPSE -> "It helped, but the outage came back";
            };
        }
    }

    public enum Layers implements Worded {
        ONE,
        TWO,
        MORE;

        @Override
        public String words() {
            return switch (this) {
                case ONE -> "None: callers reach it directly";
                case TWO -> "One other service";
                case MORE -> "Two or more";
            };
        }
    }

    public enum Callers implements Worded {
        SERVERS,
        DEVICES;

        @Override
        public String words() {
            return this == SERVERS ? "A few of our own servers" : "Many phones, browsers or machines";
        }
    }

    public enum Toolkit implements Worded {
        OWN_CODE,
        RESILIENCE4J,
        AWS_SDK,
        AWS_SDK_2026,
        DOTNET,
        GRPC,
        ENVOY,
        GOOGLE_SRE;

        public Optional<Preset> preset() {
            return this == OWN_CODE ? Optional.empty() : Optional.of(Preset.valueOf(name()));
        }

        @Override
        public String words() {
            return preset().map(Preset::label).orElse("No: our own code");
        }
    }

    public enum Retries implements Worded {
        NONE,
        FEW,
        MANY,
        ENDLESS;

        @Override
        public String words() {
            return switch (this) {
                case NONE -> "No";
                case FEW -> "Once or twice";
                case MANY -> "Three to ten times";
                case ENDLESS -> "Until it works";
            };
        }
    }

    public enum Waiting implements Worded {
        NONE,
        FIXED,
        BACKOFF,
        BACKOFF_AND_JITTER;

        @Override
        public String words() {
            return switch (this) {
                case NONE -> "Not at all";
                case FIXED -> "The same time, each time";
                case BACKOFF -> "Longer each time (backoff)";
                case BACKOFF_AND_JITTER -> "Longer, and at random (backoff and jitter)";
            };
        }
    }
}
