package retrystorm.app.web.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.files.disk.BuiltIn;
import retrystorm.param.Choice;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.MainSwitch;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.Step;

/**
 * Finishes every built-in lesson and replay with the controls that the page shows. Numbers are set by their sliders, so
 * a goal beyond a slider's end fails. {@code -Dlessons=21.*} chooses some by the names of their folders.
 */
class EveryLessonTest extends Journey {
    /** What is wrong with the step on show. Its text, its controls and its picture must all be in view at once. */
    private static final String FAULTS = """
            (controls => {
              const all = selector => [...document.querySelectorAll(selector)];
              const seen = (one, frame) => {
                const box = one.getBoundingClientRect(), edge = one.closest(frame).getBoundingClientRect();
                return Math.min(box.bottom, edge.bottom, innerHeight) - Math.max(box.top, edge.top, 0);
              };
              const ids = all('[id]').map(one => one.id);
              const faults = ids.filter((id, i) => ids.indexOf(id) < i).map(id => 'two of #' + id);
              if (all('.control').length !== controls) faults.push(all('.control').length + ' controls');
              if (document.documentElement.scrollWidth > innerWidth) faults.push('too wide');
              all('#step-title, #words, #goal, .choice, .control input, .control select, #next')
                .filter(one => one.offsetHeight && seen(one, '.step-body, .panel') < one.offsetHeight - 1)
                .forEach(one => faults.push('cut off: #' + one.id));
              if (!all('.exhibit .painted').some(one => seen(one, '.exhibit') >= 120)) faults.push('no picture');
              return faults;
            })(%d)""";

    private final List<String> faults = new ArrayList<>();

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"1366, 768", "390, 844"})
    void everyLessonAndReplayCanBeFinished(int width, int height) throws IOException, InterruptedException {
        List<Lesson> lessons = BuiltIn.LIBRARY.readCourseAndReplays().stream()
                .filter(lesson -> lesson.folder().name().matches(System.getProperty("lessons", ".*")))
                .toList();
        browser.resize(width, height);
        browser.open(publish(Path.of("course")), "#list=lessons");
        for (Lesson lesson : lessons) {
            String card = "main a[href='#lesson=" + lesson.folder().name() + "']";
            // Cards can move while the list is still growing, and the lectures are its last.
            browser.text("main a[href='#lecture=part-two']");
            browser.click(card);
            lesson.steps().forEach(step -> take(lesson, step));
            browser.waitFor("!!document.querySelector('.shelf, dialog[open]')");
            assertThat(browser.text(card)).contains("✓ Done");
        }
        assertThat(faults).isEmpty();

        browser.click("#hand-in");
        browser.type("#student", "Student One");
        browser.click("#download");
        assertThat(browser.download())
                .content()
                .contains(lessons.stream().map(lesson -> lesson.folder().name()).toList())
                .doesNotContain("done: false");
    }

    private void take(Lesson lesson, Step step) {
        int number = lesson.steps().indexOf(step) + 1;
        String place = lesson.folder().name() + ", step " + number;
        browser.waitForText("#where", number + " of " + lesson.steps().size());
        waitForAFrame();
        // One script looks and clicks, since the step could otherwise end in between, and the click would then leave
        // it.
        browser.evaluate("(next => next.innerText === 'Skip ahead' && next.click())(document.querySelector('#next'))");
        browser.waitForText("#step-title", step.title());
        browser.waitFor("document.querySelector('.step-body progress').hidden");
        if (step.goal() != null) {
            waitForTheConditions();
        }
        waitForAFrame();
        browser.evaluate(FAULTS.formatted(step.controls().size()))
                .getAsJsonArray()
                .forEach(fault -> faults.add(place + ": " + fault.getAsString()));
        if (step.asks()) {
            browser.click("#choice-A");
        }
        if (step.goal() != null) {
            step.goal().solution().forEach(setting -> enter(setting, step));
            browser.waitForText("#goal", "✓ Done");
        }
        browser.click("#next");
    }

    private void enter(Assignment<?> setting, Step step) {
        MainSwitch main = step.controls().stream()
                .flatMap(control -> MainSwitch.switchedBy(control).stream())
                .filter(one -> Stream.of(one.toggle(), one.slider()).anyMatch(setting.parameter()::equals))
                .findFirst()
                .orElse(null);
        String control = main == null
                ? "#control-" + setting.address().path().replace('.', '-')
                : "#" + main.name().toLowerCase(Locale.ROOT);
        if (main != null && !shows(control + "-switch:checked")) {
            browser.click(control + "-switch");
            waitForTheConditions();
        }
        if (setting.value() instanceof Double number) {
            slide(control + "-slider", setting.parameter().sliderScale().position(number));
        } else if (main == null && !setting.parameter().type().equals(Choice.FLAG)) {
            browser.choose(control, setting.shownValue());
        } else if (main == null
                && shows(control + ":checked") != setting.value().equals(true)) {
            browser.click(control);
        }
        waitForTheConditions();
    }

    /** A drag lands near the stop, and the arrow keys do the rest. */
    private void slide(String slider, int stop) {
        String element = "document.querySelector(" + Browser.quote(slider) + ")";
        double share = stop / browser.waitFor("+" + element + "?.max").getAsDouble();
        browser.drag(slider, 0.5, 0.04 + 0.92 * share);
        int left = stop - browser.evaluate("+" + element + ".value").getAsInt();
        if (left != 0) {
            browser.press((left < 0 ? Browser.LEFT : Browser.RIGHT).repeat(Math.abs(left)));
        }
        waitForValue(slider, String.valueOf(stop));
    }
}
