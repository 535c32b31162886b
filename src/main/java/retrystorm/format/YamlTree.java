package retrystorm.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import retrystorm.param.ChoiceSet;
import retrystorm.param.ServiceName;
import retrystorm.param.ValueType;

/** A YAML mapping that is being written. The library does the quoting. */
public final class YamlTree {
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setSplitLines(false)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();
    private static final ScalarResolver RESOLVER = SETTINGS.getSchema().getScalarResolver();

    private final List<NodeTuple> tuples = new ArrayList<>();
    private final Map<String, YamlTree> branches = new HashMap<>();
    private final MappingNode node;

    private YamlTree(FlowStyle style) {
        node = new MappingNode(Tag.MAP, tuples, style);
    }

    /** Starts a mapping that is written with a line for each key. */
    public static YamlTree block() {
        return new YamlTree(FlowStyle.BLOCK);
    }

    /** Starts a file, whose first key is the format's version. */
    public static YamlTree versioned() {
        return block().value("version", String.valueOf(FormatVersion.CURRENT));
    }

    /** Starts a mapping that is written on one line, in braces. */
    public static YamlTree inline() {
        return new YamlTree(FlowStyle.FLOW);
    }

    /** Returns the mapping under a key, and creates it on first use. */
    public YamlTree branch(String key, Supplier<YamlTree> maker) {
        return branches.computeIfAbsent(key, unused -> {
            YamlTree branch = maker.get();
            put(key, branch.node);
            return branch;
        });
    }

    /** Adds a value that needs no quotes, such as a number. */
    public YamlTree value(String key, String printed) {
        return put(key, plain(printed));
    }

    public <T> YamlTree value(String key, ValueType<T> type, T value) {
        if (value instanceof List<?> && type instanceof ChoiceSet<?>) {
            List<Node> words = Pattern.compile("[\\w-]+")
                    .matcher(type.print(value))
                    .results()
                    .map(word -> text(word.group()))
                    .toList();
            return put(key, new SequenceNode(Tag.SEQ, words, FlowStyle.FLOW));
        }
        return type instanceof ServiceName ? text(key, type.print(value)) : value(key, type.print(value));
    }

    /** Adds a user's text, unless it is empty. */
    public YamlTree text(String key, String text) {
        return text.isEmpty() ? this : put(key, text(text));
    }

    /** Adds a user's texts: one as it is, and several as a list. */
    public YamlTree texts(String key, List<String> texts) {
        List<Node> nodes = texts.stream().map(YamlTree::text).toList();
        return texts.size() < 2
                ? text(key, String.join("", texts))
                : put(key, new SequenceNode(Tag.SEQ, nodes, FlowStyle.FLOW));
    }

    public YamlTree list(String key, List<YamlTree> items) {
        List<Node> nodes = items.stream().<Node>map(item -> item.node).toList();
        return nodes.isEmpty() ? this : put(key, new SequenceNode(Tag.SEQ, nodes, FlowStyle.BLOCK));
    }

    public String write() {
        return write(node);
    }

    public static String write(Node root) {
        return new Present(SETTINGS)
                .emitToString(new Serialize(SETTINGS).serializeOne(root).iterator());
    }

    /** Makes a value that is quoted only if YAML's syntax requires it. */
    public static Node plain(String printed) {
        return new ScalarNode(RESOLVER.resolve(printed, true), printed, ScalarStyle.PLAIN);
    }

    private YamlTree put(String key, Node value) {
        tuples.add(new NodeTuple(text(key), value));
        return this;
    }

    private static Node text(String text) {
        boolean hasControls = text.chars().anyMatch(Character::isISOControl);
        return new ScalarNode(Tag.STR, text, hasControls ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
    }
}
