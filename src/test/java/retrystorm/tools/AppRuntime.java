package retrystorm.tools;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.SystemUtils;

/**
 * Makes the package's Java runtime, with the app linked into it as one module and an archive of the classes that a
 * launch loads. An archive of a jar's classes would be refused once the jar was moved or copied.
 */
final class AppRuntime {
    static final String MODULE = "retrystorm";
    static final String MAIN = MODULE + "/retrystorm.Main";

    private static final List<String> REQUIRED = List.of(
            "java.desktop", "java.logging", "java.scripting", "java.xml", "jdk.jfr", "jdk.unsupported", "jdk.zipfs");

    /** What a real screen needs, and so the rehearsal does not load. Each system's jar has only its own. */
    private static final String FOR_A_SCREEN =
            "com/sun/(glass/ui/(gtk|win|mac|delegate)|prism/(es2|d3d|impl|ps))/.*\\.class";

    private final Path work;
    private final Path image;

    AppRuntime(Path work) {
        this.work = work;
        image = work.resolve("runtime");
    }

    static List<String> options() {
        List<String> options = new ArrayList<>(List.of(
                // An archive that the JVM refuses must cost only time.
                "-Xlog:disable",
                // A third of a launch's CPU went to optimising code that is then hardly run. The engine passes these
                // counts within milliseconds.
                "-XX:Tier4InvocationThreshold=100000",
                "-XX:Tier4MinInvocationThreshold=12000",
                "-XX:Tier4CompileThreshold=300000",
                "-XX:Tier4BackEdgeThreshold=300000"));
        if (Runtime.version().feature() >= 24) {
            options.addAll(List.of("--enable-native-access=" + MODULE, "--sun-misc-unsafe-memory-access=allow"));
        }
        return options;
    }

    Path build(Path jar, String version) throws IOException, InterruptedException {
        Path module = Files.copy(jar, work.resolve("module.jar"));
        Path libraries = Files.createDirectories(work.resolve("libraries"));
        try (FileSystem inside = FileSystems.newFileSystem(module)) {
            Files.copy(descriptor(version), inside.getPath("module-info.class"));
            for (Path file : list(inside.getPath("/"), ".*\\.(so|dll|dylib)")) {
                Files.move(file, libraries.resolve(file.getFileName().toString()));
            }
        }
        link(module);
        // JavaFX looks here first, and so has nothing to unpack into the user's home.
        Path home = image.resolve(SystemUtils.IS_OS_WINDOWS ? "bin" : "lib");
        for (Path library : list(libraries, ".*")) {
            if (!Files.exists(home.resolve(library.getFileName()))) {
                Files.move(library, home.resolve(library.getFileName()));
            }
        }
        archive(module);
        for (Path command : list(image.resolve("bin"), SystemUtils.IS_OS_WINDOWS ? ".*\\.exe" : ".*")) {
            // On Linux the launchers are scripts, which run this one.
            if (!SystemUtils.IS_OS_LINUX || !command.endsWith("java")) {
                Files.delete(command);
            }
        }
        return image;
    }

    static void tool(String name, List<String> arguments) {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments.toArray(String[]::new))
                != 0) {
            throw new IllegalStateException(name + " failed. On Linux, the packages need fakeroot and binutils.");
        }
    }

    private Path descriptor(String version) throws IOException {
        String requires =
                REQUIRED.stream().map(name -> "requires " + name + ";").collect(Collectors.joining());
        Path source =
                Files.writeString(work.resolve("module-info.java"), "open module " + MODULE + " {" + requires + "}");
        tool("javac", List.of("--module-version", version, "-d", work.toString(), source.toString()));
        return work.resolve("module-info.class");
    }

    private void link(Path module) {
        List<String> arguments = new ArrayList<>(List.of("--no-man-pages", "--no-header-files", "--compress=2"));
        arguments.addAll(List.of("-p", module.toString(), "--add-modules", MODULE, "--output", image.toString()));
        if (SystemUtils.IS_OS_LINUX) {
            // Not --strip-debug, which would take the line numbers from our stack traces.
            arguments.add("--strip-native-debug-symbols=exclude-debuginfo-files");
        }
        tool("jlink", arguments);
    }

    /** It goes where the JVM looks for its own. */
    private void archive(Path module) throws IOException, InterruptedException {
        Path classes = work.resolve("classes.txt");
        java(
                Rehearsal.PLAYED,
                "-XX:DumpLoadedClassList=" + classes,
                "-XX:TieredStopAtLevel=1",
                "-Dretrystorm.home=" + work.resolve("home"),
                "--add-modules=" + MODULE,
                "-cp",
                "target/test-classes",
                Rehearsal.class.getName());
        try (ZipFile jar = new ZipFile(module.toFile())) {
            List<String> more = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches(FOR_A_SCREEN))
                    .map(name -> name.replace(".class", ""))
                    .toList();
            Files.write(classes, more, StandardOpenOption.APPEND);
        }
        java(0, "-Xshare:dump", "-XX:+UseG1GC", "-XX:SharedClassListFile=" + classes, "-m", MAIN);
    }

    private void java(int status, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(image.resolve("bin/java").toString()));
        command.addAll(options());
        command.addAll(List.of(arguments));
        Process java = new ProcessBuilder(command).inheritIO().start();
        if (!java.waitFor(5, TimeUnit.MINUTES) || java.exitValue() != status) {
            java.destroyForcibly();
            throw new IllegalStateException("This failed: " + String.join(" ", command));
        }
    }

    private static List<Path> list(Path folder, String names) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(names))
                    .toList();
        }
    }
}
