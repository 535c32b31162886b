package retrystorm.teaching.edition;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import retrystorm.format.Field;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.ScenarioReader;
import retrystorm.format.ScenarioWriter;
import retrystorm.format.YamlText;
import retrystorm.format.YamlTree;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.HiddenRuns;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.Glossary;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.Sections;

/** Rewrites a file for students from its parsed content, without comments or speaker's notes. */
final class Redaction {
    /** The keys in whose values a # may be text and not a comment. The same goes for a challenge's questions. */
    private static final List<String> PROSE = List.of(
            "title",
            "summary",
            "source",
            "durations",
            "label",
            "text",
            "why",
            "story",
            "help",
            "lesson",
            "by",
            "note",
            "was",
            "hint",
            "conditions");

    private static final String ROOT = "The file";

    private Redaction() {}

    static String of(Folder folder, String name) {
        String text = folder.read(name);
        FileErrors mistakes = new FileErrors(folder.describe(name));
        if (List.of(Lesson.FILE, Challenge.FILE, Glossary.FILE).contains(name)) {
            Sections file = Sections.of(text, mistakes);
            boolean hides = name.equals(Challenge.FILE) && HiddenRuns.needsKey(folder, file.settings(mistakes));
            return markdown(file, hides ? HiddenRuns.KEY + ": true\n" : "", name.equals(Lesson.FILE), mistakes);
        }
        if (name.equals(Drill.FILE) && DrillReader.isDrill(text, name)) {
            return yaml(text, List.of(), mistakes);
        }
        // Only built-in lectures get here. An author's own is packed as a list of slides.
        if (folder.isBuiltIn() && Spelling.fold(name).endsWith(".yaml") && Lecture.isLecture(text, name)) {
            return yaml(text, List.of("notes"), mistakes);
        }
        try {
            return ScenarioWriter.write(ScenarioReader.read(text, name));
        } catch (BadInputException notAScenario) {
            // This is a file of measurements, all of which is public, or a bad scenario that its reader will refuse.
            return text;
        }
    }

    private static String markdown(Sections file, String addedSettings, boolean hasSteps, FileErrors mistakes) {
        StringBuilder written = new StringBuilder();
        if (!file.frontMatter().isBlank()) {
            written.append("---\n" + yaml(file.frontMatter(), List.of(), mistakes) + addedSettings + "---\n");
        }
        for (Sections.Section section : file.sections()) {
            written.append("## " + section.title() + "\n");
            String settings = hasSteps ? yaml(section.settings(), List.of(), mistakes) : "";
            if (!settings.isEmpty()) {
                written.append("```step\n" + settings + "```\n");
            }
            written.append(section.text() + "\n");
        }
        return written.toString();
    }

    private static String yaml(String text, List<String> dropped, FileErrors mistakes) {
        return YamlText.parse(text, mistakes)
                .map(root -> copy(new Field(ROOT, 1, root, mistakes), false, dropped))
                .map(YamlTree::write)
                .orElse("");
    }

    /** Keeps the author's braces and quotes, since students may read the copy. A key may be added after the last line. */
    private static Node copy(Field field, boolean prose, List<String> dropped) {
        boolean isNested = !field.name().equals(ROOT);
        FlowStyle style =
                isNested && field.value() instanceof CollectionNode<?> own ? own.getFlowStyle() : FlowStyle.BLOCK;
        if (field.isList()) {
            List<Node> items = field.items("").stream()
                    .map(item -> copy(item, prose, dropped))
                    .toList();
            return new SequenceNode(Tag.SEQ, items, style);
        }
        if (!field.hasKeys()) {
            return scalar(prose ? field.asProse() : field.asText(), ((ScalarNode) field.value()).isPlain());
        }
        List<NodeTuple> tuples = field.fields().stream()
                .filter(child -> !dropped.contains(child.key()))
                .map(child -> new NodeTuple(
                        scalar(child.name(), true),
                        copy(child, PROSE.contains(child.key()) || field.key().equals("questions"), dropped)))
                .toList();
        return new MappingNode(Tag.MAP, tuples, style);
    }

    private static Node scalar(String text, boolean wasPlain) {
        boolean needsQuotes = !wasPlain || text.isEmpty() || StringUtils.containsAny(text, '#', '\n');
        return needsQuotes ? new ScalarNode(Tag.STR, text, ScalarStyle.DOUBLE_QUOTED) : YamlTree.plain(text);
    }
}
