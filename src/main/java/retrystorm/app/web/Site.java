package retrystorm.app.web;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Location;
import org.teavm.jso.browser.Performance;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.html.HTMLDocument;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.FocusKeeper;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.app.web.postmortem.GlossaryDialog;
import retrystorm.app.web.screens.ChallengeView;
import retrystorm.app.web.screens.CoursePages;
import retrystorm.app.web.screens.DrillView;
import retrystorm.app.web.screens.LessonView;
import retrystorm.app.web.screens.PostMortemPages;
import retrystorm.app.web.screens.ScenarioView;
import retrystorm.app.web.screens.View;
import retrystorm.engine.Time;
import retrystorm.param.BadInputException;
import retrystorm.teaching.edition.PageContent;

/** The whole page: its top bar, the view that its address names, and the animation loop. */
final class Site {
    /** How much of a frame goes to simulating, in milliseconds, counted from the frame's start. */
    private static final double WORK_MILLIS_PER_FRAME = 11;
    /** Browsers limit how often an address may change. */
    private static final double ADDRESS_INTERVAL_MILLIS = 400;

    private final PageContent content;
    private final PageContext context = new PageContext(this::wake, () -> follow(fragment(false)));
    private final Keyboard keyboard = new Keyboard(context, this::shown);
    private final FocusKeeper focus = new FocusKeeper();
    private final GlossaryProse terms;
    private final @Nullable CoursePages course;
    private final @Nullable PostMortemPages postMortems;
    private final Tag holder = Tag.of("div.holder");
    private final Tag unsaved =
            Tag.of("p.unkept").id("unkept").set("role", "alert").show(false);
    private @Nullable View view;
    private PageAddress subject = PageAddress.EMPTY;
    private String address = "";
    private boolean frameRequested;
    private boolean drawn;
    private boolean addressDue;

    Site(PageContent content, Tag root) {
        this.content = content;
        boolean animated = content instanceof PageContent.Course || content instanceof PageContent.PostMortem;
        terms = new GlossaryProse(
                content.builtIn(), context, () -> GlossaryDialog.open(content.builtIn(), animated, context));
        course = content instanceof PageContent.Course whole ? new CoursePages(whole.library(), terms, context) : null;
        postMortems = content instanceof PageContent.PostMortem own
                ? new PostMortemPages(own.library(), terms, context, null)
                : null;
        Tag theme =
                context.button("◐", "quiet", context.preferences()::flipTheme).id("theme");
        theme.label("Light or dark").set("title", "Light or dark");
        Tag skip = Tag.button(
                "Skip to the content",
                "primary.skip",
                () -> FocusKeeper.moveTo(shown().root().element()));
        Tag bar = Tag.of(
                        "header.top",
                        skip.id("skip"),
                        Tag.of("h1", content.title()).in(context.language()))
                .add(course == null ? List.of() : course.navigation())
                .add(postMortems == null ? List.of() : List.of(Tag.of("nav").add(postMortems.tabs())))
                .add(Tag.of(
                        "div.tools",
                        context.button("Copy link", "quiet", this::share).id("share"),
                        context.button("Keys", "quiet", keyboard::showList).id("keys"),
                        theme));
        root.replaceChildren(List.of(bar, unsaved, holder)).add(context.overlays());
    }

    void start() {
        Window window = Window.current();
        window.addEventListener("hashchange", event -> follow(Location.current().getHash()));
        // A page that the browser had frozen has missed its storage events.
        for (String type : List.of("storage", "focus")) {
            window.addEventListener(type, event -> context.guard(shown()::storeChanged));
        }
        window.addEventListener("beforeunload", event -> {
            shown().saveBeforeLeaving();
            context.store().saveOverflow();
            if (requireNonNull(view).keepsWork() && context.store().holdsUnsavedWork()) {
                // This makes the browser ask before it leaves the page.
                event.preventDefault();
            }
        });
        window.addEventListener("keydown", event -> keyboard.press((KeyboardEvent) event));
        window.addEventListener(
                "error", event -> context.complain("Something went wrong in this page. Reload it to carry on."));
        follow(Location.current().getHash());
    }

