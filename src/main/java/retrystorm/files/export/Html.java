package retrystorm.files.export;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.picture.draw.Figure;
import retrystorm.teaching.lesson.Prose;
import retrystorm.teaching.lesson.ProseHtml;

/** Builds one self-contained page, with no script. Everything given to it as text stays text. */
final class Html {
    private final StringBuilder body = new StringBuilder();

    static String escape(String text) {
        return ProseHtml.escape(text);
    }

    Html open(String tag, String classes) {
        return raw("<" + tag + (classes.isEmpty() ? "" : " class=\"" + classes + "\"") + ">");
    }

    Html close(String tag) {
        return raw("</" + tag + ">\n");
    }

    Html text(String tag, String classes, String text) {
        return text.isEmpty() && !tag.equals("td")
                ? this
                : open(tag, classes).raw(escape(text)).close(tag);
    }

    Html list(List<String> items) {
        open("ul", "");
        items.forEach(item -> text("li", "", item));
        return close("ul");
    }

    Html prose(Prose prose) {
        return raw(ProseHtml.PRINTED.of(prose));
    }

    Html figure(Figure figure, double width, double height) {
        return open("figure", "")
                .raw(FigureFiles.inlineSvg(figure, width, height))
                .close("figure");
    }

    /** A label over a bar that fills this share of the width. */
    Html bar(String label, double share) {
        return text("p", "", label)
                .raw("<div class=\"bar\" style=\"width:" + Math.round(1000 * share) / 10.0 + "%\"></div>");
    }

    /** @param styles the style sheets that it needs beside the one for all pages */
    String page(String title, String... styles) {
        return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>"
                + escape(title) + "</title>\n<style>\n" + style("print")
                + Stream.of(styles).map(Html::style).collect(Collectors.joining())
                + "</style>\n</head>\n<body>\n" + body + "</body>\n</html>\n";
    }

    /** For a page that is put together elsewhere. */
    String body() {
        return body.toString();
    }

    static String style(String name) {
        return Resources.text("/css/" + name + ".css");
    }

    private Html raw(String html) {
        body.append(html);
        return this;
    }
}
