package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import retrystorm.app.study.HandInForm;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.teaching.lesson.Lesson;

/** Shows a {@link HandInForm}, and downloads its file. */
final class HandInDialog {
    private HandInDialog() {}

    static void open(List<Lesson> lessons, PageContext context) {
        open(HandInForm.of(lessons, context.store()), new SavedFields(), context);
    }

    static void open(HandInForm form, SavedFields fields, PageContext context) {
        Tag student = Tag.of("input").set("type", "text").set("autocomplete", "name");
        List<Tag> body = new ArrayList<>(List.of(
                fields.follow("summary", form.summary()),
                labelled(form.student().label(), fields.bind("student", form.student(), student))));
        form.answers().forEach((key, answer) -> {
            Tag area = fields.bind("answer-" + key, answer, Tag.of("textarea").set("rows", "4"));
            body.add(labelled(answer.label(), area).in(context.language()));
        });
        body.add(Tag.of("p.help", form.contents()));
        fields.refresh();
        context.ask(
                form.title(),
                body,
                context.choice("Later", "plain", () -> {}),
                context.button("Download the hand-in", "primary", () -> download(form.file(), context))
                        .id("download"));
    }

    /** A frame may forbid downloads without telling the page, so the text is offered too. */
    private static void download(HandInForm.File handIn, PageContext context) {
        String file = handIn.name().replaceAll("[/\\\\:*?\"<>|]", " ").strip() + ".yaml";
        Browser.download(file, handIn.text());
        String advice =
                "Look among your downloads. The page sends nothing: upload the file where your instructor asked.";
        Tag copy = Tag.of("textarea").set("rows", "6").flag("readonly", true).value(handIn.text());
        Tag field = labelled("Some course sites block downloads. Copy this text into a file of that name.", copy);
        Tag details = Tag.of("details", Tag.of("summary", "Nothing was downloaded?"), field);
        context.inform("Now hand this file in", Tag.of("strong", file), Tag.of("p", advice), details);
    }

    static Tag labelled(String label, Tag field) {
        return Tag.of("label.field", Tag.of("span", label), field);
    }
}
