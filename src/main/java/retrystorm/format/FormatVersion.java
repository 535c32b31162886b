package retrystorm.format;

import retrystorm.param.Quantity;

/** The version of everything that users store as YAML: scenarios, lessons, lectures, challenges, incidents and hand-ins. */
public final class FormatVersion {
    public static final int CURRENT = 1;

    private FormatVersion() {}

    /** Parses a file as {@link Field#root} does. A newer file is refused first, because its keys may be unknown. */
    public static Field root(String text, FileErrors mistakes, String example) {
        Field root = Field.root(text, mistakes, example);
        Field version = root.allFields().get("version");
        if (version != null && version.as(Quantity.number(1, 1e9)).orElse(1.0) > CURRENT) {
            throw mistakes.fatal(
                    version.line(),
                    "This file was made by a newer release (version " + version.raw() + "; this one reads " + CURRENT
                            + "). Update Retry Storm.");
        }
        return root;
    }
}
