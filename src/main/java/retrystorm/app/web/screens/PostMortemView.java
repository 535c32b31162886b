package retrystorm.app.web.screens;

import java.util.List;
import retrystorm.app.postmortem.Room;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.postmortem.RoomPanel;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.postmortem.incident.Subject;

/** The post-mortem room as a screen of the page. Its address has the step, and never anything that was typed. */
final class PostMortemView extends View {
    private static final String STEP = "step";

    private final RoomPanel panel;

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    PostMortemView(Subject subject, Folder builtIn, PageAddress link, PageContext context) {
        super(
                "post-mortem",
                subject.isIncident()
                        ? Room.TITLE
                        : Room.FIXES + " " + subject.told().title());
        panel = new RoomPanel(subject, builtIn, context);
        root().add(panel.root());
        try {
            link.parts().forEach(part -> part.read(unused -> Spelling.among(part.key(), List.of(STEP))));
            link.read(STEP, Quantity.count(1, panel.room().stepCount())::parse)
                    .ifPresent(step -> panel.room().goTo(step.intValue() - 1));
        } catch (BadInputException bad) {
            close();
            throw bad;
        }
    }

    @Override
    public boolean tick(long wallClock) {
        return panel.tick(wallClock);
    }

    @Override
    public PageAddress link(boolean exact) {
        int step = panel.room().step();
        return PageAddress.EMPTY.withIf(step > 0, STEP, String.valueOf(step + 1));
    }

    @Override
    public void storeChanged() {
        panel.room().synchronize();
    }

    @Override
    public void saveBeforeLeaving() {
        panel.room().synchronize();
    }

    @Override
    public boolean keepsWork() {
        return panel.room().isIncident();
    }

    @Override
    public void close() {
        panel.room().close();
    }
}
