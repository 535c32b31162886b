package retrystorm.files.export;

import static retrystorm.files.export.JsonReport.array;
import static retrystorm.files.export.JsonReport.number;
import static retrystorm.files.export.JsonReport.strings;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Optional;
import retrystorm.experiment.weakspot.Change;
import retrystorm.experiment.weakspot.FaultOutcome;
import retrystorm.experiment.weakspot.Finding;
import retrystorm.experiment.weakspot.InjectedFault;
import retrystorm.experiment.weakspot.RetryAmplification;
import retrystorm.experiment.weakspot.ShortTimeout;
import retrystorm.experiment.weakspot.WeakSpotText;
import retrystorm.experiment.weakspot.WeakSpots;
import retrystorm.param.Choice;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.FaultPreset;
import retrystorm.verdict.Loop;

/** A probe's results as the JSON that {@code probe --json} prints. An unlimited or unknown value is null. */
public final class ProbeJson {
    private ProbeJson() {}

    public static JsonObject of(WeakSpots found) {
        Scenario system = found.plan().calm();
        JsonObject json = new JsonObject();
        json.addProperty("result", Choice.of(WeakSpots.Result.class).print(found.result()));
        json.addProperty("sentence", WeakSpotText.answer(found).text());
        json.addProperty("stuck", found.weak().size());
        json.addProperty("seeds", found.seeds());
        json.add(
                "unwell",
                found.unhealthyBaseline()
                        .<JsonElement>map(outcome -> outcome(outcome, new JsonObject()))
                        .orElse(JsonNull.INSTANCE));
        json.add("strikes", array(found.findings(), ProbeJson::finding));
        json.add("left_out", array(found.plan().skipped(), JsonPrimitive::new));
        RetryAmplification worst = RetryAmplification.worst(system);
        JsonObject multiplication = new JsonObject();
        multiplication.add("attempts", number(worst.attempts()));
        multiplication.add("path", strings(worst.path(), Owner::key));
        json.add("multiplication", multiplication);
        json.add("short_timeouts", array(ShortTimeout.in(system), ProbeJson::timeout));
        return json;
    }

    private static JsonObject finding(Finding finding) {
        InjectedFault fault = finding.fault();
        JsonObject json = new JsonObject();
        json.addProperty("fault", fault.key());
        json.addProperty(
                "target", Optional.ofNullable(fault.target()).map(Owner::key).orElse(null));
        json.addProperty(
                "size",
                Optional.ofNullable(fault.preset()).map(FaultPreset::help).orElse(null));
        json.addProperty("stuck", finding.isWeakSpot());
        outcome(finding.outcome(), json);
        json.add("recovery_s", number(finding.outcome().recoverySeconds()));
        json.addProperty("changes_tried", finding.tried());
        json.add("change", finding.change().map(ProbeJson::change).orElse(JsonNull.INSTANCE));
        return json;
    }

    private static JsonObject outcome(FaultOutcome outcome, JsonObject json) {
        json.addProperty("verdict", outcome.verdict().key());
        json.addProperty("loop", outcome.loop().map(Loop::key).orElse(null));
        json.addProperty(
                "loop_at",
                outcome.loops().isEmpty() ? null : outcome.loops().get(0).site().key());
        json.addProperty("seed", outcome.seed());
        json.addProperty("sentence", outcome.reason());
        return json;
    }

    private static JsonElement change(Change change) {
        JsonObject json = new JsonObject();
        json.add("fixes", strings(change.fixes(), fix -> fix.key()));
        json.add("set", JsonReport.assignments(change.sets()));
        return json;
    }

    private static JsonObject timeout(ShortTimeout timeout) {
        JsonObject json = new JsonObject();
        json.addProperty("call", timeout.site().key());
        json.addProperty("limit", timeout.limit().key());
        json.add("limit_s", number(timeout.seconds()));
        json.add("beneath", strings(timeout.beneath(), Owner::key));
        json.add("retries_s", number(timeout.retriesTake()));
        return json;
    }
}
