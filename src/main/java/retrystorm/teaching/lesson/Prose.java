package retrystorm.teaching.lesson;

import java.util.List;
import java.util.stream.Stream;
import retrystorm.format.Picture;
import retrystorm.param.Words;

/** An author's parsed text, for the window, the page and handouts. It has no HTML and no external links. */
public record Prose(List<Block> blocks) {
    public sealed interface Block {}

    public record Paragraph(List<Span> spans) implements Block {}

    /** A formula on a line of its own. */
    public record Formula(List<Span> spans) implements Block {}

    public record Code(String text) implements Block {}

    /** @param marker its bullet or number */
    public record Item(String marker, Prose body) {}

    public record Items(List<Item> items) implements Block {}

    public enum Alignment {
        LEFT,
        CENTER,
        RIGHT
    }

    public record Cell(List<Span> spans, Alignment alignment) {}

    /** @param rows the first is the heading, and all are as long */
    public record Table(List<List<Cell>> rows) implements Block {}

    /** @param description its alternative text */
    public record Illustration(Picture picture, String description) implements Block {}

    public record Rule() implements Block {}

    public enum Style {
        PLAIN,
        STRONG,
        CODE,
        SUBSCRIPT,
        SUPERSCRIPT,
        /** A message in place of something that cannot be shown. */
        FLAW
    }

    /** @param term the glossary entry that it opens, or empty */
    public record Span(String text, Style style, String term) {}

    /** Plain text, which is not parsed as Markdown. */
    public static Prose verbatim(String text) {
        return new Prose(text.isBlank() ? List.of() : List.of(new Paragraph(List.of(new Span(text, Style.PLAIN, "")))));
    }

    public Prose then(Prose next) {
        return new Prose(Stream.concat(blocks.stream(), next.blocks.stream()).toList());
    }

    /** For a place that has only one style, such as a button. */
    public String plain() {
        return Words.join("\n\n", blocks, Prose::plain);
    }

    public Stream<String> terms() {
        return blocks.stream().flatMap(Prose::spans).map(Span::term).filter(term -> !term.isEmpty());
    }

    static String plain(List<Span> spans) {
        StringBuilder plain = new StringBuilder();
        for (Span span : spans) {
            String mark = span.style() == Style.SUBSCRIPT ? "_" : span.style() == Style.SUPERSCRIPT ? "^" : "";
            plain.append(mark)
                    .append(mark.isEmpty() || span.text().length() == 1 ? span.text() : "(" + span.text() + ")");
        }
        return plain.toString();
    }

    private static String plain(Block block) {
        if (block instanceof Items list) {
            return Words.join(
                    "\n",
                    list.items(),
                    item -> item.marker() + " " + item.body().plain());
        }
        if (block instanceof Table table) {
            return Words.join("\n", table.rows(), row -> Words.join(" | ", row, cell -> plain(cell.spans())));
        }
        if (block instanceof Illustration illustration) {
            return illustration.description();
        }
        return block instanceof Code code ? code.text() : plain(spans(block).toList());
    }

    private static Stream<Span> spans(Block block) {
        if (block instanceof Items list) {
            return list.items().stream()
                    .flatMap(item -> item.body().blocks().stream())
                    .flatMap(Prose::spans);
        }
        if (block instanceof Table table) {
            return table.rows().stream().flatMap(List::stream).flatMap(cell -> cell.spans().stream());
        }
        if (block instanceof Formula formula) {
            return formula.spans().stream();
        }
        return block instanceof Paragraph paragraph ? paragraph.spans().stream() : Stream.empty();
    }
}
