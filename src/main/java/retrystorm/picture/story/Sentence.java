package retrystorm.picture.story;

import retrystorm.verdict.Verdict;

/** What is happening, as a headline of a word or two and a sentence that says why. */
public record Sentence(Tone tone, String headline, String text) {
    public static Sentence good(String headline, String text) {
        return new Sentence(Tone.GOOD, headline, text);
    }

    public static Sentence uneasy(String headline, String text) {
        return new Sentence(Tone.UNEASY, headline, text);
    }

    public static Sentence bad(String headline, String text) {
        return new Sentence(Tone.BAD, headline, text);
    }

    public enum Tone {
        GOOD,
        UNEASY,
        BAD;

        public static Tone of(Verdict verdict) {
            return verdict.isHealthy() ? GOOD : verdict == Verdict.RECOVERING ? UNEASY : BAD;
        }
    }
}
