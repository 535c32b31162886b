package retrystorm.app.desktop;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.files.disk.Draft;
import retrystorm.files.disk.DraftSlot;

/** Offers, one by one, the unsaved changes of windows that were killed. Only "Discard" deletes any of them. */
final class DraftOffer {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("d MMMM 'at' HH:mm", Locale.ENGLISH);

    private final MainWindow window;

    DraftOffer(MainWindow window) {
        this.window = window;
    }

    void open() {
        offer(DraftSlot.leftBehind(window.store()));
    }

    private void offer(List<DraftSlot.Found> waiting) {
        if (waiting.isEmpty()) {
            return;
        }
        DraftSlot.Found first = waiting.get(0);
        List<DraftSlot.Found> rest = waiting.subList(1, waiting.size());
        Dialogs dialogs = window.dialogs();
        dialogs.open(
                "Restore your unsaved changes?",
                Nodes.text(describe(first.draft())),
                dialogs.choice(
                        "Discard",
                        () -> {
                            first.slot().discard();
                            offer(rest);
                        },
                        "danger"),
                dialogs.choice("Not now", () -> {
                    first.slot().release();
                    offer(rest);
                }),
                dialogs.choice("Restore", () -> restore(first, rest), "primary"));
    }

    private void restore(DraftSlot.Found chosen, List<DraftSlot.Found> rest) {
        window.inSandbox(sandbox -> sandbox.restore(chosen));
        rest.forEach(other -> other.slot().release());
        window.tell("Your changes are back, and are not saved yet."
                + (rest.isEmpty() ? "" : " The next launch will offer those of another window."));
    }

    private static String describe(Draft draft) {
        return "You changed “" + draft.changed().name() + "” on "
                + WHEN.format(draft.at().atZone(ZoneId.systemDefault()))
                + ".\nRetry Storm stopped before that was saved."
                + "\nThe changes are kept until you restore or discard them.";
    }
}
