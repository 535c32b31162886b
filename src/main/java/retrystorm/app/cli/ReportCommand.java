package retrystorm.app.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import retrystorm.app.threads.Threads;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.TextFiles;
import retrystorm.files.export.Brief;
import retrystorm.files.export.FindingsJson;
import retrystorm.files.export.JsonReport;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Money;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.inference.Analysis;
import retrystorm.postmortem.inference.CauseAssessment;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Report;

@Command(name = "report", description = "Checks why an outage lasted and which action items help, and writes a brief.")
final class ReportCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description = "An incident or a scenario, or a built-in incident such as dynamodb-2015.")
    private String what;

    @Mixin
    private ConfigOptions config;

    @Option(names = "--cost-per-minute", paramLabel = "AMOUNT", description = "What a minute of outage costs you.")
    private @Nullable String perMinute;

    @Option(names = "--out", paramLabel = "FILE", description = "The HTML file to write.")
    private @Nullable Path out;

    @Option(names = "--json", description = "Prints the cause, the lengths, the costs and the fixes as JSON.")
    private boolean json;

    @Override
    public Integer call() {
        Subject subject = config.applyTo(Material.subject(what));
        OverwriteGuard.check(out);
        CauseAssessment.contradiction(subject.told()).ifPresent(sentence -> {
            throw new BadInputException(sentence);
        });
        try (Analysis analysis = new Analysis(subject.map(this::priced), new Threads())) {
            Report report = new Report(
                    analysis.await(() -> reportProgress(() -> "Simulated " + Words.percent(analysis.progress()))));
            if (out != null) {
                TextFiles.write(out, Brief.html(report));
            }
            if (json) {
                out().println(JsonReport.print(FindingsJson.of(report)));
            } else {
                out().println(new BriefContent(report).firstSheetText());
                report.fromGraphs().forEach(line -> out().println("From the graph: " + line));
                FindingsJson.notes(report).forEach(line -> out().println("Note: " + line));
            }
        }
        return 0;
    }

    /** The file's currency still holds, even if only the amount that is replaced named it. */
    private Incident priced(Incident incident) {
        return perMinute == null
                ? incident
                : incident.withText(Question.CURRENCY, incident.costs().currency())
                        .with(Question.COST_PER_MINUTE, Money.parse(perMinute));
    }
}
