package retrystorm.app.web.browser;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A connection in WebDriver BiDi, which Chromium's driver speaks, and Firefox with no driver at all. */
final class Bidi implements WebSocket.Listener {
    private static final int PATIENCE_MINUTES = 5;

    private final Map<Integer, CompletableFuture<JsonObject>> waiting = new ConcurrentHashMap<>();
    private final StringBuilder partial = new StringBuilder();
    private final BiConsumer<String, JsonObject> events;
    private final WebSocket socket;
    private int sent;

    /** @param events is given each event's name and parameters, on another thread */
    Bidi(int port, BiConsumer<String, JsonObject> events) {
        this.events = events;
        socket = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + port + "/session"), this)
                .join();
    }

    JsonObject send(String method, Map<String, ?> parameters) {
        CompletableFuture<JsonObject> answer = new CompletableFuture<>();
        waiting.put(++sent, answer);
        socket.sendText(new Gson().toJson(Map.of("id", sent, "method", method, "params", parameters)), true)
                .join();
        JsonObject reply = answer.orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES).join();
        if (reply.has("error")) {
            throw new IllegalStateException(method + ": " + reply.get("error") + ", " + reply.get("message"));
        }
        return reply.getAsJsonObject("result");
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            JsonObject message = JsonParser.parseString(partial.toString()).getAsJsonObject();
            partial.setLength(0);
            if (message.has("method")) {
                events.accept(message.get("method").getAsString(), message.getAsJsonObject("params"));
            } else {
                waiting.remove(message.get("id").getAsInt()).complete(message);
            }
        }
        return WebSocket.Listener.super.onText(from, text, last);
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        onError(from, new IllegalStateException("The browser has gone. " + reason));
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        waiting.values().forEach(answer -> answer.completeExceptionally(error));
    }
}
