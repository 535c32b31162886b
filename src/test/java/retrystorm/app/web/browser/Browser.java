package retrystorm.app.web.browser;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A real browser: Chromium, or another with {@code -Dbrowser=webkit} or {@code firefox}. Elements are named by CSS
 * selectors, and are waited for. A test that uses it is tagged "browser".
 */
public final class Browser implements AutoCloseable {
    public static final String NAME = System.getProperty("browser", "chromium");

    /** Keys for {@link #press}, by their codes in WebDriver. */
    public static final String ENTER = "\uE007";

    public static final String ESCAPE = "\uE00C";
    public static final String TAB = "\uE004";
    public static final String PAGE_UP = "\uE00E";
    public static final String PAGE_DOWN = "\uE00F";
    public static final String END = "\uE010";
    public static final String HOME = "\uE011";
    public static final String LEFT = "\uE012";
    public static final String UP = "\uE013";
    public static final String RIGHT = "\uE014";
    public static final String DOWN = "\uE015";

    private static final int PATIENCE_SECONDS = Integer.getInteger("patience", 120);
    private static final int DRAG_STEPS = 5;
    private static final int MAX_TAB_STOPS = 150;

    /** Some of the focused element is on the screen and uncovered. The body has the focus when Tab leaves the page. */
    private static final String FOCUS_IS_IN_VIEW = """
            (focused => focused === document.body || [...focused.getClientRects()].some(box =>
                [0.1, 0.5, 0.9].some(share => focused.contains(document.elementFromPoint(
                    (Math.max(0, box.left) + Math.min(innerWidth, box.right)) / 2,
                    Math.max(0, box.top) * (1 - share) + Math.min(innerHeight, box.bottom) * share)))))(document.activeElement)""";

    private final Set<Path> downloaded = new HashSet<>();
    private final Path downloads;
    private final Launch launch;
    private final Driver driver;
    private String pointer = "mouse";

    /** @param folder an empty one, for its profile and its downloads */
    public Browser(Path folder) throws IOException {
        downloads = Files.createDirectories(folder.resolve("downloads"));
        Path profile = Files.createDirectories(folder.resolve("profile"));
        launch = Launch.of(NAME, profile, downloads);
        try {
            driver = NAME.equals("webkit") ? new WebKitDriver(launch, profile) : new BidiDriver(launch, downloads);
            newTab();
        } catch (RuntimeException failure) {
            launch.end();
            throw failure;
        }
    }

    /** Opens another tab and works in it. Returns its name, for {@link #switchTo}. */
    public String newTab() {
        String tab = driver.newTab();
        switchTo(tab);
        resize(1366, 768);
        return tab;
    }

    public void switchTo(String name) {
        driver.switchTo(name);
    }

    /** Loads it afresh, even if it is open. @param fragment such as {@code #at=90s}, or empty */
    public void open(Path page, String fragment) {
        driver.open(page, fragment);
    }

    /** Runs JavaScript ahead of each page's own, from the next {@link #open} on. */
    public void preload(String statements) {
        driver.preload(statements);
    }

    /** Works in the page's first frame, until another page is opened. */
    public void enterFrame() {
        driver.enterFrame();
    }

    public void reload() {
        driver.reload();
    }

    public void resize(int width, int height) {
        driver.resize(width, height);
    }

    /** Whether clicks and drags are from now on a finger's. */
    public void useTouch(boolean touch) {
        assumeFalse(touch && NAME.equals("webkit"), "WebKitGTK's driver sends a finger's actions as a mouse's.");
        pointer = touch ? "touch" : "mouse";
    }

    /** The value of a JavaScript expression, or of its promise. */
    public JsonElement evaluate(String expression) {
        return JsonParser.parseString(
                driver.await("(async () => JSON.stringify(await (" + expression + ")) ?? 'null')()"));
    }

    /** Tries an expression on each frame, and returns its first value that JavaScript takes for true. */
    public JsonElement waitFor(String condition) {
        return evaluate("""
                (async () => {
                  for (const end = Date.now() + %d * 1000; Date.now() < end; await new Promise(requestAnimationFrame)) {
                    const value = (%s);
                    if (value) return value;
                  }
                  throw new Error('It never came true: ' + %s);
                })()""".formatted(PATIENCE_SECONDS, condition, quote(condition)));
    }

    /** Returns when a published page drew it, in milliseconds from the start of its loading. */
    public double waitForFirstFrame() {
        double drawn = waitFor("""
                /old|failed/.test(document.documentElement.dataset.page) ? -1
                    : performance.getEntriesByName('first-frame')[0]?.startTime""").getAsDouble();
        if (drawn < 0) {
            throw new AssertionError("The page did not start: " + errors());
        }
        return drawn;
    }

    public void waitForText(String selector, String part) {
        waitFor(visible(selector) + "?.innerText.includes(" + quote(part) + ")");
    }

    public String text(String selector) {
        return waitFor("(found => found && [found.innerText])(" + visible(selector) + ")")
                .getAsString();
    }

    public void click(String selector) {
        drag(selector, 0.5, 0.5);
    }

    /** Along the middle of an element, between two shares of its width. */
    public void drag(String selector, double from, double to) {
        drag(selector, from, to, 0);
    }

