package retrystorm.app.web.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.Announcements;
import retrystorm.app.showing.Commentary;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.picture.story.Sentence;

/** The sentence above the stage and, at the end of a run, the scorecard. */
final class SentenceBar {
    private final Session session;
    private final PageContext context;
    private final Commentary commentary;
    private final Announcements announcements = new Announcements();
    private final Tag headline = Tag.of("strong.headline").id("headline");
    private final Tag sentence = Tag.of("span").id("sentence");
    private final Tag note = Tag.of("span.note").id("note");
    private final Tag scores = Tag.of("dl.scorecard").id("scorecard");
    private final Tag fromStart;
    private final Tag replay;
    private final Tag keepGoing;
    private final Tag root;
    private List<Commentary.ScoreText> scored = List.of();
    private @Nullable Sentence shown;
    private List<?> causes = List.of();
    private boolean over;

    SentenceBar(Session session, PageContext context) {
        this.session = session;
        this.context = context;
        commentary = new Commentary(session);
        fromStart = context.button("See it from the start", "link", session::replay);
        replay = context.button("Replay", "primary", session::replay);
        keepGoing = context.button("Keep going", "plain", session::keepGoing).id("keep-going");
        root = Tag.of(
                "section.banner.toned",
                Tag.of("p.said", headline, Tag.of("span", " "), sentence),
                Tag.of("div.after", note, scores, Tag.of("span.buttons", fromStart, replay, keepGoing)));
    }

    Tag root() {
        return root;
    }

    /** For lessons and challenges: hides the hints and buttons and, unless asked for, the whole run's verdict. */
    void guide(boolean withVerdict) {
        commentary.guide(withVerdict);
        root.flag("data-guided", true);
    }

    void refresh() {
        over = session.playback().isOver();
        Sentence now = commentary.sentence();
        shown = now;
        causes = commentary.causes();
        Commentary.Note second = commentary.note();
        root.tone(now.tone()).flag("data-over", over);
        headline.text(now.headline());
        sentence.text(now.text());
        boolean guided = commentary.isGuided();
        String remark = over ? "" : second.text();
        note.quoting(remark, context.language(), commentary.authorsWords()).show(!remark.isEmpty());
        fromStart.show(!over && second.aboutAChange());
        replay.show(!guided && over);
        keepGoing.show(!guided && over && commentary.canKeepGoing());
        scores.show(over);
        if (over) {
            score(commentary.scorecard());
        }
    }

    /** Tells a screen reader of any news in the sentence, if that is on show. Returns whether it needs another frame. */
    boolean announce(long wallClock) {
        if (shown == null || !Browser.is(root.element(), "main .banner:not([hidden], [hidden] *)")) {
            return false;
        }
        announcements.next(wallClock, shown, causes, over).ifPresent(context::announce);
        return announcements.isWaiting();
    }

    private void score(List<Commentary.ScoreText> scorecard) {
        if (!scorecard.equals(scored)) {
            scored = scorecard;
            scores.replaceChildren(scorecard.stream()
                    .map(score -> Tag.of(
                            "div",
                            Tag.of("dt", score.label()),
                            Tag.of("dd.score", score.value()).id("score-" + score.key()),
                            Tag.of("dd.was").showText(score.was())))
                    .toList());
        }
    }
}
