package retrystorm.cli;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** The version in the jar's manifest. */
final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {
            "Retry Storm "
                    + Objects.requireNonNullElse(
                            Version.class.getPackage().getImplementationVersion(), "(not built into a jar)")
        };
    }
}
