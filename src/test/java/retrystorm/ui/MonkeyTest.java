package retrystorm.ui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;
import retrystorm.Cases;
import retrystorm.bench.Monkey;

class MonkeyTest extends WindowFixture {
    @Test
    void aMonkeyBreaksNothing() throws Throwable {
        chosenFile = folder.resolve("anything");
        Monkey monkey = new Monkey(window, 1);
        int done = 0;
        while (done < (Cases.FULL ? 4000 : 400)) {
            done += fx(monkey::actAFewTimes);
        }

        WaitForAsyncUtils.checkException();
        assertThat(monkey.visits()).hasSizeGreaterThanOrEqualTo(3);
    }
}
