package retrystorm.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import retrystorm.param.BadInputException;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Spelling;
import retrystorm.param.ValueType;
import retrystorm.param.Words;

/**
 * A key and its value in a YAML file. A mistake in it is recorded in the file's errors, and reading goes on.
 *
 * @param name the key as it was typed
 */
public record Field(String name, int line, Node value, FileErrors mistakes) {

    /** Says whether any of these keys is at the top level of a file. */
    public static boolean hasTopKey(String text, String file, String... keys) {
        Field root = root(text, new FileErrors(file), "It needs a scenario or an incident.");
        return Stream.of(keys).anyMatch(root.allFields()::has);
    }

    /** Parses a file, whose top level must be a mapping. The example is added to the message if it is not. */
    public static Field root(String text, FileErrors mistakes, String example) {
        Node node = YamlText.parse(text, mistakes).orElse(null);
        if (node == null
                || (node instanceof ScalarNode scalar && scalar.getValue().isBlank())) {
            throw mistakes.fatal(1, "The file is empty. " + example);
        }
        if (!(node instanceof MappingNode)) {
            throw mistakes.fatal(FileErrors.lineOf(node), "The file has no keys. " + example);
        }
        return new Field("The file", FileErrors.lineOf(node), node, mistakes);
    }

    /** Returns the key in lower case, which is how keys are compared. */
    public String key() {
        return Spelling.fold(name);
    }

    public void refuse(String sentence) {
        mistakes.add(line, sentence);
    }

    public boolean hasKeys() {
        return value instanceof MappingNode;
    }

    public boolean isList() {
        return value instanceof SequenceNode;
    }

    public boolean isBlank() {
        return value instanceof ScalarNode scalar
                && (scalar.getValue().isBlank()
                        || (scalar.isPlain() && scalar.getValue().matches("(?i)null|~")));
    }

    /** Returns the keys under this one, and refuses duplicates. */
    public List<Field> fields() {
        if (!(value instanceof MappingNode mapping)) {
            if (!isBlank()) {
                refuse(name + " needs keys under it, each as \"key: value\""
                        + (isList() ? ", with no dashes." : ", not " + Spelling.quote(raw()) + "."));
            }
            return List.of();
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        Field previous = null;
        for (NodeTuple tuple : mapping.getValue()) {
            if (mistakes.full()) {
                break;
            }
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                mistakes.add(tuple.getKeyNode(), "A key has to be a word. Check the braces and colons.");
                continue;
            }
            Field field = new Field(key.getValue().strip(), FileErrors.lineOf(key), tuple.getValueNode(), mistakes);
            if (mapping.getFlowStyle() == FlowStyle.FLOW
                    && hasNoColon(tuple)
                    && refuseIfSplitByComma(previous, field)) {
                continue;
            }
            Field first = fields.putIfAbsent(field.key(), field);
            if (first != null) {
                field.refuseAsDuplicateOf(first);
            }
            previous = field;
        }
        return List.copyOf(fields.values());
    }

