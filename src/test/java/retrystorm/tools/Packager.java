package retrystorm.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** Makes the self-contained app, and on Linux a .deb, in target/dist. {@code mvn package -Ppackage} runs it. */
public final class Packager {

    private Packager() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path input = emptied(Path.of("target/package-input"));
        Path dist = emptied(Path.of("target/dist"));
        for (String file : List.of("LICENSE", "NOTICES.md")) {
            Files.copy(Path.of(file), input.resolve(file));
        }
        Path runtime = new AppRuntime(emptied(Path.of("target/package-work")))
                .build(Path.of("target/retrystorm.jar"), args[0]);
        String icon = SystemUtils.IS_OS_WINDOWS ? "ico" : SystemUtils.IS_OS_MAC ? "icns" : "png";
        String version = SystemUtils.IS_OS_MAC ? forMacOs(args[0]) : args[0];
        List<String> app = List.of(
                "--name",
                "RetryStorm",
                "--app-version",
                version,
                "--description",
                "See how a short fault becomes a long outage",
                "--vendor",
                "Retry Storm maintainers",
                "--dest",
                dist.toString(),
                "--icon",
                "packaging/icon." + icon);
        jpackage(
                app,
                "--type",
                "app-image",
                "--input",
                input.toString(),
                "--module",
                AppRuntime.MAIN,
                "--add-launcher",
                "retrystorm-cli=packaging/console.properties",
                "--runtime-image",
                runtime.toString(),
                "--java-options",
                String.join(" ", AppRuntime.options()));
        if (SystemUtils.IS_OS_LINUX) {
            Path image = dist.resolve("RetryStorm");
            replaceLaunchers(image);
            jpackage(
                    app,
                    "--type",
                    "deb",
                    "--app-image",
                    image.toString(),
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

    /** A macOS bundle's version cannot begin with 0, so its first number is one more in every release. */
    static String forMacOs(String version) {
        String[] parts = version.split("\\.", 2);
        return (Integer.parseInt(parts[0]) + 1) + "." + parts[1];
    }

    /** At every launch, jpackage's Linux launcher would first search the files of all installed packages for itself. */
    private static void replaceLaunchers(Path image) throws IOException {
        String script = """
                #!/bin/sh
                launcher=$(readlink -f "$0")
                exec "${launcher%%/bin/*}/lib/runtime/bin/java" %s -m %s "$@"
                """.formatted(String.join(" ", AppRuntime.options()), AppRuntime.MAIN);
        for (String name : List.of("RetryStorm", "retrystorm-cli")) {
            Files.writeString(image.resolve("bin").resolve(name), script);
        }
    }

    private static void jpackage(List<String> common, String... more) {
        AppRuntime.tool(
                "jpackage", Stream.concat(common.stream(), Stream.of(more)).toList());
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
