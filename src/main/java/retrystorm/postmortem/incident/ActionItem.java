package retrystorm.postmortem.incident;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.scenario.edit.Fix;

/**
 * Something that the report promises to do. Its kind is the manager's choice, and is never read from its words.
 *
 * @param text in the manager's own words; it may be empty
 * @param cost to build it, once
 */
public record ActionItem(String text, Kind kind, Optional<Money> cost) {
    /** One of the fixes that we simulate, or what else the item is meant to do. */
    public record Kind(String key, String label, Optional<Fix> fix) implements Answers.Worded {
        public static final Kind PREVENTS = new Kind("prevents-trigger", "Prevents this trigger", Optional.empty());
        public static final Kind NOTICING = new Kind("speeds-noticing", "Shortens noticing", Optional.empty());
        public static final Kind FIXING = new Kind("speeds-fixing", "Shortens fixing", Optional.empty());
        public static final Kind OTHER = new Kind("other", "Something else", Optional.empty());
        public static final List<Kind> ALL = Stream.of(
                        List.of(PREVENTS, NOTICING, FIXING),
                        Fix.FOR_INCIDENTS.options().stream().map(Kind::of).toList(),
                        List.of(OTHER))
                .flatMap(List::stream)
                .toList();

        public static Kind of(Fix fix) {
            return new Kind(fix.key(), fix.label(), Optional.of(fix));
        }

        @Override
        public String toString() {
            return key;
        }

        @Override
        public String words() {
            return label + fix.map(known -> ": " + known.meaning()).orElse("");
        }
    }

    public static ActionItem of(Fix fix) {
        return new ActionItem("", Kind.of(fix), Optional.empty());
    }

    /** From what was typed in a form. It throws {@code BadInputException} if the cost is not blank or an amount. */
    public static ActionItem typed(String text, Kind kind, String cost) {
        return new ActionItem(text, kind, Question.isUnknown(cost) ? Optional.empty() : Optional.of(Money.parse(cost)));
    }

    public String costText() {
        return cost.map(Money::print).orElse("");
    }

    public String title() {
        return text.isBlank() ? kind.label() : text.strip();
    }
}
