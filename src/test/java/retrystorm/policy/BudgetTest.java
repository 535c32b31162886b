package retrystorm.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    @Test
    void tenSuccessesBuyOneRetryAndTheBucketNeverOverfills() {
        Budget.Rules rules = new Budget.Rules(Budget.Kind.BUCKET, 2, 0.1, 0);
        Budget budget = new Budget(rules);
        IntStream.range(0, 50).forEach(success -> budget.attemptSucceeded(rules));
        assertThat(IntStream.range(0, 5).filter(retry -> budget.spend(rules, 0)))
                .hasSize(2);

        IntStream.range(0, 9).forEach(success -> budget.attemptSucceeded(rules));
        assertThat(budget.spend(rules, 0)).isFalse();
        budget.attemptSucceeded(rules);
        assertThat(budget.spend(rules, 0)).isTrue();
    }

    @Test
    void aRatioCountsOnlyItsWindow() {
        Budget.Rules rules = new Budget.Rules(Budget.Kind.RATIO, 1, 0.2, 100);
        Budget budget = new Budget(rules);
        IntStream.range(0, 10).forEach(call -> budget.callStarted(rules, 0));

        assertThat(IntStream.range(0, 9).filter(retry -> budget.spend(rules, 50)))
                .hasSize(3);
        assertThat(budget.spend(rules, 120)).isFalse();
        assertThat(IntStream.range(0, 9).filter(retry -> budget.spend(rules, 150)))
                .hasSize(1);
    }
}
