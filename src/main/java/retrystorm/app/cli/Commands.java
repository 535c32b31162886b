package retrystorm.app.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.files.export.TextReport;
import retrystorm.files.program.PolicyCommand;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.Lecture;

/** The command line. With no command it opens the window. */
@Command(
        name = "retrystorm",
        versionProvider = ReleaseNumber.class,
        description =
                "Shows how a short fault becomes a long outage, and what stops it. With no command, opens the window.",
        subcommands = {
            RunCommand.class,
            SweepCommand.class,
            ProbeCommand.class,
            ScreenshotCommand.class,
            StarterCommand.class,
            CheckCommand.class,
            HandoutCommand.class,
            PublishCommand.class,
            ReportCommand.class,
            GradeCommand.class,
            GradescopeCommand.class
        })
public final class Commands implements Callable<Integer> {
    static final int BAD_INPUT = 2;
    static final int OUTGREW = 3;

    private final Supplier<Display> display;

    private final PrintWriter out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Shows the version.")
    boolean version;

    @Option(
            names = "--lesson",
            paramLabel = "LESSON",
            description =
                    "Opens the window on a lesson or a lecture: a folder, a file, or a built-in one such as 4 or 15-minutes.")
    private @Nullable String lesson;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A scenario, or the folder or file of a lesson, a challenge or a lab, to open in the window.")
    private @Nullable Path file;

    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    private Commands(Supplier<Display> display, PrintWriter out) {
        this.out = out;
        this.display = display;
    }

    public static int execute(Supplier<Display> display, PrintWriter out, PrintWriter err, String... args) {
        Commands commands = new Commands(display, out);
        // With no arguments picocli is skipped, because it would add a tenth to the window's launch time.
        int status = args.length == 0 ? commands.call() : commands.parseAndCall(err, args);
        if (out.checkError()) {
            err.println(
                    "Standard output cannot be written, so the results are incomplete. The disk may be full, or the pipe closed.");
            return BAD_INPUT;
        }
        return status;
    }

    private int parseAndCall(PrintWriter err, String... args) {
        return new CommandLine(this)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof BadInputException)) {
                        throw failure;
                    }
                    err.println(failure.getMessage());
                    return BAD_INPUT;
                })
                .execute(args);
    }

    @Override
    public Integer call() {
        Challenge challenge = Optional.ofNullable(file)
                .flatMap(path -> Material.challengeFolder(path.toString()))
                .map(ChallengeReader::read)
                .orElse(null);
        boolean isLesson = challenge == null && file != null && DiskFolder.isFolderOrMarkdown(file);
        Path scenarioFile = challenge == null && !isLesson ? file : null;
        String lessonName = isLesson ? String.valueOf(file) : lesson;
        Scenario drawing = scenarioFile == null ? null : ScenarioFiles.openDrawing(scenarioFile);
        // A half-built system cannot run, and reading the file strictly reports what it lacks.
        Supplier<Scenario> runnable = () -> scenarioFile == null ? BuiltIn.opening() : ScenarioFiles.open(scenarioFile);
        Lecture lecture = lessonName == null ? null : Material.lecture(lessonName);
        PolicyCommand program = policy.forWindow(runnable, challenge);
        if (lecture != null && program != null) {
            throw new BadInputException("A lesson cannot use a policy, so leave out --lesson or --policy.");
        }
        display()
                .open(
                        () -> drawing == null ? BuiltIn.opening() : drawing,
                        new Display.Opening(scenarioFile, lecture, challenge, program))
                .ifPresent(missing -> {
                    out.println(missing);
                    out.println();
                    if (program != null || challenge != null) {
                        out.println("The commands \"run\" and \"check\" need no window.");
                        return;
                    }
                    Scenario scenario = runnable.get();
                    Run run = new Run(scenario).advanceTo(scenario.duration());
                    out.println(textReport().of(run.summary(), run.history(), 0));
                });
        return 0;
    }

    Display display() {
        return display.get();
    }

    static TextReport textReport() {
        return new TextReport(
                Spelling.fold(System.getProperty("native.encoding", "")).equals("utf-8"));
    }
}
