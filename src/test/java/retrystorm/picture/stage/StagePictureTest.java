package retrystorm.picture.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.files.export.RecordingSurface;
import retrystorm.format.Examples;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Palette;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.validation.RandomScenarios;

class StagePictureTest {
    /** The stage on a screen of 1280 by 720, with the loop beneath it, and on one of 1024 by 768. */
    private static final Box WIDE = new Box(0, 0, 914, 238);

    private static final Box NARROW = new Box(0, 0, 666, 300);
    private static final Frame THIRTY = at(Cases.yaml(Systems.fan(9, 20)), 5);

    private final Camera camera = new Camera();

    private static Frame at(Scenario scenario, double seconds) {
        return new Run(scenario).advanceTo(Cases.seconds(seconds)).frame(Traffic.NONE);
    }

    private StagePicture picture(Scenario scenario, Box view) {
        StagePicture picture = new StagePicture(scenario, camera);
        picture.resize(view.width(), view.height(), 1, 0);
        return picture;
    }

    private static RecordingSurface paint(StagePicture picture, Frame frame, @Nullable Owner selected) {
        RecordingSurface surface = new RecordingSurface();
        picture.paintStill(surface, Palette.LIGHT, frame, selected, true);
        return surface;
    }

    @Test
    void fansAndAChainOfThirtyAreWhollyInViewWithEveryName() {
        for (Frame frame : List.of(
                at(Cases.yaml(Systems.fan(2, 5)), 3),
                at(Cases.yaml(Systems.fan(3, 8)), 3),
                THIRTY,
                at(Cases.yaml(Systems.chain(30)), 3))) {
            StagePicture picture = picture(frame.scenario(), WIDE);
            RecordingSurface surface = paint(picture, frame, null);

            assertThat(camera.canPan()).isFalse();
            assertThat(surface.flaws(WIDE)).isEmpty();
            assertThat(surface.words())
                    .containsOnlyOnce("STALLED")
                    .containsAll(frame.scenario().owners(Scope.SERVICES).stream()
                            .map(Owner::name)
                            .toList());
        }
    }

    @Test
    void theExamplesAreDrawnInFull() {
        assertThat(Examples.NAMES)
                .noneMatch(name -> picture(Cases.example(name), WIDE).isTiled())
                .noneMatch(name -> picture(Cases.example(name), NARROW).isTiled());
    }

    @Test
    void noLabelIsUnderElevenPixelsOrOnAnother() {
        List<Frame> frames = new ArrayList<>(List.of(THIRTY));
        for (int seed = 1; seed <= (Cases.FULL ? 60 : 3); seed++) {
            String prefix = seed % 2 == 0 ? "s" : "customer-loyalty-ledger-eu-west-";
            frames.add(at(Cases.yaml(Systems.tangle(seed, 4 + 9 * seed % 27, prefix)), 3));
            frames.add(at(new RandomScenarios(seed).next(), 1));
        }
        (Cases.FULL ? Examples.NAMES : List.of("layers")).forEach(name -> frames.add(at(Cases.example(name), 22)));
        List<String> flaws = new ArrayList<>();
        for (Frame frame : frames) {
            for (Box view : List.of(WIDE, NARROW, new Box(0, 0, 400, 170))) {
                StagePicture picture = picture(frame.scenario(), view);
                RecordingSurface surface = paint(picture, frame, null);
                surface.texts.stream()
                        .filter(text -> text.box().height() / 0.73 * picture.scale() < 11 - 1e-6)
                        .forEach(text -> flaws.add(text + " is small"));
                // The legend's row covers tiles that are panned under it.
                surface.texts.removeIf(text ->
                        camera.canPan() && text.box().bottom() > camera.view().bottom());
                surface.flaws(camera.canPan() ? view.inset(-1e5, -1e5) : view.inset(-view.width(), -view.height()))
                        .forEach(flaw -> flaws.add(frames.indexOf(frame) + " in " + view + ": " + flaw));
            }
        }
        assertThat(flaws).isEmpty();
    }

