package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.ForwardingFolder;
import retrystorm.format.ScenarioWriter;
import retrystorm.format.YamlText;
import retrystorm.format.YamlTree;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Scenario;

/**
 * A lesson with a moment added as its last step. Text is only ever inserted, and the result has been read back.
 *
 * @param markdown the whole new text of the lesson
 * @param newFiles the scenario file that the step needs, by name; none if the lesson already has that run
 */
public record AddedStep(String markdown, Map<String, String> newFiles) {
    private static final String RUN = "moment";

    /** Returns a heading as it will be written, on one line, or refuses it. */
    public static String heading(String typed) {
        String heading = StringUtils.normalizeSpace(Spelling.plainSpaces(typed).replaceAll("\\p{Cc}", " "));
        if (heading.isBlank()) {
            throw new BadInputException("Give the step a heading.");
        }
        if (heading.contains("<!--") || heading.contains("-->")) {
            throw new BadInputException("A heading cannot contain <!-- or -->, because they mark a comment.");
        }
        return heading;
    }

    /** Starts a lesson, whose title is its first heading. */
    public static AddedStep first(Folder folder, Moment moment, String typed) {
        String run = RUN + 1;
        String markdown =
                "---\n" + YamlTree.block().text("title", heading(typed)).write() + "runs:\n  " + declaration(run)
                        + "\n---\n\n" + moment.asStep(heading(typed), run, null);
        AddedStep added = new AddedStep(markdown, fileOf(run, moment));
        LessonReader.read(added.in(folder));
        return added;
    }

    /** @param isTaken whether a new file may not have this name */
    public static AddedStep to(Folder folder, Moment moment, String typed, Predicate<String> isTaken) {
        String heading = heading(typed);
        String text = folder.read(Lesson.FILE);
        Lesson before = BadInputException.withPrefix(
                "The step was not added, because the lesson has a mistake.\n", () -> LessonReader.read(folder));
        Optional<String> existing = before.runs().entrySet().stream()
                .filter(run -> content(run.getValue()).equals(content(moment.scenario())))
                .map(Map.Entry::getKey)
                .findFirst();
        // A name that the text already has could turn an example in it into a figure.
        String run = existing.orElseGet(() -> Stream.iterate(1, number -> number + 1)
                .map(number -> RUN + number)
                .filter(name -> !Spelling.fold(text).contains(name) && !isTaken.test(name + ".yaml"))
                .findFirst()
                .orElseThrow());
        String lineEnd = text.contains("\r\n") ? "\r\n" : text.contains("\r") ? "\r" : "\n";
        String step = (text.endsWith("\n") || text.endsWith("\r") ? "\n" : "\n\n")
                + moment.asStep(heading, run, before.steps().get(before.steps().size() - 1));
        String reason = "Write its runs out in full, one to a line, and try again.";
        for (String declared : existing.isPresent() ? List.of(text) : withRun(text, declaration(run), lineEnd)) {
            AddedStep added = new AddedStep(
                    declared + step.replace("\n", lineEnd), existing.isPresent() ? Map.of() : fileOf(run, moment));
            try {
                Lesson after = LessonReader.read(added.in(folder));
                Step last = after.steps().get(after.steps().size() - 1);
                if (last.title().equals(heading)
                        && content(after.scenario(last)).equals(content(moment.scenario()))
                        && meaning(after, before).equals(meaning(before, before))) {
                    return added;
                }
            } catch (BadInputException bad) {
                reason = "With it, the lesson would have this mistake:\n" + bad.getMessage();
            }
        }
        throw new BadInputException("The step cannot be added to " + before.file() + ". " + reason);
    }

    /**
     * Returns the text with the run declared at each place that may be right, best first. The parser's positions are
     * only a guide, because it reads the text without its comments. The run goes last, since the first is the default.
     */
    private static List<String> withRun(String text, String declaration, String lineEnd) {
        FileErrors mistakes = new FileErrors(Lesson.FILE);
        String settings = Sections.of(text, mistakes).frontMatter();
        MappingNode runs = ((MappingNode) YamlText.parse(settings, mistakes).orElseThrow())
                .getValue().stream()
                        .filter(entry -> entry.getKeyNode() instanceof ScalarNode key
                                && Spelling.fold(key.getValue()).equals("runs"))
                        .map(entry -> entry.getValueNode())
                        .filter(MappingNode.class::isInstance)
                        .map(MappingNode.class::cast)
                        .findFirst()
                        .orElse(null);
        if (runs == null) {
            return List.of();
        }
        List<Integer> lineStarts = new ArrayList<>(List.of(0));
        Pattern.compile("\r\n|\r|\n").matcher(text).results().forEach(end -> lineStarts.add(end.end()));
        List<String> texts = new ArrayList<>();
        if (runs.getFlowStyle() == FlowStyle.FLOW) {
            int line = endLine(runs.getValue().get(runs.getValue().size() - 1).getValueNode());
            for (int at = lineStarts.get(line + 1); at > lineStarts.get(line); at--) {
                if (text.charAt(at - 1) == '}') {
                    texts.add(new StringBuilder(text)
                            .insert(at, ", " + declaration)
                            .toString());
                }
            }
            return texts;
        }
        int column =
                runs.getValue().get(0).getKeyNode().getStartMark().orElseThrow().getColumn();
        List<String> lines = settings.lines().toList();
        int line = endLine(runs);
        while (lines.get(line - 1).isBlank() || lines.get(line - 1).strip().startsWith("#")) {
            line--;
        }
        // The nearest line may be inside a comment, so the lines that follow it are tried too.
        for (int start : lineStarts.subList(line, Math.min(lineStarts.size(), line + 20))) {
            texts.add(new StringBuilder(text)
                    .insert(start, " ".repeat(column) + declaration + lineEnd)
                    .toString());
        }
        return texts;
    }

    private static int endLine(Node node) {
        return node.getEndMark().orElseThrow().getLine();
    }

    /** What a lesson says in the runs and steps that the original had, apart from line numbers. */
    private static List<Object> meaning(Lesson lesson, Lesson original) {
        return List.of(
                lesson.title(),
                lesson.summary(),
                lesson.readings(),
                lesson.runs().entrySet().stream().limit(original.runs().size()).toList(),
                Sections.of(lesson.folder().read(Lesson.FILE), new FileErrors(lesson.file())).sections().stream()
                        .limit(original.steps().size())
                        .flatMap(step -> Stream.of(step.title(), step.settings(), step.text(), step.notes()))
                        .map(String::strip)
                        .toList());
    }

    /** A lesson may give a run another name, which does not make it another scenario. */
    private static String content(Scenario scenario) {
        return ScenarioWriter.write(scenario.withName(""));
    }

    private static String declaration(String run) {
        return run + ": {scenario: " + run + ".yaml}";
    }

    private static Map<String, String> fileOf(String run, Moment moment) {
        return Map.of(run + ".yaml", ScenarioWriter.write(moment.scenario()));
    }

    private Folder in(Folder folder) {
        return new DraftFolder(folder, this);
    }

    /** A lesson's folder as it would be if the step were written to it. */
    private record DraftFolder(Folder source, AddedStep added) implements ForwardingFolder {
        @Override
        public String read(String name) {
            String text = name.equals(Lesson.FILE) ? added.markdown : added.newFiles.get(name);
            return text == null ? source.read(name) : text;
        }
    }
}
