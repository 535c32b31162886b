package retrystorm.files.program;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.SystemUtils;
import retrystorm.files.export.Resources;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;

/** The files that a student starts a policy from, in each language. */
public enum Starter {
    PYTHON("policy.py", "python3"),
    JAVA("Policy.java", "java");

    private final String file;
    private final String program;

    Starter(String file, String program) {
        this.file = file;
        this.program = program;
    }

    /** The one file that a student edits and hands in. */
    public String file() {
        return file;
    }

    /** Runs the policy in its folder, which may be read-only. */
    public String command() {
        return command(SystemUtils.IS_OS_WINDOWS);
    }

    String command(boolean onWindows) {
        return (onWindows && this == PYTHON ? "py" : program) + " " + file;
    }

    /** The text of each file by its name: a client policy for a call, or an admission policy for a service. */
    Map<String, String> files(Owner place) {
        String policy = Resources.text("/starters/" + (place.scope() == Scope.CALLS ? "client/" : "admission/") + file);
        // Java 17 runs only a single source file without a build, so its protocol goes at the end of the policy.
        Map<String, String> files = new LinkedHashMap<>();
        files.put(file, this == JAVA ? policy + Resources.text("/starters/protocol.txt") : policy);
        files.putAll(supportFiles());
        return files;
    }

    /** The files that must lie beside the student's own. */
    Map<String, String> supportFiles() {
        return this == JAVA ? Map.of() : Map.of("protocol.py", Resources.text("/starters/protocol.py"));
    }
}