    @Test
    void noWirePassesBehindATileAndNoTilesMeet() {
        for (int seed = 1; seed <= (Cases.FULL ? 60 : 4); seed++) {
            Scenario scenario = Cases.yaml(seed == 1 ? Systems.chain(30) : Systems.tangle(seed, 30, "s"));
            TileLayout layout = new TileLayout(scenario, new Layers(scenario, true), NARROW);
            List<Box> points = layout.wires.values().stream()
                    .flatMap(wire -> IntStream.range(1, 50).mapToObj(step -> wire.at(step / 50.0)))
                    .toList();
            for (Box tile : layout.tiles.values()) {
                assertThat(RecordingSurface.holds(layout.extent, tile)).isTrue();
                assertThat(layout.tiles.values().stream().filter(tile::overlaps))
                        .hasSize(1);
                assertThat(points.stream().filter(tile.inset(0.1, 0.1)::overlaps))
                        .as("seed %d", seed)
                        .isEmpty();
            }
        }
    }

    @Test
    void callersAreReorderedTooWhenThatUndoesACrossing() {
        Scenario scenario = Cases.yaml("""
                duration: 10s
                clients:
                  a: {rate: 1/s, calls: {x: {}}}
                  b: {rate: 1/s, calls: {y: {}}}
                  c: {rate: 1/s, calls: {x: {}}}
                services: {x: {}, y: {}}
                """);
        Map<Owner, Box> tiles = new TileLayout(scenario, new Layers(scenario, true), WIDE).tiles;

        assertThat(Stream.of("a", "c", "b")
                        .map(name -> tiles.get(Owner.clients(name)).y()))
                .isSorted();
        assertThat(tiles.get(Owner.service("x")).y())
                .isLessThan(tiles.get(Owner.service("y")).y());
    }

    @Test
    void aSelectedTileNamesItsLinksAndOnlyThoseAreStrong() {
        Frame calm = at(THIRTY.scenario(), 1);
        StagePicture picture = picture(calm.scenario(), WIDE);
        Owner orders = Owner.service("orders1");

        assertThat(strongWiresEndAt(picture, calm, null)).hasSize(30);
        assertThat(strongWiresEndAt(picture, calm, orders))
                .containsExactlyInAnyOrder("orders1", "store1", "store10", "store19");
        assertThat(paint(picture, calm, orders).words())
                .anyMatch(words -> words.matches("Called by gateway. Calls store1, store10 and store19."));
    }

    @Test
    void inTroubleOnlyTheWayToTheFaultIsStrong() {
        assertThat(strongWiresEndAt(picture(THIRTY.scenario(), WIDE), THIRTY, null))
                .containsExactlyInAnyOrder("gateway", "orders1", "store19");
    }

    /** The services at whose left edge there is an arrowhead in a wire's full colour. */
    private static List<String> strongWiresEndAt(StagePicture picture, Frame frame, @Nullable Owner selected) {
        RecordingSurface surface = new RecordingSurface();
        picture.paintStill(surface, Palette.LIGHT, frame, selected, false);
        List<Integer> strong = Stream.of(WireStyle.Kind.values())
                .map(kind -> kind.colour(Palette.LIGHT))
                .toList();
        return frame.scenario().owners(Scope.SERVICES).stream()
                .filter(service -> {
                    Box tile = picture.boundsOf(service).orElseThrow();
                    return surface.shapes.stream()
                            .anyMatch(shape -> strong.contains(shape.rgb())
                                    && shape.box().width() < 12
                                    && shape.box().contains(tile.x() - 3, tile.centreY()));
                })
                .map(Owner::name)
                .toList();
    }

    @Test
    void longLinksToOneServiceShareAPlaceInEachLayer() {
        Scenario scenario = Cases.yaml("""
                duration: 10s
                clients: {users: {rate: 1/s, calls: {a: {}, db: {}}}}
                services: {a: {calls: {b: {}, db: {}}}, b: {calls: {c: {}, db: {}}}, c: {calls: {db: {}}}, db: {}}
                """);

        assertThat(new Layers(scenario, true).all).map(List::size).containsExactly(1, 2, 2, 2, 1);
    }