    /** Returns the keys under this one by name, and refuses any that is not known. */
    public Fields fields(String... known) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Field field : fields()) {
            if (List.of(known).contains(field.key())) {
                fields.put(field.key(), field);
            } else {
                field.refuse(Spelling.quote(field.name) + " is not a key here. "
                        + Spelling.suggest(field.name, List.of(known)));
            }
        }
        return new Fields(fields);
    }

    /** Returns the keys under this one by name, whatever they are. */
    public Fields allFields() {
        return new Fields(fields().stream().collect(Collectors.toMap(Field::key, field -> field)));
    }

    /** Like {@link #fields(String...)}, but a plain value is short for the first of the known keys. */
    public Fields fieldsOrValue(String... known) {
        return hasKeys() ? fields(known) : new Fields(Map.of(known[0], this));
    }

    /** Returns every plain value under this key, each named by its dotted path. */
    public List<Field> leaves() {
        Map<String, Field> leaves = new LinkedHashMap<>();
        for (Field field : fields()) {
            for (Field found : field.hasKeys() ? field.leaves() : List.of(field)) {
                Field leaf = field.hasKeys() ? found.renamed(field.name + "." + found.name) : found;
                Field first = leaves.putIfAbsent(leaf.key(), leaf);
                if (first != null) {
                    leaf.refuseAsDuplicateOf(first);
                }
            }
        }
        return List.copyOf(leaves.values());
    }

    Field renamed(String newName) {
        return new Field(newName, line, value, mistakes);
    }

    public List<Field> items(String itemName) {
        if (value instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Field(itemName, FileErrors.lineOf(item), item, mistakes))
                    .toList();
        }
        if (!isBlank()) {
            refuse(name + " needs a list under it, with a dash before each item.");
        }
        return List.of();
    }

    /** Reads a name, a title or a sentence. A # that is part of the text, as in "Outage #2", does not start a comment. */
    public String asProse() {
        return FreeText.of(value)
                .map(FreeText::withoutComments)
                .filter(text -> text.contains("#"))
                .orElseGet(this::asText);
    }

    /** Reads text in which no # starts a comment. */
    public String asTyped() {
        return FreeText.of(value).map(FreeText::whole).orElseGet(this::asText);
    }

    /** Reads text by the rules of YAML. It may be blank. */
    public String asText() {
        if (!(value instanceof ScalarNode)) {
            refuse(name + " needs text. Put quotes round it.");
            return "";
        }
        return isBlank() ? "" : raw();
    }

    public <T> Optional<T> as(ValueType<T> type) {
        if (hasKeys() || (isList() && !(type instanceof ChoiceSet))) {
            refuse(name + " needs one value: " + type.describe() + ".");
            return Optional.empty();
        }
        if (isBlank()) {
            refuse(name + " has no value. Give it one (" + type.describe() + "), or remove it.");
            return Optional.empty();
        }
        return attempt(() -> type.parse(isList() ? Words.join(",", items(name), Field::asText) : raw()));
    }

    /** Runs a step, and records a {@link BadInputException} from it as a mistake in this field. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (BadInputException bad) {
            refuse((bad.getMessage().startsWith(Spelling.quote(name)) ? "" : name + ": ") + bad.getMessage());
            return Optional.empty();
        }
    }

    /** Reads the text with a parser that may throw {@link BadInputException}. */
    public <T> Optional<T> parse(Function<String, T> parser) {
        return attempt(() -> parser.apply(asText()));
    }

    /** Returns the value as it was typed, or an empty string for a list or a mapping. */
    public String raw() {
        return value instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    void refuseAsDuplicateOf(Field first) {
        refuse(Spelling.quote(name) + " is a duplicate key: it is also on line " + first.line + ". Keep one of them.");
    }

    private static boolean hasNoColon(NodeTuple tuple) {
        return tuple.getValueNode() instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().isEmpty();
    }

    /** Inside braces a comma ends a value, so what follows one turns up as a key with nothing after it. */
    private static boolean refuseIfSplitByComma(@Nullable Field previous, Field fragment) {
        if (fragment.name.contains(":")) {
            fragment.refuse(Spelling.quote(fragment.name) + " needs a space after its colon.");
            return true;
        }
        if (previous == null || previous.raw().isEmpty()) {
            return false;
        }
        if (previous.raw().matches("\\d+") && fragment.name.matches("\\d.*")) {
            fragment.refuse("A comma splits the number " + previous.raw() + "," + fragment.name
                    + ". Write numbers as 1.5 or 1500.");
            return true;
        }
        if (previous.key().matches("label|name|description") || fragment.name.contains(" ")) {
            fragment.refuse("Inside braces a comma ends the " + previous.key() + ". Put quotes round it: "
                    + previous.key() + ": \"" + previous.raw() + ", " + fragment.name + "\".");
            return true;
        }
        return false;
    }
}
