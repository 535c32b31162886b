package retrystorm.postmortem.incident;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/**
 * An amount as people write it, such as "$5,000", "5.000 €" or "20k CHF". Nothing is ever converted.
 *
 * @param currency a sign or a code; empty if none was typed
 */
public record Money(double amount, String currency) {
    private static final String MARK = "[a-z]{0,2}\\p{Sc}|[a-z]{3}|kr|zł|kč";
    private static final Pattern WRITTEN =
            Pattern.compile("(" + MARK + ")?\\s*(-?[\\d.,][\\d.,' ’e+]*?)\\s*(k|m|million)?\\s*(" + MARK + ")?");
    private static final Map<String, List<String>> CODES = Map.of(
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
        String currency = common(
                parts.group(1) == null ? "" : parseCurrency(parts.group(1)),
                parts.group(4) == null ? "" : parseCurrency(parts.group(4)));
        String number = parts.group(2).strip();
        if (parts.group(3) == null) {
            return new Money(Costs.AMOUNT.parse(plain(number, !currency.isEmpty())), currency);
        }
        double times = parts.group(3).equals("k") ? 1e3 : 1e6;
        return new Money(Costs.AMOUNT.parse(Costs.AMOUNT.print(times * Costs.AMOUNT.parse(number))), currency);
    }

    /** Reads a sign or a code, such as "€" or "EUR". */
    static String parseCurrency(String text) {
        String mark = Spelling.fold(text);
        if (!mark.isEmpty() && !mark.matches(MARK)) {
            throw new BadInputException(
                    Spelling.quote(text) + " is not a currency. Write a sign such as € or $, or a code such as CHF.");
        }
        return mark.matches("\\p{L}{2}") ? mark : mark.toUpperCase(Locale.ROOT);
    }

    /** The one currency that both name; either may be empty. */
    static String common(String one, String other) {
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
        String number = amount < 10 && amount != Math.rint(amount)
                ? String.format(Locale.ROOT, "%.2f", amount)
                : Words.count(amount);
        return currency.matches(".*\\p{Sc}") ? currency + number : (number + " " + currency).strip();
    }

    private static boolean isSignOf(String sign, String code) {
        return CODES.getOrDefault(sign, List.of()).contains(code);
    }

    /** Prices have at most two decimals, so three digits after a point or a comma are thousands. */
    private static String plain(String number, boolean isPrice) {
        if (number.matches("\\d{1,3}([, '’]\\d{2,3})*[, '’]\\d{3}(\\.\\d+)?")) {
            return number.replaceAll("[, '’]", "");
        }
        if (!isPrice && number.matches("[1-9]\\d{0,2}\\.\\d\\d0")) {
            throw new BadInputException(number + " could mean " + number.replace(".", "") + " or "
                    + number.replaceFirst("\\.?0+$", "") + ". Write one of those.");
        }
        boolean lonePoint = number.matches("\\d+\\.\\d+");
        if ((number.matches("[1-9]\\d{0,2}([. ]\\d{3})+(,\\d{1,2})?") && (isPrice || !lonePoint))
                || (isPrice && number.matches("\\d+,\\d{1,2}"))) {
            return number.replaceAll("[. ]", "").replace(',', '.');
        }
        return number;
    }
}
