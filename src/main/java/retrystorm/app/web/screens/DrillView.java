package retrystorm.app.web.screens;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.study.DebriefSession;
import retrystorm.app.study.DrillRecord;
import retrystorm.app.study.DrillSession;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.parts.RunPanel;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.teaching.drill.Drill;

/** An on-call drill: one round at a time, and then its debrief. */
public final class DrillView extends View {
    /** The address's key for the round's number. Without a number, it opens the first round that is not finished. */
    static final String ROUND = "drill";

    private static final String SHOW = "show";
    private static final String DEBRIEF = "debrief";

    private final PageContext context;
    private final DrillRoundPanel round;
    private final DrillSession session;
    private @Nullable DebriefPanel debrief;

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    public DrillView(Drill drill, PageAddress link, PageContext context) {
        super("drill", drill.title());

        this.context = context;
        for (PageAddress.Part part : link.parts()) {
            part.read(unused -> Spelling.among(part.key(), List.of(ROUND, SHOW)));
        }
        int next = new DrillRecord(drill, context.store()).nextRound();
        int number = link.read(
                        ROUND,
                        text -> text.isEmpty() ? next : Drill.ROUND.parse(text).intValue())
                .orElse(next);
        boolean toDebrief =
                link.read(SHOW, text -> Spelling.among(text, List.of(DEBRIEF))).isPresent();
        session = new DrillSession(drill.round(number), context.store(), context.background());
        round = new DrillRoundPanel(session, () -> showDebrief().focus(), context);
        root().add(round.root());
        // Someone else's link to a debrief opens the round, so that it does not give the cause away.
        if (toDebrief && session.isAnswered()) {
            showDebrief();
        }
    }

    @Override
    public boolean tick(long wallClock) {
        return debrief == null ? round.tick(wallClock) : debrief.tick(wallClock);
    }

    @Override
    public PageAddress link(boolean exact) {
        return PageAddress.EMPTY
                .with(ROUND, String.valueOf(session.round().number()))
                .withIf(debrief != null, SHOW, DEBRIEF);
    }

    @Override
    public List<Shortcut> keys() {
        return debrief == null ? List.of(new Shortcut("K", "Pause or resume the clock")) : RunPanel.KEYS;
    }

    @Override
    public boolean press(String key) {
        return debrief == null ? round.press(key) : debrief.press(key);
    }

    @Override
    public void storeChanged() {
        session.storeChanged();
        if (!session.isAnswered()) {
            showRound();
        }
    }

    @Override
    public void close() {
        session.close();
        if (debrief != null) {
            debrief.close();
        }
    }

    private DebriefPanel showDebrief() {
        debrief = new DebriefPanel(new DebriefSession(session, context.background()), this::showRound, context);
        root().replaceChildren(List.of(debrief.root()));
        return debrief;
    }

    private void showRound() {
        if (debrief != null) {
            debrief.close();
            debrief = null;
            root().replaceChildren(List.of(round.root()));
            round.showRound();
            round.focus();
        }
    }
}
