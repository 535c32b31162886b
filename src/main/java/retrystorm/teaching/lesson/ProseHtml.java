package retrystorm.teaching.lesson;

import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** An author's text as HTML that needs no other file. */
public final class ProseHtml {
    public static final ProseHtml PRINTED = new ProseHtml(false);
    /** A glossary term is a button, with its key in {@code data-term}. So is a picture, with {@code data-picture}. */
    public static final ProseHtml LIVE = new ProseHtml(true);

    private final boolean live;

    private ProseHtml(boolean live) {
        this.live = live;
    }

    public static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }

    public String of(Prose prose) {
        return Words.join("", prose.blocks(), block -> block(block) + "\n");
    }

    private String block(Prose.Block block) {
        if (block instanceof Prose.Paragraph paragraph) {
            return tag("p", "", spans(paragraph.spans()));
        }
        if (block instanceof Prose.Formula formula) {
            return tag("p", "formula", spans(formula.spans()));
        }
        if (block instanceof Prose.Code code) {
            return tag("pre", "", tag("code", "", escape(code.text())));
        }
        if (block instanceof Prose.Items list) {
            return tag(
                    "ul",
                    "items",
                    Words.join(
                            "",
                            list.items(),
                            item -> tag(
                                    "li",
                                    "",
                                    tag("span", "", escape(item.marker())) + tag("div", "", of(item.body())))));
        }
        if (block instanceof Prose.Table table) {
            StringBuilder rows = new StringBuilder();
            table.rows().forEach(row -> rows.append(row(row, rows.length() == 0 ? "th" : "td")));
            return tag("table", "written", rows.toString());
        }
        if (block instanceof Prose.Illustration shown) {
            String picture = "<img alt=\"" + escape(shown.description()) + "\" src=\""
                    + shown.picture().uri() + "\">";
            return tag("figure", "", live ? "<button type=\"button\" data-picture>" + picture + "</button>" : picture);
        }
        return "<hr>";
    }

    private String row(List<Prose.Cell> cells, String kind) {
        return tag(
                "tr",
                "",
                Words.join(
                        "",
                        cells,
                        cell -> tag(kind, Spelling.fold(cell.alignment().name()) + "-aligned", spans(cell.spans()))));
    }

    private String spans(List<Prose.Span> spans) {
        String html = Words.join("", spans, this::span);
        // A browser may break a line after any button, so a term's punctuation is moved inside its wrapper.
        for (String mark : List.of(".", ",", ":", ";", "?", ")")) {
            html = html.replace("</button></span>" + mark, "</button>" + mark + "</span>");
        }
        return html;
    }

    private String span(Prose.Span span) {
        String text = escape(span.text()).replace("\n", "<br>");
        return switch (span.style()) {
            case PLAIN -> span.term().isEmpty() ? text : term(span.term(), text);
            case STRONG -> tag("strong", "", text);
            case CODE -> tag("code", "", text);
            case SUBSCRIPT -> tag("sub", "", text);
            case SUPERSCRIPT -> tag("sup", "", text);
            case FLAW -> tag("span", "bad", text);
        };
    }

    private String term(String key, String html) {
        return live
                ? tag(
                        "span",
                        "unbroken",
                        "<button type=\"button\" data-term=\"" + escape(key) + "\">" + html + "</button>")
                : tag("strong", "", html);
    }

    private static String tag(String name, String style, String html) {
        return "<" + name + (style.isEmpty() ? "" : " class=\"" + style + "\"") + ">" + html + "</" + name + ">";
    }
}
