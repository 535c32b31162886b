package retrystorm.teaching.marking;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Spelling;

/** Compares names as different people and systems write them. */
final class Names {
    private Names() {}

    /** In lower case, with single spaces, plain punctuation and each accented letter as one character. */
    static String normalize(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        // Phones and word processors replace apostrophes and hyphens as they are typed.
        return Spelling.fold(StringUtils.normalizeSpace(StringUtils.replaceChars(plain, "‘’ʼ`‐–—", "''''---")));
    }

    /** Without accents or punctuation, and sorted, so that "Müller, Zoë" and "Zoe Muller" are equal. */
    static List<String> words(String name) {
        return Arrays.stream(StringUtils.split(
                        normalize(StringUtils.stripAccents(name)).replace("'", ""), " ,._-"))
                .sorted()
                .toList();
    }

    /** Whether one has all the words of the other, as a full name has those of a short one. */
    static boolean agree(String one, String other) {
        return words(one).containsAll(words(other)) || words(other).containsAll(words(one));
    }

    /** As Canvas puts a name at the start of a file's name: "Two, Student" becomes "twostudent". */
    static String joined(String name) {
        return normalize(StringUtils.stripAccents(name)).replaceAll("[^\\p{L}\\d]", "");
    }
}
