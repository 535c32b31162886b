package retrystorm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("retrystorm");

    /** Each may use only those before it. docs/architecture.md says what they hold. */
    private static final List<String> LAYERS = List.of(
            "engine",
            "param",
            "policy",
            "scenario",
            "metrics",
            "model",
            "verdict",
            "run",
            "format",
            "story",
            "draw",
            "chart",
            "plot",
            "stage",
            "lab",
            "lesson",
            "postmortem",
            "challenge",
            "session",
            "report",
            "api",
            "cli",
            "ui");

    private static final String[] CORE = packages(LAYERS.subList(0, LAYERS.indexOf("run") + 1));

    @Test
    void packagesUseOnlyThoseBeforeThem() {
        assertThat(CLASSES.getPackage("retrystorm").getSubpackages())
                .extracting(found -> found.getRelativeName())
                .containsExactlyInAnyOrderElementsOf(LAYERS);
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
                    .check(CLASSES);
        }
        slices().matching("retrystorm.ui.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheWindowKnowsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("retrystorm.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void theCoreHasNoClockThreadsOrSharedLuck() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.util.concurrent..", "java.time..", "java.io..", "java.nio..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Random.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void theCoreAvoidsFunctionsThatDifferBetweenMachines() {
        for (String function : List.of("log", "log10", "log1p", "exp", "sin", "cos")) {
            noClasses()
                    .that()
                    .resideInAnyPackage(CORE)
                    .should()
                    .callMethod(Math.class, function, double.class)
                    .check(CLASSES);
        }
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .callMethod(Math.class, "pow", double.class, double.class)
                .orShould()
                .callMethod(Math.class, "random")
                .check(CLASSES);
    }

    @Test
    void theAppUsesNoNetwork() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*Socket.*|.*Connection)|java\\.nio\\.channels\\..*Socket.*")
                .check(CLASSES);
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "retrystorm." + name + "..").toArray(String[]::new);
    }
}
