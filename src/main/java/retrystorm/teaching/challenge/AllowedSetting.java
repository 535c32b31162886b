package retrystorm.teaching.challenge;

import java.util.List;
import java.util.stream.Stream;
import retrystorm.format.Field;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.SliderScale;
import retrystorm.param.Spelling;
import retrystorm.param.ValueType;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;

/**
 * A setting that a student may change, and how far.
 *
 * @param words the choices allowed; empty for a number
 */
public record AllowedSetting(Address<?> address, double least, double most, List<String> words) {
    /** Reads {@code LOW..HIGH}, a list of words, or {@code any}. */
    static AllowedSetting parse(Address<?> address, Field field) {
        ValueType<?> type = address.parameter().type();
        boolean any = Spelling.fold(field.raw()).equals("any");
        if (type instanceof Quantity quantity) {
            String[] ends = field.raw().split("\\.\\.", -1);
            if (ends.length != 2 || quantity.parse(ends[0]) >= quantity.parse(ends[1])) {
                throw new BadInputException("A number needs a range from low to high, such as 1..10 or 100ms..5s.");
            }
            return new AllowedSetting(address, quantity.parse(ends[0]), quantity.parse(ends[1]), List.of());
        }
        if (!(type instanceof Choice<?> choice) || !(any || field.isList())) {
            throw new BadInputException("A control is a number with a range, or a choice with any or a list of words.");
        }
        List<String> listed = any
                ? choice.words()
                : field.items(field.name()).stream()
                        .map(item -> address.toText(item.asText()).printedValue())
                        .toList();
        return new AllowedSetting(address, 0, 0, listed);
    }

    public SliderScale sliderScale() {
        Stream<Double> inside =
                address.parameter().sliderScale().stops().stream().filter(stop -> stop > least && stop < most);
        return new SliderScale(Stream.of(Stream.of(least), inside, Stream.of(most))
                .flatMap(part -> part)
                .toList());
    }

    boolean allows(Assignment<?> set) {
        return set.value() instanceof Double number
                ? number >= least && number <= most
                : words.contains(set.printedValue());
    }

    public String describe() {
        return address.parameter().type() instanceof Quantity quantity
                ? quantity.print(least) + " to " + quantity.print(most)
                : String.join(", ", words);
    }
}
