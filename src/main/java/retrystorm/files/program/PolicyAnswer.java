package retrystorm.files.program;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.util.OptionalDouble;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Limits;

/** One line that a policy's program has printed. Each method throws {@link BadInputException} if the line does not fit. */
record PolicyAnswer(JsonObject fields) {
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    static PolicyAnswer parse(String line) {
        try {
            if (JSON.fromJson(line, JsonElement.class) instanceof JsonObject object) {
                return new PolicyAnswer(object);
            }
        } catch (JsonParseException notJson) {
            // The parser's message is about its own options, and would not help the policy's author.
        }
        throw new BadInputException(
                "The policy's answer is not a JSON object. Standard output is only for answers, one on each "
                        + "line, so print anything else on standard error.");
    }

    boolean decision(String key) {
        if (fields.get(key) instanceof JsonPrimitive decision && decision.isBoolean()) {
            return decision.getAsBoolean();
        }
        throw new BadInputException("The policy must answer {\"" + key + "\": true} or {\"" + key + "\": false}.");
    }

    /** In seconds, or empty to give up. */
    OptionalDouble retryIn() {
        JsonElement wait = fields.get("retry_in");
        if (fields.isEmpty() || (wait != null && wait.isJsonNull())) {
            return OptionalDouble.empty();
        }
        if (!(wait instanceof JsonPrimitive number && number.isNumber())) {
            throw new BadInputException(
                    "The policy must answer with a number of seconds, as in {\"retry_in\": 0.5}, or with {}.");
        }
        if (!Limits.isPolicyWait(number.getAsDouble())) {
            throw new BadInputException("The policy's retry_in is out of range. " + Limits.POLICY_WAITS);
        }
        return OptionalDouble.of(number.getAsDouble());
    }
}
