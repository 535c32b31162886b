package retrystorm.app.web.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import retrystorm.postmortem.report.PastedReport;

class PostMortemJourneyTest extends Journey {
    @Test
    void aManagerGoesFromAPastedReportToABriefWithAGraphAndAReload() throws IOException, InterruptedException {
        browser.open(publish(Path.of("post-mortem")), "");
        browser.click("#report-text");
        browser.evaluate("document.execCommand('insertText', false, " + Browser.quote(PastedReport.EXAMPLE) + ")");
        browser.click("#marked-report [role=button]");
        browser.waitForText("#dialog", "Failover");
        browser.waitFor("!!document.querySelector('#clip-chart-0')");
        browser.click("#dialog .buttons button");
        browser.click("#next");
        browser.choose(
                "#began-menu",
                browser.waitFor("document.querySelector('#began-menu')?.options[1].text")
                        .getAsString());
        browser.type("#fixed", "14:25");
        browser.type("#ended", "15:95" + Browser.ENTER);
        browser.waitForText("#ended-problem", "15:95");
        browser.type("#ended", "15:35");
        browser.waitForText(".room", "1 h 10 min after the first fault");
        browser.click("#next");
        browser.choose("#reported-cause-menu", "Failed requests were sent again (retries)");
        addGraph();
        browser.choose("#graph-0-0-0-menu", "Failed");
        browser.waitForText(".room", "80% of requests failed");
        addressWith("step=3");

        browser.reload();
        browser.waitForText(".room", "80% of requests failed");
        browser.click("#next");
        browser.choose("#line-kind-0", "Prevents this trigger");
        browser.click("#add-action");
        browser.type("#action-text-1", "Rehearse failovers");
        browser.click("#next");
        browser.type("#summary", "<b>Down</b> & out");
        browser.click("#save-brief");
        assertThat(browser.download("html"))
                .content()
                .contains(
                        "&lt;b&gt;Down",
                        "14 March 2025",
                        "1 h 10 min",
                        "Rehearse failovers",
                        "80%",
                        "Our suggestion",
                        "<svg")
                .doesNotContain("Simulating", "<script");
    }

    /** A browser's own file dialog cannot be driven, so the input is given the file directly. */
    private void addGraph() {
        String csv = IntStream.range(0, 240)
                .mapToObj(i -> "2025-03-14 %d:%02d,%d%%\n".formatted(13 + i / 60, i % 60, i >= 65 && i < 155 ? 80 : 1))
                .collect(Collectors.joining("", "Time,Failed\n", ""));
        browser.evaluate("""
                (input => {
                  const files = new DataTransfer();
                  files.items.add(new File([%s], 'day.csv'));
                  input.files = files.files;
                  return input.dispatchEvent(new Event('change'));
                })(document.querySelector('#graph-files'))""".formatted(Browser.quote(csv)));
    }
}
