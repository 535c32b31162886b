package retrystorm.app.postmortem;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.param.BadInputException;
import retrystorm.postmortem.incident.ActionItem;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentTimeline;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.Report;

class RoomTest {
    @TempDir
    Path home;

    private final Map<String, String> graphs = new HashMap<>();

    @Test
    void theTimelineFollowsTheReportUntilItIsCorrected() {
        User user = new User();
        user.type("report-text", "23:50 It broke.\n00:20 It was fixed.").press("step-2");
        assertThat(user.entries()).containsExactly("day 1 23:50", "day 2 00:20");
        user.choose("began-menu", 1).choose("ended-menu", 2);
        assertThat(user.told().outage()).hasValue(1800);

        user.press("correct")
                .type("timeline", "23:45 | It broke.\r\n\nday 2 00:20|A | B")
                .press("step-1")
                .type("report-text", "10:00 Another.");
        assertThat(user.entries()).containsExactly("23:45", "day 2 00:20");
        assertThat(user.told().timeline().entries().get(1).text()).isEqualTo("A | B");
        user.press("step-2").press("redraft");
        assertThat(user.entries()).containsExactly("10:00");
    }

    @Test
    void actionItemsArePickedFromTheReportWithoutTypingThem() {
        User user = new User();
        user.type(
                "report-text",
                "It was a bad day.\r\n- 14:05 It all broke.\r\n1. Rehearse our upgrades\r\n• Add a retry budget");
        user.press("step-4").choose("line-kind-1", 8).choose("line-kind-0", 1);

        assertThat(user.told().actions())
                .extracting(ActionItem::text)
                .containsExactly("Add a retry budget", "Rehearse our upgrades");

        user.press("costs").type("action-cost-0", "$70").type("action-cost-1", "$80");
        user.choose("line-kind-1", 0).choose("line-kind-0", 2);
        assertThat(user.told().actions())
                .containsExactly(ActionItem.typed("Rehearse our upgrades", ActionItem.Kind.NOTICING, "$80"));
        assertThat(user.field("action-cost-0").value()).contains("80");
    }

    @Test
    void theBriefStepSaysWhichLinesHaveNoKind() {
        User user = new User().type("report-text", "- Rehearse our upgrades\n- Add a retry budget");
        assertThat(user.press("step-5").find("unmarked").toString()).contains("leaves out 2 lines");

        user.press("step-4").choose("line-kind-0", 1).choose("line-kind-1", 8).press("step-5");
        assertThat(user.all(user.shown).map(Element::id)).doesNotContain("unmarked");
    }

    @Test
    void theReportStepSaysWhenAnswersWouldStayForAnotherReport() {
        User user = new User().type("report-text", "14:05 It broke.\n14:20 It healed.");
        assertThat(user.all(user.shown).map(Element::id)).doesNotContain("earlier-answers");

        user.press("step-2").choose("began-menu", 1).press("step-1");
        assertThat(user.all(user.shown).map(Element::id)).contains("earlier-answers");
    }

    @Test
    void rowsWithOneTimeShareAChoiceAndAnotherDateIsPointedOut() {
        User user = new User().type("report-text", "15 May 2026\n14:05 We deploy.\n14:05 It breaks.");
        user.press("step-2").choose("began-menu", 1).press("correct");
        assertThat(user.find("began-menu").toString()).contains("14:05 We deploy. It breaks.");

        assertThat(user.type("date", "2026-05-15").told().dateMismatch()).isEmpty();
        assertThat(user.type("date", "14 May 2026").find("other-date").toString())
                .contains("given as 14 May 2026, but by the timeline it began on 15 May 2026");
    }

    @Test
    void aRefusedValueStaysAndNoPartOfItIsUsed() {
        User user = new User().press("step-4").press("costs");
        user.type("cost-per-minute", "$5.00").type("cost-per-minute", "$5.000");
        assertThat(user.field("cost-per-minute").refused())
                .as("while it is typed")
                .isFalse();
        user.press("step-5").press("step-4");
        assertThat(user.field("cost-per-minute").refused()).isTrue();
        assertThat(user.field("cost-per-minute").value()).isEqualTo("$5.000");
        assertThat(user.told().answer(Question.COST_PER_MINUTE)).isEmpty();
    }

    @Test
    void aTimeThatWasOutOfOrderIsTakenOnceItFits() {
        User user = new User().press("step-2").type("began", "16:05").type("ended", "15:05");
        assertThat(user.told().outage()).isEmpty();
        assertThat(user.type("began", "14:05").told().outage()).hasValue(3600);
    }

    @Test
    void twoWindowsKeepEachOthersWork() {
        User one = new User().press("step-5");
        User other = new User().press("step-5");
        one.type("incident", "Ours");
        other.type("summary", "It broke. ");
        one.room.synchronize();
        assertThat(one.settle().field("summary").value()).startsWith("It broke.");
        assertThat(other.field("summary").value()).isEqualTo("It broke. ");
        assertThat(new User().told().answers()).containsKeys(Question.TITLE, Question.SUMMARY);
    }

