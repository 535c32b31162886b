package retrystorm.files.export;

import static retrystorm.files.export.JsonReport.array;
import static retrystorm.files.export.JsonReport.number;
import static retrystorm.files.export.JsonReport.strings;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.param.Spelling;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.incident.Costs;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.inference.Effect;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.prose.Report;
import retrystorm.scenario.edit.Fix;

/** A post-mortem as the JSON that {@code report --json} prints. An unknown value is null. */
public final class FindingsJson {
    private FindingsJson() {}

    /** The notes speak of the form, so on the command line they also name the file's keys. */
    public static List<String> notes(Report report) {
        return Stream.concat(
                        report.notes().stream(),
                        report.findings().subject().fromGraphs().notes().stream()
                                .limit(1)
                                .map(any -> IncidentGraph.KEYS_HELP))
                .toList();
    }

    public static JsonObject of(Report report) {
        Findings findings = report.findings();
        Incident incident = findings.incident();
        Costs costs = incident.costs();
        JsonObject json = new JsonObject();
        json.addProperty("cause", findings.cause().map(OutageCause::key).orElse("unknown"));
        json.addProperty(
                "cause_from",
                findings.cause()
                        .map(cause -> findings.assessment().isStated() ? "report" : "evidence")
                        .orElse(null));
        List<OutageCause> possible = findings.subject().isIncident()
                ? findings.assessment().possible()
                : findings.cause().stream().toList();
        json.add("possible", strings(possible, OutageCause::key));
        json.add("clashes", strings(report.clashes(), text -> text));
        json.add("notes", strings(notes(report), text -> text));
        json.add("outage_s", number(findings.outage()));
        json.add("after_fix_s", number(incident.afterTheFix().orElse(Double.NaN)));
        json.add("failed", number(incident.answer(Question.FAILED).orElse(Double.NaN)));
        json.add(
                "load",
                number(incident.answer(Question.LOAD)
                        .map(load -> load.multiple().orElse(Double.NaN))
                        .orElse(Double.NaN)));
        json.add("without_retries_s", number(findings.secondsWithoutRetries()));
        json.add("cost", number(costs.total(findings.outage())));
        json.addProperty(
                "recommended", findings.best().map(best -> best.fix().key()).orElse(null));
        // A fix that changes nothing in a scenario leaves its outage as it was, and is listed with that length.
        Stream<Effect> unchanged = Fix.FOR_INCIDENTS.options().stream()
                .map(findings::effect)
                .filter(effect -> effect.tried() == 0 && !findings.systems().isEmpty());
        json.add(
                "fixes",
                array(Stream.concat(findings.ranking().stream(), unchanged).toList(), effect -> {
                    JsonObject fix = new JsonObject();
                    fix.addProperty("name", effect.fix().key());
                    fix.addProperty("simulations", effect.tried());
                    fix.addProperty("cuts", effect.cuts());
                    fix.add("outage_s", number(effect.mean(length -> length)));
                    fix.add("cost", number(effect.mean(costs::total)));
                    return fix;
                }));
        json.add("action_items", array(report.actions(), action -> {
            JsonObject item = new JsonObject();
            item.addProperty("text", action.item().title());
            item.addProperty("kind", action.item().kind().key());
            item.addProperty("mark", Spelling.hyphenated(action.mark().name()));
            item.addProperty("reason", action.reason().text());
            return item;
        }));
        return json;
    }
}
