package retrystorm.postmortem.incident;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/**
 * An amount as people write it, such as "$5,000", "5.000 €" or "20k CHF". Nothing is ever converted.
 *
 * @param currency a sign or a code; empty if none was typed
 */
public record Money(double amount, String currency) {
    private static final Quantity AMOUNT = Quantity.number(0, 1e12);
    private static final Map<String, String> SIGNS_BY_NAME =
            Map.of("euro", "€", "dollar", "$", "pound", "£", "rupee", "₹");
    private static final String CURRENCY = "(?:euro|dollar|pound|rupee)s?|[a-z]{0,2}\\p{Sc}|[a-z]{3}|kr|zł|kč";
    private static final Pattern WRITTEN = Pattern.compile(
            "(" + CURRENCY + ")?\\s*(" + NumberParser.SHAPE + ")\\s*(k|thousand|m|million)?\\s*(" + CURRENCY + ")?");
    private static final List<String> CODES_OUTSIDE_ISO_4217 = List.of("RMB", "NIS", "NTD", "YEN", "BTC");
    private static final Map<String, List<String>> CODES_BY_SIGN = Map.of(
            "$", List.of("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "US$"),
            "€", List.of("EUR"),
            "£", List.of("GBP"),
            "¥", List.of("JPY", "CNY"),
            "₹", List.of("INR"),
            "kr", List.of("SEK", "NOK", "DKK", "ISK"));

    public static Money parse(String text) {
        Matcher parts = WRITTEN.matcher(Spelling.fold(text));
        if (!parts.matches()) {
            throw new BadInputException(
                    Spelling.quote(text) + " is not an amount of money. Write it as 5000, $5,000 or 5.000 €.");
        }
        String currency = commonCurrency(
                parts.group(1) == null ? "" : parseCurrency(parts.group(1)),
                parts.group(4) == null ? "" : parseCurrency(parts.group(4)));
        if (currency.matches("[A-Z]{3}") && !isKnownCode(currency)) {
            throw new BadInputException(
                    Spelling.quote(text) + " is ambiguous: " + currency
                            + " is not a currency's code. Write the amount in full, or with k or million, as in 2 million EUR.");
        }
        String digits = parts.group(2);
        String scale = parts.group(3);
        // Prices seldom have three decimals, so 5,000 and 5.000 € are thousands. 5.000, $5.000 and 1.500k may be
        // either.
        boolean inThousands = scale == null && (digits.contains(",") || !currency.matches("|(US)?\\$|USD|£|GBP"));
        BigDecimal number = (inThousands ? NumberParser.asThousands(digits) : NumberParser.UNDECIDED).parse(digits);
        int zeros = scale == null ? 0 : scale.startsWith("m") ? 6 : 3;
        return new Money(AMOUNT.checked(text, number.movePointRight(zeros)), currency);
    }

    /** Written so that {@link #parse} gives it back. */
    String print() {
        return withCurrency(NumberParser.unambiguous(AMOUNT.print(amount)));
    }

    /** Reads a sign, a code or a name, such as "€", "EUR" or "euros". */
    static String parseCurrency(String text) {
        String typed = Spelling.fold(text);
        if (!typed.isEmpty() && !typed.matches(CURRENCY)) {
            throw new BadInputException(
                    Spelling.quote(text) + " is not a currency. Write a sign such as € or $, or a code such as CHF.");
        }
        return SIGNS_BY_NAME.getOrDefault(
                typed.replaceFirst("s$", ""), typed.matches("\\p{L}{2}") ? typed : typed.toUpperCase(Locale.ROOT));
    }

    /** The one currency that both name. Either may be empty. */
    static String commonCurrency(String one, String other) {
        if (other.isEmpty() || one.equals(other) || isSignOf(other, one) || isSignOf(one, other)) {
            return one;
        }
        if (one.isEmpty()) {
            return other;
        }
        throw new BadInputException("The amounts are in two currencies, " + one + " and " + other
                + ". Nothing is converted, so give them all in one.");
    }

    /** As "$5,000" or "5,000 CHF". */
    public String words() {
        boolean hasCents = amount < 10 && amount != Math.rint(amount);
        return withCurrency(hasCents ? String.format(Locale.ROOT, "%.2f", amount) : Words.count(amount));
    }

    private String withCurrency(String number) {
        return currency.matches(".*\\p{Sc}") ? currency + number : (number + " " + currency).strip();
    }

    private static boolean isSignOf(String sign, String code) {
        return CODES_BY_SIGN.getOrDefault(sign, List.of()).contains(code);
    }

    private static boolean isKnownCode(String code) {
        return CODES_OUTSIDE_ISO_4217.contains(code)
                || Currency.getAvailableCurrencies().stream()
                        .anyMatch(known -> known.getCurrencyCode().equals(code));
    }
}