    /** Opens the view for an address. If its settings are invalid, it says so and opens the view without them. */
    private void follow(String fragment) {
        if (view != null) {
            view.close();
        }
        context.dismiss();
        context.closeDialog();
        subject = PageAddress.EMPTY;
        View opened;
        try {
            address = Location.current().getHash();
            PageAddress link = PageAddress.parse(fragment);
            subject = course == null && postMortems == null ? PageAddress.EMPTY : CoursePages.subject(link);
            opened = open(link);
        } catch (BadInputException bad) {
            opened = openPlain();
            context.complain(bad.getMessage() + " The page has opened without the address's settings.");
        }
        boolean first = view == null;
        view = opened;
        holder.replaceChildren(List.of(opened.root().label(opened.title())));
        if (!first && FocusKeeper.isAdrift()) {
            FocusKeeper.moveThrough(holder, opened.root());
        } else if (!context.isDialogOpen()) {
            context.announce(opened.title());
        }
        HTMLDocument.current().setTitle(opened.title());
        Window.current().scrollTo(0, 0);
        wake();
    }

    private View shown() {
        return requireNonNull(view);
    }

    private View openPlain() {
        try {
            return open(subject);
        } catch (BadInputException noSuchThing) {
            subject = PageAddress.EMPTY;
            return open(subject);
        }
    }

    private View open(PageAddress link) {
        if (content instanceof PageContent.OfScenario one) {
            return new ScenarioView(one.scenario(), link, context);
        }
        if (content instanceof PageContent.OfLecture one) {
            return new LessonView(one.lecture(), link, terms, context, null);
        }
        if (postMortems != null) {
            return postMortems.open(link);
        }
        if (content instanceof PageContent.OfDrill one) {
            return new DrillView(one.drill(), link, context);
        }
        return content instanceof PageContent.OfChallenge one
                ? new ChallengeView(one.challenge(), link, terms, context)
                : requireNonNull(course).open(link);
    }

    private void wake() {
        if (!frameRequested) {
            frameRequested = true;
            Window.requestAnimationFrame(this::frame);
        }
    }

    private void frame(double milliseconds) {
        frameRequested = false;
        double began = Performance.now();
        View shown = shown();
        long wallClock = (long) (milliseconds * Time.MILLISECOND);
        boolean more = shown.tick(wallClock);
        more |= context.tickDialog(wallClock);
        boolean worked = context.background().work();
        boolean left = worked;
        while (left && Performance.now() - began < WORK_MILLIS_PER_FRAME) {
            left = context.background().work();
        }
        focus.rescue(shown.root());
        unsaved.showText(shown.keepsWork() ? context.store().warning() : "");
        if (!drawn) {
            drawn = true;
            Window.setTimeout(() -> Browser.mark("first-frame"), 0);
        }
        if (!addressDue) {
            addressDue = true;
            Window.setTimeout(this::writeAddress, ADDRESS_INTERVAL_MILLIS);
        }
        if (more || worked) {
            wake();
        }
    }

    private void writeAddress() {
        addressDue = false;
        String fragment = fragment(false);
        // Do not overwrite an address that is yet to be followed, or whose settings a dialog is still offering.
        if (address.equals(Location.current().getHash()) && !context.isDialogOpen() && !fragment.equals(address)) {
            Browser.replaceAddress(fragment);
            address = Location.current().getHash();
        }
    }

    private String fragment(boolean exact) {
        PageAddress own = shown().link(exact);
        // A view may move on from what the address opened, as a drill does to another round.
        String[] restated = own.parts().stream().map(PageAddress.Part::key).toArray(String[]::new);
        String printed = subject.without(restated).then(own).print();
        return printed.isEmpty() ? "" : "#" + printed;
    }

    private void share() {
        String link = StringUtils.substringBefore(Location.current().getFullURL(), '#') + fragment(true);
        Browser.copy(link);
        Tag field = Tag.of("textarea").id("link").label("The link").set("rows", "3");
        String help = link.startsWith("http")
                ? "It opens this page with your settings. It holds no name and no written answer."
                : "This page is a file on this device. Whoever has the same file can add the part from # to its address.";
        context.inform("A link to what you see", field.flag("readonly", true).value(link), Tag.of("p.help", help));
        Browser.select(field.element());
    }
}
