package retrystorm.postmortem.incident;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Words;

/**
 * What an outage costs, as far as the user has said. Nothing is assumed.
 *
 * @param perMinute of a full outage; 0 if not given, as are the two bills
 * @param failed the share of requests that failed, or 1 if it is not known
 * @param monthlyBill what customers pay in a month, of which refunds are a share
 * @param tiers the share of the bill that is refunded when a month's uptime falls below each level
 * @param currency a sign or a code; empty if not given
 */
public record Costs(
        double perMinute,
        double failed,
        double monthlyBill,
        double serverBill,
        NavigableMap<Double, Double> tiers,
        String currency) {
    /** Amazon API Gateway's SLA of 5 May 2022. */
    public static final String EXAMPLE_TIERS = "99.95%: 10%, 99%: 25%, 95%: 100%";

    private static final double MONTH = 30 * 24 * 3600;

    static Costs of(Incident incident) {
        Stream<Money> answered = Stream.of(Question.COST_PER_MINUTE, Question.MONTHLY_BILL, Question.SERVER_BILL)
                .flatMap(question -> incident.answer(question).stream());
        Stream<Money> prices = Stream.concat(
                new TreeMap<>(incident.fixCosts()).values().stream(),
                incident.actions().stream().flatMap(item -> item.cost().stream()));
        return new Costs(
                amount(incident, Question.COST_PER_MINUTE),
                incident.answer(Question.FAILED).orElse(1.0),
                amount(incident, Question.MONTHLY_BILL),
                amount(incident, Question.SERVER_BILL),
                incident.answer(Question.REFUNDS).orElse(new TreeMap<>()),
                Stream.concat(answered, prices)
                        .map(Money::currency)
                        .reduce(incident.text(Question.CURRENCY), Money::commonCurrency));
    }

    private static double amount(Incident incident, Question<Money> question) {
        return incident.answer(question).map(Money::amount).orElse(0.0);
    }

    /** Reads tiers written as {@link #EXAMPLE_TIERS} are. */
    static NavigableMap<Double, Double> parseTiers(String text) {
        NavigableMap<Double, Double> tiers = new TreeMap<>();
        for (String tier : text.split("[,;]", -1)) {
            String[] parts = tier.split(":", -1);
            if (parts.length == 2) {
                tiers.put(Quantity.SHARE.parse(parts[0]), Quantity.SHARE.parse(parts[1]));
            } else if (!tier.isBlank()) {
                throw new BadInputException("Write each tier as uptime: refund, such as " + EXAMPLE_TIERS + ".");
            }
        }
        return tiers;
    }

    static String printTiers(NavigableMap<Double, Double> tiers) {
        return Words.join(
                ", ",
                tiers.descendingMap().entrySet(),
                tier -> Quantity.SHARE.print(tier.getKey()) + ": " + Quantity.SHARE.print(tier.getValue()));
    }

    public boolean isGiven() {
        return perMinute > 0 || !tiers.isEmpty();
    }

    /** What an outage of this many seconds costs by the minute. */
    public double lost(double seconds) {
        return perMinute * failed * seconds / 60;
    }

    /** The share of the monthly bill that is refunded, if this is the only outage in 30 days. */
    public double refund(double seconds) {
        return Optional.ofNullable(tiers.higherEntry(Math.max(0, 1 - seconds / MONTH)))
                .map(Map.Entry::getValue)
                .orElse(0.0);
    }

    /** The whole cost of an outage of this many seconds; NaN unless every part of it is known as an amount. */
    public double total(double seconds) {
        return !isGiven() || !Double.isFinite(seconds) || (refund(seconds) > 0 && monthlyBill == 0)
                ? Double.NaN
                : lost(seconds) + refund(seconds) * monthlyBill;
    }

    /** In the user's currency. */
    public String show(double amount) {
        return new Money(amount, currency).words();
    }

    /** An estimate, to two significant figures. */
    public String about(double amount) {
        BigDecimal rounded = BigDecimal.valueOf(amount).round(new MathContext(2));
        return amount == 0 ? "nothing" : "about " + show(rounded.doubleValue());
    }
}