    @Test
    void aSecondClickBeforeTheRedrawGoesNoFurther() {
        for (Map.Entry<String, String> move :
                Map.of("step-2", "previous", "step-4", "next").entrySet()) {
            User user = new User().press(move.getKey());
            Runnable click = ((Element.Button) user.find(move.getValue())).action();
            user.room.act(click);
            user.room.act(click);
            assertThat(user.settle().room.step()).isEqualTo(move.getValue().equals("next") ? 4 : 0);
        }
    }

    @Test
    void aNewIncidentAsksFirst() {
        User user = new User().press("step-5").type("incident", "Ours").press("new");
        assertThat(user.told().title()).isEqualTo("Ours");
        user.press("cancel");
        assertThat(new User().told().title()).isEqualTo("Ours");
        user.press("new").press("discard");
        assertThat(new User().told()).isEqualTo(Incident.UNKNOWN);
    }

    @Test
    void aTypedAmountIsNotShownAsUnknown() {
        User user = new User();
        user.press("step-3").press("check");
        assertThat(user.find("load-menu").toString()).contains("I don’t know");
        user.type("load", "4x");
        assertThat(user.find("load-menu").toString()).contains("As typed").doesNotContain("I don’t know");
    }

    @Test
    void aGraphThatHasGoneKeepsItsSettingsUntilItIsAddedAgain() {
        String csv = IntStream.range(0, 60)
                .mapToObj(i -> "10:%02d,%d%%\n".formatted(i, i >= 20 && i < 45 ? 80 : 1))
                .collect(Collectors.joining("", "Time,Failed\n", ""));
        User user = new User();
        user.room.act(() -> user.room.addGraph("day.csv", () -> csv));
        user.settle();
        assertThat(user.all(user.shown).map(Element::id)).doesNotContain("graph-end-0");
        user.choose("graph-0-0-0-menu", 1);
        assertThat(user.all(user.shown).map(Element::id)).contains("graph-end-0");
        assertThat(new User().room.open.subject().incident().outage()).hasValue(1500);

        graphs.clear();
        User later = new User().press("step-5").press("save-brief");
        assertThat(later.complaints).containsExactly("day.csv has gone.");
        assertThat(later.briefs).hasSize(1);
        later.room.act(() -> later.room.addGraph("day.csv", () -> csv));
        assertThat(later.settle().room.open.subject().incident().outage()).hasValue(1500);
    }

    @Test
    void aBriefWaitsForItsMarks() {
        User user = new User()
                .press("step-4")
                .press("add-action")
                .choose("action-kind-0", 3)
                .press("step-5");
        user.room.act(() -> user.room.open.change(it -> it.with(Question.REPORTED_CAUSE, OutageCause.RETRIES)));
        user.press("save-brief");
        assertThat(user.briefs).hasSize(1);
        assertThat(user.briefs.get(0).actions().get(0).reason().text()).contains("simulations");
    }

    /** A room with no toolkit, whose controls are found by their ids. */
    private final class User extends Host {
        final List<String> complaints;
        final List<Report> briefs = new ArrayList<>();
        final Room room = new Room(Subject.of(Incident.UNKNOWN), BuiltIn.FOLDER, this);
        List<Element> shown = List.of();
        long now;

        User() {
            this(new ArrayList<>());
        }

        private User(List<String> complaints) {
            super(new DiskStore(home), new SlicedBackground(), () -> {}, Runnable::run, complaints::add);
            this.complaints = complaints;
            settle();
        }

        User settle() {
            do {
                now += Time.SECOND / 10;
                room.tick(now, false);
                shown = room.takeChange().orElse(shown);
                ((SlicedBackground) background).work();
            } while (!room.isSettled());
            return this;
        }

        Incident told() {
            return room.open.told();
        }

        List<String> entries() {
            return told().timeline().entries().stream()
                    .map(IncidentTimeline.Entry::at)
                    .toList();
        }

        Element.Field field(String id) {
            return (Element.Field) find(id);
        }

        User type(String id, String text) {
            room.act(() -> field(id).typed().accept(text));
            return settle();
        }

        User press(String id) {
            room.act(((Element.Button) find(id)).action());
            return settle();
        }

        User choose(String id, int index) {
            room.act(() -> ((Element.Menu) find(id)).choose().accept(index));
            return settle();
        }

        private Element find(String id) {
            return all(shown).filter(one -> one.id().equals(id)).findFirst().orElseThrow();
        }

        private Stream<Element> all(List<Element> elements) {
            return elements.stream()
                    .flatMap(one -> one instanceof Element.Group group ? all(group.children()) : Stream.of(one));
        }

        @Override
        public void play(String title, ElementSource clip) {
            clip.close();
        }

        @Override
        public GlossaryBrowser openGlossary() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void chooseIncident() {}

        @Override
        public void chooseGraph() {}

        @Override
        public String readGraph(String file) {
            return Optional.ofNullable(graphs.get(file)).orElseThrow(() -> new BadInputException(file + " has gone."));
        }

        @Override
        public void keepGraph(String file, String text) {
            graphs.put(file, text);
        }

        @Override
        public void saveIncident(Incident incident, Runnable saved) {
            saved.run();
        }

        @Override
        public void saveBrief(Report report) {
            briefs.add(report);
        }

        @Override
        public void copyBrief(Report report) {
            briefs.add(report);
        }
    }
}
