package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.Field;
import retrystorm.format.FileErrors;
import retrystorm.format.FormatVersion;
import retrystorm.param.Spelling;
import retrystorm.teaching.lesson.Comments.Line;

/**
 * A lesson's or a challenge's Markdown file, split into its parts. Comments are removed here, so nothing that reads a
 * section can show them. Each part is padded with blank lines, so that an error in it has the line number of the file.
 */
public record Sections(String frontMatter, List<Section> sections) {
    private static final int MAX_SECTIONS = 200;
    private static final Pattern STEP_FENCE = Pattern.compile("(?im)^[ \\t]*(`{3,}|~{3,})[ \\t]*step[ \\t]*$");

    /**
     * A second-level heading and what follows it.
     *
     * @param settings the YAML of its {@code step} block
     * @param text starts on the line after the heading, with blank lines in place of the settings and notes
     * @param notes the quoted lines, laid out likewise
     */
    public record Section(String title, int line, String settings, String text, String notes) {}

    /** Warns of each section that has a note, for a file whose notes nobody would see. */
    public List<String> unshownNotes(String file) {
        return sections.stream()
                .filter(section -> !section.notes().isBlank())
                .map(section -> file + ", line "
                        + (section.line() + 1 + StringUtils.indexOfAnyBut(section.notes(), "\n"))
                        + ": A quoted line is a speaker's note, which only a lesson can show. Remove the >.")
                .toList();
    }

    /** The settings at the top of the file. */
    public Field settings(FileErrors mistakes) {
        if (frontMatter.isBlank()) {
            throw mistakes.fatal(
                    1,
                    "The file starts with its settings between two lines of ---. docs/writing-lessons.md has an example.");
        }
        return FormatVersion.root(frontMatter, mistakes, "It needs a title and runs.");
    }

    public static Sections of(String markdown, FileErrors mistakes) {
        List<Line> all = Comments.strip(
                String.join("\n", Spelling.plainSpaces(markdown).lines().toList()), mistakes);
        int start = 0;
        while (start < all.size() && all.get(start).text().isBlank()) {
            start++;
        }
        StringBuilder frontMatter = new StringBuilder();
        if (start < all.size() && all.get(start).text().strip().equals("---")) {
            start = 1 + copyYaml(all, start, "---", frontMatter, mistakes);
        }
        List<Line> lines = all.subList(start, all.size());
        LineRole[] roles = LineRole.of(lines, mistakes);
        List<Integer> headings = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).text();
            if (roles[i] == LineRole.HEADING) {
                headings.add(i);
            } else if (headings.isEmpty() && !line.isBlank() && !line.startsWith("# ")) {
                throw mistakes.fatal(
                        lines.get(i).index() + 1,
                        "This text belongs to no step. Put a heading such as \"## First step\" above it.");
            }
        }
        if (headings.size() > MAX_SECTIONS) {
            throw mistakes.fatal(
                    lines.get(headings.get(MAX_SECTIONS)).index() + 1, "The limit is " + MAX_SECTIONS + " steps.");
        }
        headings.add(lines.size());
        return new Sections(
                frontMatter.toString(),
                IntStream.range(0, headings.size() - 1)
                        .mapToObj(i -> section(lines.subList(0, headings.get(i + 1)), headings.get(i), roles, mistakes))
                        .toList());
    }

    /** @param lines they end where the section does */
    private static Section section(List<Line> lines, int heading, LineRole[] roles, FileErrors mistakes) {
        int first = lines.get(heading).index() + 1;
        StringBuilder settings = new StringBuilder();
        List<String> text = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (int i = heading + 1; i < lines.size(); i++) {
            String line = lines.get(i).text();
            boolean inCode = roles[i] == LineRole.CODE;
            Matcher fence = STEP_FENCE.matcher(line);
            if (fence.matches() && !inCode) {
                i = copyYaml(lines, i, fence.group(1), settings, mistakes);
                line = "";
            }
            text.add(roles[i] == LineRole.NOTE || roles[i] == LineRole.UNUSED ? "" : line);
            notes.add(roles[i] == LineRole.NOTE ? line.stripLeading().replaceFirst("^> ?", "") : "");
            // The lines that were left out are made up for where blank lines change nothing.
            while (line.isBlank()
                    && !inCode
                    && first + text.size() <= lines.get(i).index()) {
                text.add("");
                notes.add("");
            }
        }
        return new Section(
                lines.get(heading).text().strip().substring(2).strip(),
                first,
                settings.toString(),
                String.join("\n", text) + "\n",
                String.join("\n", notes) + "\n");
    }

    /** Copies the lines between an opening and a closing line, each to its own line number. Returns where it closes. */
    private static int copyYaml(
            List<Line> lines, int opening, String closing, StringBuilder yaml, FileErrors mistakes) {
        int written = StringUtils.countMatches(yaml, '\n');
        for (int i = opening + 1; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (line.text().strip().equals(closing)) {
                return i;
            }
            yaml.append("\n".repeat(line.index() - written)).append(line.text()).append('\n');
            written = line.index() + 1;
        }
        throw mistakes.fatal(
                lines.get(opening).index() + 1, "The settings that start here need a closing line of " + closing + ".");
    }
}
