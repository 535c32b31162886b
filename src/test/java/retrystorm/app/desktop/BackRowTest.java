package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.desktop.canvas.Lettering;
import retrystorm.app.desktop.canvas.PaintedPane;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.Material;
import retrystorm.format.Folder;
import retrystorm.picture.draw.Box;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Step;

/** What a room sees on a projector of 1280 by 720. */
class BackRowTest extends WindowFixture {
    private static final double MIN_PIXELS = 18;

    @Test
    void aStepOfEachKindIsLegible() {
        Set<Object> kinds = new HashSet<>();
        List<String> faults = new ArrayList<>();
        for (Folder each : BuiltIn.LIBRARY.course()) {
            if (kinds.size() >= 5 && !Cases.FULL) {
                break;
            }
            Lecture lesson = Lecture.of(LessonReader.read(each));
            for (int position = 0; position < lesson.slides().size(); position++) {
                Step step = lesson.slides().get(position).step();
                // A map takes dozens of runs.
                boolean wanted = Cases.FULL || !(step.view() instanceof Step.Swept);
                if (wanted && kinds.add(List.of(step.view().getClass(), step.loop()))) {
                    faults.addAll(faultsOf(lesson, position, position + 1));
                }
            }
        }
        assertThat(kinds).hasSizeGreaterThanOrEqualTo(5);
        assertThat(faults).isEmpty();
    }

    @Test
    @Tag("full")
    void everyStepOfEveryLectureIsLegible() {
        assertThat(BuiltIn.LIBRARY.lectures().stream()
                        .flatMap(
                                lecture -> faultsOf(lecture, 0, lecture.slides().size()).stream()))
                .isEmpty();
    }

    @Test
    void nothingNamesTheOutcomeBeforeItIsAsked() {
        Lecture backoff = Material.lecture("3");
        int question = IntStream.range(0, backoff.slides().size())
                .filter(position -> backoff.slides().get(position).step().asks())
                .findFirst()
                .orElseThrow();
        for (int position : List.of(0, question)) {
            act(() -> {
                PlayerScreen player = new PlayerScreen(backoff, position, false, window);
                window.push(player);
                if (position != question) {
                    player.present();
                    stage.setFullScreen(false);
                    player.lessonSession().finishPlaying();
                }
            });
            assertThat(text(".exhibit")).doesNotContain("Waves", "at the same moment");
            assertThat(fx(() -> Looks.isShown(lookup("#banner").query()))).isFalse();
            act(window::back);
        }
    }

    @Test
    void aLostRequestStaysMarkedWhileItsUserWaits() {
        PlayerScreen player = fx(() -> new PlayerScreen(Material.lecture("1"), 1, false, window));
        act(() -> window.push(player));
        act(() -> player.lessonSession().session().playback().seek(Cases.seconds(4.9)));
        assertThat(fx(() -> Lettering.of(lookup("#stage").queryAs(PaintedPane.class))))
                .extracting(Lettering.Piece::text)
                .contains("request lost");
    }

    /** Pages backward, which shows each step as it stands when it has played. */
    private List<String> faultsOf(Lecture lecture, int from, int to) {
        PlayerScreen player = fx(() -> new PlayerScreen(lecture, to - 1, false, window));
        act(() -> {
            window.push(player);
            player.present();
            // The test's screen is larger than the projector.
            stage.setFullScreen(false);
            player.lessonSession().finishPlaying();
        });
        resize(1280, 720);
        List<String> faults = new ArrayList<>();
        for (int position = to - 1; position >= from; position--) {
            String where = lecture.title() + ", step " + (position + 1) + ": ";
            settle();
            fx(this::faults).forEach(fault -> faults.add(where + fault));
            if (position > from) {
                act(() -> window.scene()
                        .getRoot()
                        .fireEvent(new KeyEvent(
                                KeyEvent.KEY_PRESSED, "", "", KeyCode.PAGE_UP, false, false, false, false)));
            }
        }
        act(window::back);
        return faults;
    }

    private List<String> faults() {
        List<String> faults = new ArrayList<>(Looks.clipped(window.scene().getRoot()));
        Node exhibit = lookup(".exhibit").query();
        if (exhibit.localToScene(exhibit.getLayoutBounds()).getMaxY() > 720) {
            faults.add("the picture runs off the screen");
        }
        Looks.shown(exhibit).forEach(node -> {
            if (node instanceof PaintedPane pane) {
                faults.addAll(faultsOf(pane));
            } else if (node instanceof Text text
                    && !text.getText().isBlank()
                    && text.getFont().getSize() < MIN_PIXELS) {
                faults.add(text.getText() + " is small");
            }
        });
        return faults;
    }

    private static List<String> faultsOf(PaintedPane pane) {
        List<Lettering.Piece> pieces = Lettering.of(pane);
        List<String> faults = new ArrayList<>(pieces.isEmpty() ? List.of("a picture has no labels") : List.of());
        Box room = new Box(0, 0, pane.getWidth(), pane.getHeight()).inset(-1, -1);
        for (int i = 0; i < pieces.size(); i++) {
            Lettering.Piece piece = pieces.get(i);
            Box place = piece.place();
            if (piece.size() < MIN_PIXELS - 1e-6) {
                faults.add(piece.text() + " is small");
            }
            if (piece.text().endsWith("…")) {
                faults.add(piece.text() + " is cut short");
            }
            if (!room.contains(place.x(), place.y()) || !room.contains(place.right(), place.bottom())) {
                faults.add(piece.text() + " sticks out");
            }
            pieces.subList(0, i).stream()
                    .filter(other -> other.place().overlaps(place))
                    .forEach(other -> faults.add(piece.text() + " lies over " + other.text()));
        }
        return faults;
    }
}
