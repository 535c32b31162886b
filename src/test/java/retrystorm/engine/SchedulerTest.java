package retrystorm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest {
    /** A unit of 1 ns has many ties and near ties, and the long one has ties alone. */
    @ParameterizedTest
    @ValueSource(longs = {1, 37, Time.SECOND})
    void firesInTheOrderOfASortedListWhateverIsCancelled(long unit) {
        Random random = new Random(1);
        Scheduler scheduler = new Scheduler();
        List<Integer> fired = new ArrayList<>();
        Map<Integer, Timer> pending = new LinkedHashMap<>();
        List<Integer> expected = new ArrayList<>();
        Map<Timer, Integer> ids = new HashMap<>();
        Supplier<Timer> timers = () -> new Timer() {
            @Override
            protected void fire() {
                fired.add(ids.get(this));
            }
        };
        Timer recurring = timers.get();
        for (int id = 0; id < 5000; id++) {
            Timer timer = id % 5 == 0 && !pending.containsValue(recurring) ? recurring : timers.get();
            ids.put(timer, id);
            if (id % 5 == 0) {
                scheduler.afterRecurring(unit * random.nextInt(20), timer);
            } else if (random.nextBoolean()) {
                scheduler.after(unit * random.nextInt(300), timer);
            } else {
                scheduler.afterShared(unit * 20 * random.nextInt(12), timer);
            }
            pending.put(id, timer);
            Timer cancelled = pending.remove(id - random.nextInt(200));
            if (cancelled != null) {
                scheduler.cancel(cancelled);
            }
            long end = scheduler.now() + unit * random.nextInt(3);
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