    @Test
    void tilesMakeRoomForACardWhereTheyCan() {
        Frame frame = at(Cases.yaml(Systems.fan(3, 8)), 3);
        StagePicture picture = picture(frame.scenario(), WIDE);
        paint(picture, frame, Owner.service("gateway"));

        assertThat(picture.isTiled()).isTrue();
        for (Owner service : frame.scenario().owners(Scope.SERVICES)) {
            Box tile = picture.boundsOf(service).orElseThrow();
            assertThat(picture.ownerAt(tile.x() + 1, tile.centreY())).contains(service);
            assertThat(picture.ownerAt(tile.right() - 1, tile.centreY())).contains(service);
        }
    }

    @Test
    void aSelectedTileOpensBesideItself() {
        StagePicture picture = picture(THIRTY.scenario(), WIDE);
        Owner store = Owner.service("store19");
        Box queue = paint(picture, THIRTY, store).texts.stream()
                .filter(text -> text.words().startsWith("Queue"))
                .findFirst()
                .orElseThrow()
                .box();

        assertThat(picture.ownerAt(queue.centreX(), queue.centreY())).contains(store);
        assertThat(picture.boundsOf(store).orElseThrow().overlaps(queue)).isFalse();
    }

    @Test
    void zoomingKeepsTheSelectionInPlaceAndAStepPansAQuarterOfTheView() {
        StagePicture picture = picture(THIRTY.scenario(), WIDE);
        Owner gateway = Owner.service("gateway");
        Box before = picture.boundsOf(gateway).orElseThrow();

        picture.zoom(2, gateway);
        Box zoomed = picture.boundsOf(gateway).orElseThrow();
        picture.pan(-1, 0);
        Box panned = picture.boundsOf(gateway).orElseThrow();

        assertThat(zoomed.width()).isCloseTo(2 * before.width(), within(0.01));
        assertThat(zoomed.centreX()).isCloseTo(before.centreX(), within(0.01));
        assertThat((zoomed.centreX() - panned.centreX()) * picture.scale()).isCloseTo(WIDE.width() / 4, within(0.01));
    }

    @Test
    void pointsAndBoundsFollowTheCameraAndHiddenTroubleIsPointedTo() {
        StagePicture picture = picture(THIRTY.scenario(), WIDE);
        Owner gateway = Owner.service("gateway");
        Box before = picture.boundsOf(gateway).orElseThrow();
        camera.zoom(2, before.centreX(), before.centreY());
        camera.pan(30, 10);
        RecordingSurface surface = paint(picture, THIRTY, null);
        Box name = surface.placeOf("gateway");
        Box after = picture.boundsOf(gateway).orElseThrow();

        assertThat(after.centreX()).isCloseTo(before.centreX() + 30, within(0.01));
        assertThat(after.width()).isCloseTo(2 * before.width(), within(0.01));
        assertThat(RecordingSurface.holds(after, name)).isTrue();
        assertThat(picture.ownerAt(name.centreX(), name.centreY())).contains(gateway);

        Box pointer = surface.placeOf("→ store19 STALLED");
        Owner stalled = picture.ownerAt(pointer.centreX(), pointer.centreY()).orElseThrow();
        paint(picture, THIRTY, stalled);
        assertThat(RecordingSurface.holds(
                        WIDE, picture.boundsOf(Owner.service("store19")).orElseThrow()))
                .isTrue();
    }

    @Test
    void aSystemWithNoCallsIsSketched() {
        Map<Owner, Settings> boxes = new LinkedHashMap<>(THIRTY.scenario().settings());
        boxes.keySet().removeIf(owner -> owner.scope() == Scope.CALLS);
        for (int kept : List.of(31, 2, 1, 0)) {
            boxes.keySet().retainAll(boxes.keySet().stream().limit(kept).toList());
            RecordingSurface surface = new RecordingSurface();
            picture(THIRTY.scenario().withEvents(List.of()).withSettings(boxes), WIDE)
                    .paintSketch(surface, Palette.LIGHT, null);

            assertThat(surface.words())
                    .containsExactlyInAnyOrderElementsOf(
                            boxes.keySet().stream().map(Owner::name).toList());
        }
    }
}
