package retrystorm.teaching.lesson;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what an author wrote in Markdown for no reader: HTML comments, and links to nowhere such as {@code [//]: # (why)}. */
final class Comments {
    /** An HTML comment takes its line with it if it has one to itself, so as not to split a paragraph. */
    private static final Pattern COMMENT =
            Pattern.compile("(?m)(^ {0,3})?(<!--[\\s\\S]*?-->)( *\\n)?|^ {0,3}(\\[[^\\]\\n]+\\]): *(?:#|<>)(?: .*)?$");

    private Comments() {}

    static String strip(String markdown) {
        if (!markdown.contains("<!--") && !markdown.contains("]:")) {
            return markdown;
        }
        ProseReader read = new ProseReader(markdown, null);
        StringBuilder kept = new StringBuilder();
        Matcher found = COMMENT.matcher(markdown);
        int done = 0;
        int from = 0;
        while (found.find(from)) {
            boolean html = found.group(2) != null;
            int start = found.start(html ? 2 : 4);
            // Only one that starts its line can go on past the end of a paragraph.
            boolean stray = html && found.group(2).contains("\n\n") && !startsItsLine(markdown, start);
            if (stray || read.isLiteral(start) || (start > 0 && markdown.charAt(start - 1) == '\\')) {
                from = start + 1;
                continue;
            }
            boolean wholeLines = !html || (found.group(1) != null && found.group(3) != null);
            kept.append(markdown, done, wholeLines ? found.start() : start);
            done = wholeLines ? found.end() : found.end(2);
            from = done;
        }
        return kept.append(markdown, done, markdown.length()).toString();
    }

    private static boolean startsItsLine(String markdown, int index) {
        return markdown.substring(markdown.lastIndexOf('\n', index) + 1, index).isBlank();
    }
}
