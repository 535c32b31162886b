package retrystorm.files.export;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import retrystorm.engine.Time;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.DistributionSummary;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.run.Summary;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Intervention;

/** A summary as the JSON that {@code run --json} prints. */
public final class JsonReport {
    private JsonReport() {}

    public static JsonObject of(Summary summary, double wallSeconds) {
        JsonObject json = new JsonObject();
        json.addProperty("verdict", summary.verdict().key());
        List<ActiveLoop> loops = summary.loops();
        json.addProperty("loop", loops.isEmpty() ? null : loops.get(0).loop().key());
        List<Intervention> causes =
                summary.explanation().map(found -> found.causes()).orElse(List.of());
        json.add("causes", array(causes, JsonReport::cause));
        json.add("recovery_s", number(summary.judgement().recovery().orElse(Double.NaN)));
        json.addProperty("seed", summary.scenario().seed());
        json.add("wall_s", number(wallSeconds));
        json.add("outgrew_at_s", number(summary.hitSizeLimit() ? Time.seconds(summary.at()) : Double.NaN));
        for (Owner owner : summary.scenario().owners()) {
            branch(json, owner.scope().key()).add(owner.key(), owner(summary, owner));
        }
        return json;
    }

    public static String print(JsonElement json) {
        return new GsonBuilder()
                .serializeNulls()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(json);
    }

    private static JsonObject cause(Intervention cause) {
        JsonObject json = new JsonObject();
        json.add("loops", strings(cause.loops(), active -> active.loop().key()));
        json.add("set", assignments(cause.sets()));
        json.add("recovers_in_s", number(cause.outcome().healsIn()));
        return json;
    }

    static JsonObject assignments(List<Assignment<?>> sets) {
        JsonObject json = new JsonObject();
        sets.forEach(set -> json.addProperty(set.address().path(), set.printedValue()));
        return json;
    }

    private static JsonObject owner(Summary summary, Owner owner) {
        JsonObject json = new JsonObject();
        for (Metric metric : Metric.of(owner.scope())) {
            if (metric.inSummary()) {
                int dot = metric.key().indexOf('.');
                JsonObject parent = dot < 0 ? json : branch(json, metric.key().substring(0, dot));
                parent.add(
                        metric.key().substring(dot + 1), number(summary.totals().get(owner, metric)));
            }
        }
        if (owner.scope() == Scope.SERVICES) {
            json.add("utilization", number(summary.utilization(owner).orElse(Double.NaN)));
        }
        for (Distribution distribution : Distribution.of(owner.scope())) {
            DistributionSummary spread = summary.distribution(owner, distribution)
                    .orElse(new DistributionSummary(Double.NaN, Double.NaN, Double.NaN, Double.NaN));
            JsonObject own = branch(json, distribution.key());
            own.add("mean", number(spread.mean()));
            own.add("p50", number(spread.p50()));
            own.add("p99", number(spread.p99()));
            own.add("max", number(spread.max()));
        }
        return json;
    }

    private static JsonObject branch(JsonObject parent, String key) {
        if (!parent.has(key)) {
            parent.add(key, new JsonObject());
        }
        return parent.getAsJsonObject(key);
    }

    static JsonElement number(double value) {
        return Double.isFinite(value) ? new JsonPrimitive(new BigDecimal(Numbers.plain(value))) : JsonNull.INSTANCE;
    }

    static <T> JsonArray array(List<T> items, Function<T, JsonElement> each) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(each.apply(item)));
        return array;
    }

    static <T> JsonArray strings(List<T> items, Function<T, String> each) {
        return array(items, each.andThen(JsonPrimitive::new));
    }
}
