package retrystorm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    @Test
    void firesInTheOrderOfASortedListWhateverIsCancelled() {
        Random random = new Random(1);
        Scheduler scheduler = new Scheduler();
        List<Integer> fired = new ArrayList<>();
        Map<Integer, Timer> pending = new LinkedHashMap<>();
        List<Integer> expected = new ArrayList<>();
        for (int id = 0; id < 5000; id++) {
            int own = id;
            Timer timer = new Timer() {
                @Override
                protected void fire() {
                    fired.add(own);
                }
            };
            if (id % 10 == 0) {
                scheduler.afterRecurring(random.nextInt(20), timer);
            } else if (random.nextBoolean()) {
                scheduler.after(random.nextInt(300), timer);
            } else {
                scheduler.afterShared(20L * random.nextInt(12), timer);
            }
            pending.put(id, timer);
            Timer cancelled = pending.remove(id - random.nextInt(200));
            if (cancelled != null) {
                scheduler.cancel(cancelled);
            }
            long end = scheduler.now() + random.nextInt(3);
            List<Integer> due = pending.keySet().stream()
                    .filter(key -> pending.get(key).due() < end)
                    .sorted(Comparator.comparing(key -> pending.get(key).due()))
                    .toList();
            expected.addAll(due);
            due.forEach(pending::remove);
            scheduler.runBefore(end, Integer.MAX_VALUE);
        }
        assertThat(fired).hasSizeGreaterThan(1000).isEqualTo(expected);
    }
}
