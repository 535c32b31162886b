package retrystorm.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Makes the self-contained app, and on Linux a .deb, in target/dist. {@code mvn package -Ppackage} runs it. */
public final class Packager {
    private static final String MODULES =
            "java.base,java.desktop,java.logging,java.scripting,java.xml,jdk.jfr,jdk.unsupported,jdk.zipfs";
    private static final String SYSTEM = System.getProperty("os.name");

    private Packager() {}

    public static void main(String[] args) throws IOException {
        Path input = emptied(Path.of("target/package-input"));
        Path dist = emptied(Path.of("target/dist"));
        for (String file : List.of("target/retrystorm.jar", "LICENSE", "NOTICES.md")) {
            Files.copy(Path.of(file), input.resolve(Path.of(file).getFileName()));
        }
        String icon = SYSTEM.startsWith("Windows") ? "ico" : SYSTEM.startsWith("Mac") ? "icns" : "png";
        // macOS refuses a version that begins with 0.
        String version = SYSTEM.startsWith("Mac") ? args[0].replaceFirst("^0\\.", "") : args[0];
        List<String> app = List.of(
                "--name",
                "RetryStorm",
                "--app-version",
                version,
                "--description",
                "See how a short fault becomes a long outage",
                "--vendor",
                "Retry Storm maintainers",
                "--input",
                input.toString(),
                "--main-jar",
                "retrystorm.jar",
                "--dest",
                dist.toString(),
                "--icon",
                "packaging/icon." + icon,
                "--add-launcher",
                "retrystorm-cli=packaging/console.properties",
                "--add-modules",
                MODULES,
                "--jlink-options",
                "--strip-debug --strip-native-commands --no-man-pages --no-header-files");
        jpackage(app, "--type", "app-image");
        if (SYSTEM.equals("Linux")) {
            jpackage(
                    app,
                    "--type",
                    "deb",
                    "--linux-package-name",
                    "retrystorm",
                    "--linux-package-deps",
                    "libgtk-3-0, libxtst6, fonts-dejavu-core",
                    "--linux-shortcut",
                    // It has the menu entries. JDK 17 gives every launcher one, so the console's is hidden.
                    "--resource-dir",
                    "packaging",
                    "--linux-menu-group",
                    "Education",
                    "--linux-app-category",
                    "education",
                    "--license-file",
                    "LICENSE");
        }
        System.out.println("The packages are in " + dist);
    }

    private static void jpackage(List<String> common, String... more) {
        String[] arguments = Stream.concat(common.stream(), Stream.of(more)).toArray(String[]::new);
        if (ToolProvider.findFirst("jpackage").orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IllegalStateException("jpackage failed. On Linux, a .deb needs fakeroot and binutils.");
        }
    }

    private static Path emptied(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    file.toFile().setWritable(true);
                    Files.delete(file);
                }
            }
        }
        return Files.createDirectories(folder);
    }
}
