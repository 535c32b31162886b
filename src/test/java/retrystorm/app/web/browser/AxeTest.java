package retrystorm.app.web.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** axe-core checks each kind of screen against WCAG 2.2 AA and its own best practices, in both themes. */
class AxeTest extends Journey {
    /** A target that has scrolled partly under a sticky bar counts as too small, so it is measured again in the open. */
    private static final String VIOLATIONS = """
            (async () => {
              const run = async (context, runOnly) =>
                  (await axe.run(context, {runOnly, resultTypes: ['violations'], preload: false, elementRef: true})).violations;
              const found = [];
              for (const rule of await run(document, ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'])) {
                for (const node of rule.nodes) {
                  if (rule.id === 'target-size') {
                    node.element.scrollIntoView({block: 'center', behavior: 'instant'});
                    if (!(await run(node.element, [rule.id])).length) continue;
                  }
                  found.push(rule.id + ' at ' + node.target + ': ' + node.failureSummary);
                }
              }
              return found;
            })()""";

    private static String axe;

    private final List<String> violations = new ArrayList<>();

    @BeforeAll
    static void readAxe() throws IOException {
        try (InputStream source = AxeTest.class.getResourceAsStream("/axe.min.js")) {
            axe = new String(source.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @AfterEach
    void thereWereNoViolations() {
        assertThat(violations).isEmpty();
    }

    @Test
    void theCheckFindsAPlantedFault() {
        open(material("challenge"), "");
        browser.evaluate("document.querySelector('main').append(document.createElement('button'))");
        check("a button with no name");
        assertThat(violations).isNotEmpty().allMatch(found -> found.contains("button-name"));
        violations.clear();
    }

    @Test
    void aScenario() {
        open(Path.of("course"), "#at=70s");
        browser.waitFor("document.querySelector('.ring-card[data-turning]')");
        checkAtBothSizes("a storm");
        unfold();
        check("a storm, unfolded");
        checkDialog("#share", "a link");
        checkDialog("#keys", "the keys");
        checkDialog("#ring", "the loop's test");
    }

    @Test
    void theExperimentsOnAScenario() {
        open(material("shop.yaml"), "#at=5s&selected=checkout");
        browser.click("#more-settings > summary");
        browser.type("#control-checkout-workers", "lots" + Browser.ENTER);
        checkAtBothSizes("a part's settings");
        browser.click("#open-compare");
        browser.waitFor("document.querySelector('#scorecards table')?.rows.length == 3");
        browser.click("#play");
        unfold();
        checkAtBothSizes("a comparison");
        checkDialog("#change-variant-1", "a variant's setting");
        open(material("shop.yaml"), "#view=map&vary=rate=2/s,3/s&and=retry.attempts=1,2");
        browser.waitForText("#answer", "Where it tips.");
        unfold();
        checkAtBothSizes("a tipping map");
    }

    @Test
    void theLists() {
        open(Path.of("course"), "#list=lessons");
        checkAtBothSizes("the lessons");
        browser.click("nav a[href='#list=challenges']");
        checkAtBothSizes("the challenges");
    }

    @Test
    void theGlossary() {
        open(Path.of("course"), "#list=lessons");
        browser.click("#glossary");
        browser.type("#glossary-search", "retry st");
        browser.waitForText("#glossary-term-0", "Retry storm");
        checkAtBothSizes("a search of the glossary");
        browser.press(Browser.ENTER);
        browser.waitFor("!!document.querySelector('.glossary .stage')");
        browser.click("#clip-play");
        checkAtBothSizes("an entry of the glossary");
    }

    @Test
    void aLesson() {
        open(material("lesson"), "");
        browser.click("#choice-A");
        checkAtBothSizes("a question");
        checkDialog("[data-picture]", "an enlarged picture");
        browser.click("#present");
        check("a question, presented");
        browser.press("b");
        audit("a blank screen");
    }

    @Test
    void eachKindOfStep() {
        open(Path.of("course"), "");
        for (String step : List.of("2&step=5", "2&step=6", "3&step=2", "16&step=4", "square-2017&step=1", "2&step=8")) {
            browser.evaluate("new Promise(opened => { onhashchange = () => opened(1); location.hash = 'lesson=" + step
                    + "'; })");
            browser.waitFor("!!document.querySelector('.lesson[data-ready]')");
            unfold();
            check("lesson " + step);
        }
        checkAtBothSizes("an exercise");
        checkDialog("#next", "the end of a lesson");
    }

    @Test
    void aDrill() {
        open(Path.of("course"), "#drill=5");
        browser.click("#order-11");
        browser.click("#drill-clock");
        unfold();
        checkAtBothSizes("a round");
        browser.click("#cause-7");
        browser.click("#drill-next");
        browser.waitForText("#drill-next", "See the debrief");
        browser.click("#drill-next");
        browser.waitForText("#result", "The target (par) is");
        checkAtBothSizes("a debrief");
    }

    @Test
    void aPostMortem() {
        open(Path.of("post-mortem"), "");
        browser.click("#example");
        checkAtBothSizes("a pasted report");
        checkDialog("#marked-report [role=button]", "a term");
        browser.click("#next");
        browser.type("#began", "14:05");
        browser.type("#ended", "15:35");
        browser.type("#fixed", "soon" + Browser.ENTER);
        for (String control : List.of("#correct", "#check", "#add-action")) {
            browser.click(control);
            check("the step with " + control);
            browser.click("#next");
        }
        check("the brief");
        browser.click("nav a[href^='#replay']");
        browser.text(".fix-link");
        check("the real outages");
    }

    @Test
    void aChallenge() {
        open(material("challenge"), "");
        waitForTheChallenge();
        checkAtBothSizes("a challenge");
        browser.click("#hint");
        browser.click(".goal button");
        browser.text("#miss");
        unfold();
        check("a missed goal, with a hint");
        browser.type("#control-workers", "300" + Browser.ENTER);
        browser.click("#hand-in");
        check("a refused value");
        browser.press(Browser.ESCAPE);
        checkDialog("#hand-in", "the hand-in");
    }

    @Test
    void aProblemSet() {
        open(material("problem-set"), "");
        browser.waitForText(".story", "A request takes");
        check("a problem set, before an ID");
        browser.type("#student-id", "12345" + Browser.ENTER);
        browser.type("#try-most", "40" + Browser.ENTER);
        browser.waitForText("#trials-most", "✗");
        browser.type("#number-most", "many" + Browser.TAB);
        browser.waitForText("#problem-most", "Enter one number");
        checkAtBothSizes("an experiment");
        browser.click("#choose");
        browser.waitForText("#goal-failed", "✗");
        check("a problem set's settings");
    }

    @Test
    void theHandoutOfABrowserThatIsTooOld() {
        browser.preload(NO_GARBAGE_COLLECTION);
        for (Path what : List.of(material("lesson"), material("challenge"), Path.of("glitch"), Path.of("course"))) {
            browser.open(publish(what), "");
            browser.text("#why");
            audit("the handout of " + what);
        }
    }

    private void open(Path what, String fragment) {
        browser.open(publish(what), fragment);
        browser.waitForFirstFrame();
    }

    private void unfold() {
        browser.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)");
    }

    private void checkDialog(String opener, String screen) {
        browser.click(opener);
        browser.text("#dialog");
        check(screen);
        browser.press(Browser.ESCAPE);
    }

    private void checkAtBothSizes(String screen) {
        browser.resize(390, 844);
        check(screen + " on a phone");
        browser.resize(1366, 768);
        check(screen);
    }

    private void check(String screen) {
        for (String theme : List.of("light", "dark")) {
            browser.evaluate("document.documentElement.dataset.theme = '" + theme + "'");
            audit(screen + ", " + theme);
        }
    }

    private void audit(String screen) {
        if (!browser.evaluate("!!window.axe").getAsBoolean()) {
            browser.evaluate("void (0, eval)(" + Browser.quote(axe) + ")");
        }
        browser.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
        browser.evaluate(VIOLATIONS)
                .getAsJsonArray()
                .forEach(found -> violations.add(screen + ": " + found.getAsString()));
    }
}
