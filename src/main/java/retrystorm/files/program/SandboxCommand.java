package retrystorm.files.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import retrystorm.files.disk.TextFiles;
import retrystorm.param.BadInputException;
import retrystorm.policy.CustomPolicy;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.marking.LabMarking;
import retrystorm.teaching.marking.Program;
import retrystorm.teaching.marking.Starters;

/** Runs each program in a new folder, through the instructor's command. No word of the command comes from a student. */
public record SandboxCommand(List<String> words, PolicyProgram.TimeLimits limits) implements LabMarking.Sandbox {
    /** Suggested to an instructor, and never used unless they give it. */
    public static final String BUBBLEWRAP = "env -i bwrap --unshare-all --unshare-user --disable-userns --cap-drop ALL"
            + " --die-with-parent --new-session --ro-bind /usr /usr --symlink usr/lib /lib --symlink usr/lib64 /lib64"
            + " --proc /proc --ro-bind-try /etc/alternatives /etc/alternatives"
            + " --ro-bind-try /etc/java-17-openjdk /etc/java-17-openjdk --ro-bind . /policy --chdir /policy"
            + " --remount-ro / prlimit --data=500000000 --nproc=100 env JAVA_TOOL_OPTIONS=-Xmx128m";

    public static Starters starters(Challenge lab) {
        return new Starters(
                Stream.of(Starter.values())
                        .map(starter -> new Program(
                                starter.file(),
                                starter.files(lab.policyPlaces().get(0)).getOrDefault(starter.file(), "")))
                        .toList(),
                List.copyOf(Starter.PYTHON.supportFiles().keySet()));
    }

    @Override
    public <T> T run(Program program, Function<CustomPolicy, T> use) {
        Starter language = program.file().equals(Starter.JAVA.file()) ? Starter.JAVA : Starter.PYTHON;
        List<String> command = new ArrayList<>(words);
        // A container that is started from Windows has python3, and no py.
        command.addAll(CommandWords.split(language.command(false)));
        Path folder = newFolder();
        try (PolicyProgram policy = new PolicyProgram(command, folder, line -> {}, limits)) {
            language.supportFiles().forEach((name, text) -> TextFiles.write(folder.resolve(name), text));
            TextFiles.write(folder.resolve(language.file()), program.source());
            return use.apply(policy);
        } finally {
            delete(folder);
        }
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("retrystorm-policy");
        } catch (IOException failure) {
            throw new BadInputException("A temporary folder cannot be made: " + failure.getMessage());
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> entries = Files.walk(folder)) {
            entries.sorted(Comparator.reverseOrder())
                    .forEach(entry -> entry.toFile().delete());
        } catch (IOException | UncheckedIOException locked) {
            // A program that made its own files unreadable must not stop the marking.
        }
    }
}
