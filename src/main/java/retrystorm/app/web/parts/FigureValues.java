package retrystorm.app.web.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import retrystorm.app.web.dom.Tag;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.ValueTable;

/**
 * A figure in words: the accessible name of its picture, and a folded table of its values. The table is built when it is
 * unfolded, and then changes only on request, so that a screen reader keeps its place.
 */
public final class FigureValues {
    private static final int ROWS_AT_ONCE = 36;
    private static final int RENAME_MILLIS = 1000;

    private final Tag picture;
    private final Tag summary = Tag.of("summary", "Values");
    private final Tag sentence = Tag.of("p.shape");
    private final Tag table = Tag.of("div.scrolls").set("tabindex", "0").set("role", "group");
    private final Tag update = Tag.button("Update", "plain", this::fill);
    private final Tag turn = Tag.button("", "plain", this::turnPage);
    private final Tag root;
    private @Nullable Figure figure;
    private @Nullable ValueTable values;
    private String name = "";
    private int firstRow;
    private boolean resting;
    private boolean renameDue;

    /** @param picture the element that shows the figure, which gets its description as a name */
    FigureValues(Tag picture) {
        this.picture = picture;
        root = Tag.of("details.values", summary, Tag.of("div.stack", sentence, Tag.of("div.row", turn, update), table))
                .on("toggle", this::fill);
    }

    /** Goes after the picture. */
    public Tag root() {
        return root;
    }

    /** Tells this figure from others with the same title, as in a comparison. Call it before {@link #show}. */
    public FigureValues named(String newName) {
        name = newName;
        return this;
    }

    void show(Figure shown) {
        boolean another = figure == null || !figure.title().equals(shown.title());
        figure = shown;
        if (another) {
            fill();
        } else {
            update.show(true);
        }
        renameDue = true;
        if (another || !resting) {
            rename();
        }
    }

    /** A live chart changes several times a second, which is too often to describe it. */
    private void rename() {
        if (renameDue && figure != null) {
            renameDue = false;
            picture.label(title(figure) + ". " + figure.description());
            summary.label("Values of " + title(figure));
            if (!resting) {
                resting = true;
                Window.setTimeout(this::endRest, RENAME_MILLIS);
            }
        }
    }

    private void endRest() {
        resting = false;
        rename();
    }

    private String title(Figure shown) {
        return name.isEmpty() ? shown.title() : name + ": " + shown.title();
    }

    private void fill() {
        firstRow = 0;
        if (figure != null && root.element().hasAttribute("open")) {
            values = figure.values();
            sentence.text(figure.description());
            table.label("Table of " + title(figure));
            showRows(values);
        } else {
            values = null;
            update.show(false);
            table.replaceChildren(List.of());
        }
    }

    private void turnPage() {
        if (values != null) {
            firstRow = firstRow + ROWS_AT_ONCE < values.rows().size() ? firstRow + ROWS_AT_ONCE : 0;
            showRows(values);
        }
    }

    private void showRows(ValueTable all) {
        int count = all.rows().size();
        int end = Math.min(count, firstRow + ROWS_AT_ONCE);
        boolean paged = count > ROWS_AT_ONCE;
        turn.text(end < count ? "Next rows" : "First rows").show(paged);
        String note = all.note() + (paged ? " Rows " + (firstRow + 1) + " to " + end + " of " + count + "." : "");
        Tag body = Tag.of("tbody");
        for (List<String> row : all.rows().subList(firstRow, end)) {
            Tag cells = Tag.of("tr", Tag.of("th", row.get(0)).set("scope", "row"));
            row.subList(1, row.size()).forEach(cell -> cells.add(Tag.of("td", cell)));
            body.add(cells);
        }
        Tag headings = Tag.of("tr");
        all.headings().forEach(heading -> headings.add(Tag.of("th", heading).set("scope", "col")));
        Tag caption = Tag.of("caption.help").showText(note.trim());
        table.replaceChildren(List.of(Tag.of("table", caption, Tag.of("thead", headings), body)))
                .show(count > 0);
    }
}
