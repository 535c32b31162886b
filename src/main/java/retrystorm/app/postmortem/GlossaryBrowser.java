package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.app.postmortem.Element.Button;
import retrystorm.app.postmortem.Element.Field;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Size;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.experiment.jobs.Background;
import retrystorm.format.Folder;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.Glossary;

/** The glossary as a list that can be searched. An entry opens in the list's place, with its animation. */
public final class GlossaryBrowser extends ElementSource {
    public static final String TITLE = "Glossary";
    public static final String INVITATION = "Browse the glossary";
    public static final String COUNT = "glossary-count";

    private static final String SEARCH = "glossary-search";
    private static final String BACK = "glossary-back";
    private static final String TERM = "glossary-term-";

    private final Glossary glossary;
    private final @Nullable Folder runs;
    private final Background background;
    private String query = "";
    private Glossary.@Nullable Entry opened;
    private @Nullable Clip clip;

    /** @param runs holds the runs that entries animate; it is null on a page that was published without them */
    public GlossaryBrowser(Glossary glossary, @Nullable Folder runs, Background background, Runnable wake) {
        super(wake);
        this.glossary = glossary;
        this.runs = runs;
        this.background = background;
        focus(SEARCH);
    }

    /** What Enter does in the search field. */
    public void openBestMatch() {
        act(() -> glossary.search(query).stream().findFirst().ifPresent(this::explain));
    }

    @Override
    public void close() {
        if (clip != null) {
            clip.close();
            clip = null;
        }
    }

    @Override
    boolean tick(long wallClock, boolean reducedMotion) {
        return clip != null && clip.tick(wallClock, reducedMotion);
    }

    @Override
    Optional<List<Element>> takeChange() {
        if (clip != null) {
            return clip.takeChange();
        }
        boolean due = changed;
        changed = false;
        return due ? Optional.of(opened == null ? list() : List.of(entry(opened))) : Optional.empty();
    }

    @Override
    void explain(Glossary.Entry term) {
        close();
        opened = term;
        focus(BACK);
        if (runs != null && term.animation().isPresent()) {
            clip = Clip.of(entry(term), term.animation().get(), runs, background, wake);
        }
    }

    private List<Element> list() {
        List<Glossary.Entry> found = glossary.search(query);
        String count = found.isEmpty() ? "No term matches. Try a shorter word." : Words.count(found.size(), "term");
        return List.of(
                new Field(SEARCH, "Search the glossary", Size.LINE, "Search", query, false, typed -> query = typed),
                text(COUNT, Style.HELP, count),
                each(
                        Layout.SCROLL,
                        found,
                        (i, term) -> new Button(
                                TERM + i,
                                Look.OPTION,
                                StringUtils.capitalize(term.term()),
                                term.plainSentence(),
                                false,
                                () -> explain(term))));
    }

    /** An entry's meaning has its first sentence in bold. */
    private Element entry(Glossary.Entry term) {
        Runnable back = () -> {
            close();
            opened = null;
            focus(query.isEmpty() ? TERM + glossary.search(query).indexOf(term) : SEARCH);
        };
        return stack(
                row(
                        text("glossary-entry", Style.HEADING, StringUtils.capitalize(term.term())),
                        button(BACK, Look.PLAIN, "List all terms", back)),
                text(Style.STRONG, term.plainSentence()),
                text(
                        Style.SENTENCE,
                        term.meaning().substring(term.plainSentence().length()).strip()));
    }
}