    /** The same, while it goes down by some pixels. */
    public void drag(String selector, double from, double to, int down) {
        JsonObject box = waitFor("(found => found && (found.scrollIntoView({block: 'center', behavior: 'instant'}),"
                        + " found.getBoundingClientRect()))(" + visible(selector) + ")")
                .getAsJsonObject();
        List<Map<String, ?>> actions = new ArrayList<>();
        actions.add(moveTo(box, from, 0));
        actions.add(Map.of("type", "pointerDown", "button", 0));
        for (int step = 1; step <= DRAG_STEPS && (from != to || down != 0); step++) {
            actions.add(moveTo(box, from + (to - from) * step / DRAG_STEPS, down * step / DRAG_STEPS));
        }
        actions.add(Map.of("type", "pointerUp", "button", 0));
        driver.perform(Map.of(
                "type", "pointer", "id", pointer, "parameters", Map.of("pointerType", pointer), "actions", actions));
    }

    /** In place of what the field holds. */
    public void type(String selector, String text) {
        click(selector);
        // A click may still be on its way to a frame.
        waitFor("document.activeElement.matches(" + quote(selector) + ")");
        evaluate("document.activeElement.select()");
        press(text);
    }

    /** Picks a visible list's option with the arrow keys, since a browser draws the open list outside the page. */
    public void choose(String selector, String option) {
        int steps = waitFor("""
                (list => list && (list.focus(),
                    [[...list.options].findIndex(one => one.text === %s) - list.selectedIndex]))(%s)""".formatted(quote(option), visible(selector))).getAsInt();
        press((steps < 0 ? UP : DOWN).repeat(Math.abs(steps)));
        waitFor(visible(selector) + ".selectedOptions[0].text === " + quote(option));
    }

    /** One key after another, wherever the focus is. */
    public void press(String keys) {
        List<Map<String, ?>> actions = new ArrayList<>();
        keys.codePoints().mapToObj(Character::toString).forEach(key -> {
            actions.add(Map.of("type", "keyDown", "value", key));
            actions.add(Map.of("type", "keyUp", "value", key));
        });
        driver.perform(Map.of("type", "key", "id", "keyboard", "actions", actions));
    }

    /** Presses Tab until the focus is on this element. At every stop on the way, the focus must be in view. */
    public void tabTo(String selector) {
        waitFor("!!" + visible(selector));
        for (int stop = 0; stop < MAX_TAB_STOPS; stop++) {
            if (evaluate("document.activeElement.matches(" + quote(selector) + ")")
                    .getAsBoolean()) {
                return;
            }
            press(TAB);
            try {
                waitFor(FOCUS_IS_IN_VIEW);
            } catch (AssertionError hidden) {
                throw new AssertionError(
                        "The focus is out of view: "
                                + evaluate(
                                        "[document.activeElement.cloneNode().outerHTML, document.activeElement.getBoundingClientRect(), innerWidth, innerHeight]"),
                        hidden);
            }
        }
        throw new AssertionError("Tab does not reach " + selector);
    }

    public void screenshot(Path png) throws IOException {
        Files.write(png, Base64.getDecoder().decode(driver.screenshot()));
    }

    /** Waits for the next hand-in that the page saves. A browser gives a file its name once it is whole. */
    public Path download() throws IOException, InterruptedException {
        return download("yaml");
    }

    public Path download(String extension) throws IOException, InterruptedException {
        try (WatchService watcher = downloads.getFileSystem().newWatchService()) {
            downloads.register(watcher, ENTRY_CREATE, ENTRY_MODIFY);
            while (true) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(downloads, "*." + extension)) {
                    for (Path file : files) {
                        if (Files.size(file) > 0 && downloaded.add(file)) {
                            return file;
                        }
                    }
                }
                WatchKey change = watcher.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
                if (change == null) {
                    throw new AssertionError("Nothing was downloaded.");
                }
                change.pollEvents();
                change.reset();
            }
        }
    }

    /** Uncaught errors so far, and those that were written to the console. */
    public List<String> errors() {
        return driver.errors();
    }

    /** The addresses asked for so far, but for the pages that were opened and {@code data:} and {@code blob:} ones. */
    public List<String> requests() {
        return driver.requests();
    }

    /** What its processes that are still alive have used. */
    public Duration processorTime() {
        return launch.family()
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** As a string in JavaScript. */
    public static String quote(String text) {
        return new Gson().toJson(text);
    }

    @Override
    public void close() {
        List<ProcessHandle> family = launch.family().toList();
        try {
            driver.quit();
        } finally {
            family.forEach(ProcessHandle::destroyForcibly);
            launch.end();
        }
    }

    private static String visible(String selector) {
        return "[...document.querySelectorAll(" + quote(selector) + ")].find(one => one.checkVisibility())";
    }

    private static Map<String, ?> moveTo(JsonObject box, double share, int down) {
        double x = box.get("x").getAsDouble() + share * box.get("width").getAsDouble();
        double y = box.get("y").getAsDouble() + box.get("height").getAsDouble() / 2 + down;
        return Map.of("type", "pointerMove", "x", Math.round(x), "y", Math.round(y));
    }
}
