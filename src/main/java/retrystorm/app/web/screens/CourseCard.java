package retrystorm.app.web.screens;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.study.AwaitedJob;
import retrystorm.app.study.CoursePart;
import retrystorm.app.study.Preview;
import retrystorm.app.web.dom.DisplayPreferences;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.PaintedCanvas;
import retrystorm.app.web.dom.Tag;
import retrystorm.picture.chart.Thumbnail;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Pen;

/** A link in a list of the course, with the learner's progress and a thumbnail that is simulated in the background. */
final class CourseCard implements AutoCloseable {

    private final Tag root;
    private final Tag status = Tag.of("p.status").show(false);
    private final ThumbnailCanvas picture;
    private final AwaitedJob<Thumbnail> simulating;
    private @Nullable Preview preview;

    CourseCard(PageAddress to, String title, String summary, PageContext context) {

        picture = new ThumbnailCanvas(context.preferences());
        simulating = new AwaitedJob<>(context.background(), picture::show);
        root = CoursePages.link(to, "card", context)
                .add(picture.root().show(false), Tag.of("h3", title), Tag.of("p", summary), status);
    }

    Tag root() {
        return root;
    }

    /** @param next whether this is the one to open next */
    void show(String progress, boolean next, Preview wanted) {
        status.showText(next ? CoursePart.markedAsNext(progress) : progress)
                .flag("data-done", progress.startsWith("✓"));
        root.flag("data-next", next);
        if (!wanted.equals(preview)) {
            preview = wanted;
            picture.root().show(true);
            simulating.start(wanted::simulate);
        }
    }

    /** Draws the thumbnail if it has come. */
    void tick() {
        simulating.poll();
    }

    @Override
    public void close() {
        simulating.close();
    }

    private static final class ThumbnailCanvas extends PaintedCanvas {
        private Optional<Thumbnail> thumbnail = Optional.empty();

        ThumbnailCanvas(DisplayPreferences preferences) {
            super("thumbnail", preferences);
            // It has no axes or values, and the card's words say what it opens.
            root().set("aria-hidden", "true");
        }

        void show(Thumbnail ready) {
            thumbnail = Optional.of(ready);
            repaint();
        }

        @Override
        protected void paint() {
            Pen pen = stillPen(1);
            thumbnail.ifPresentOrElse(shown -> shown.paint(pen, area()), () -> pen.fill(area(), 4, ColorRole.WELL));
        }
    }
}
