package retrystorm.picture.stage;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * A system in a view of some size: in full if it fits, and otherwise as tiles, seen through a camera. Points and boxes
 * are in the view's units, each of which is {@link #scale} pixels.
 */
public final class StagePicture {
    /** The smallest text size, in pixels at a zoom of 100%. */
    static final double MIN_TEXT = 11;

    /** Below this scale, text of the least size would not fit the rows of a full box. */
    private static final double MIN_SCALE = 0.7;

    private static final double LEGEND = 22;
    private static final double BESIDE_A_CARD = 18;
    private static final double ROOM_FOR_CONTROLS = 190;

    /** The label that names trouble which is out of sight. */
    private record Pointer(Owner owner, Box place) {}

    private final StagePainter full;
    private final TiledPainter tiled;
    private final Camera camera;
    private Drawing drawing;
    private Box area = new Box(0, 0, 1, 1);
    private double scale = 1;
    private double leastText;
    private @Nullable Owner revealed;
    private @Nullable DetailCard detail;
    private Optional<Pointer> pointer = Optional.empty();

    /** @param camera it outlives a stage, so that the view stays put while a system is edited */
    public StagePicture(Scenario scenario, Camera camera) {
        this.camera = camera;
        full = new StagePainter(scenario);
        tiled = new TiledPainter(scenario);
        drawing = full;
    }

    /** Whether it can draw this scenario too. */
    public boolean suits(Scenario scenario) {
        return full.suits(scenario);
    }

    /**
     * Takes the view's size in pixels.
     *
     * @param presentingTextSize the least size of text when presenting, or else 0
     */
    public void resize(double width, double height, double zoom, double presentingTextSize) {
        double usual = Math.max(zoom, presentingTextSize / FontStyle.SMALL.size());
        double least = Math.max(presentingTextSize, MIN_TEXT * zoom);
        if (full.scaleFor(width / zoom, height / zoom) >= MIN_SCALE) {
            drawing = full;
            // Text must not shrink with the boxes, and must still fit the height of a row.
            scale = Math.max(usual * full.scaleFor(width / usual, height / usual), least / StagePainter.TALLEST_TEXT);
        } else {
            drawing = tiled;
            scale = Math.max(least / MIN_TEXT, Math.min(1.25 * zoom, Math.min(width / 960, height / 400)));
        }
        leastText = presentingTextSize > 0 || scale < zoom ? least / scale : 0;
        area = new Box(0, 0, width / scale, height / scale);
        Box view = isTiled() ? area.withoutFoot(LEGEND) : area;
        camera.frame(view, drawing.arrange(view));
    }

    public double scale() {
        return scale;
    }

    /** The width, in pixels at a zoom of 100%, below which the boxes become tiles. */
    public double leastWidthInFull() {
        return MIN_SCALE * full.leastWidth();
    }

    public boolean isTiled() {
        return drawing == tiled;
    }

    /** Whether it has so many boxes that the view should be taller than usual. */
    public boolean isTall() {
        return full.layers().all.size() > 14 || full.layers().all.stream().anyMatch(layer -> layer.size() > 3);
    }

    /** @param opened whether a selected tile opens to full detail */
    public void paintStill(Surface surface, Palette palette, Frame frame, @Nullable Owner selected, boolean opened) {
        Pen pen = new Pen(surface, palette, leastText);
        Owner carded = isTiled()
                        && opened
                        && selected != null
                        && tiled.boundsOf(selected).isPresent()
                ? selected
                : null;
        tiled.keepFree(carded == null ? 0 : DetailCard.width(pen, frame, carded) + BESIDE_A_CARD);
        reveal(selected);
        drawing.paintStill(throughCamera(surface, palette), frame, selected);
        if (carded != null) {
            open(pen, frame, carded);
        }
        if (isTiled()) {
            paintFoot(pen, frame, selected);
        }
    }

    /** Draws the boxes and links alone, for a system that cannot run yet. */
    public void paintSketch(Surface surface, Palette palette, @Nullable Owner selected) {
        tiled.keepFree(0);
        reveal(selected);
        drawing.paintSketch(throughCamera(surface, palette), selected);
    }

    private void reveal(@Nullable Owner selected) {
        detail = null;
        pointer = Optional.empty();
        if (selected != null && !selected.equals(revealed)) {
            drawing.boundsOf(selected).ifPresent(camera::reveal);
        }
        revealed = selected;
    }

    private void open(Pen pen, Frame frame, Owner selected) {
        List<Box> tiles = tiled.tiles().values().stream().map(camera::show).toList();
        List<Box> linked = tiled.linkedTo(selected).stream()
                .flatMap(owner -> boundsOf(owner).stream())
                .toList();
        boundsOf(selected).filter(camera.view()::overlaps).ifPresent(anchor -> {
            DetailCard card = new DetailCard(pen, frame, selected, anchor, tiles, linked, camera.view());
            card.paint(pen, frame);
            detail = card;
        });
    }

    private void paintFoot(Pen pen, Frame frame, @Nullable Owner selected) {
        pen.fill(area.foot(LEGEND), 0, ColorRole.PANEL);
        Box row = area.foot(LEGEND - 3).left(area.width() - ROOM_FOR_CONTROLS);
        tiled.hideDotsAt(point -> camera.show(point).y() > camera.view().bottom()
                || isCovered(camera.show(point).inset(-4, -4)));
        // Point to the most severe trouble, unless something as severe is already in view.
        List<Tile> troubled = tiled.troubled();
        List<Tile> mostSevere = troubled.stream()
                .filter(tile -> tile.severity() == troubled.get(0).severity())
                .toList();
        if (!mostSevere.isEmpty() && row.width() > 60 && mostSevere.stream().noneMatch(this::isInSight)) {
            Tile tile = mostSevere.get(0);
            Box pill = TileLegend.pointTo(pen, row, tile, boundsOf(tile.owner()).orElseThrow(), camera.view());
            pointer = Optional.of(new Pointer(tile.owner(), pill));
            row = row.withoutLeft(pill.width() + 8);
        }
        if (selected != null && tiled.tiles().containsKey(selected)) {
            row = row.withoutLeft(
                    TileLegend.nameLinks(pen, row, tiled.callersOf(selected), tiled.calleesOf(selected)) - row.x());
        }
        TileLegend.paint(pen, row, frame);
    }

    private boolean isInSight(Tile tile) {
        Box place = boundsOf(tile.owner()).orElseThrow();
        return camera.view().contains(place.centreX(), place.centreY()) && !isCovered(place);
    }

    private boolean isCovered(Box place) {
        return detail != null && detail.card.overlaps(place);
    }

    /** Needs {@link #paintStill} to have laid the lanes out. */
    public void paintDots(Surface surface, Palette palette, Frame frame, boolean moving) {
        drawing.paintDots(throughCamera(surface, palette), frame, moving);
        if (detail != null) {
            detail.dots.paint(new Pen(surface, palette), frame, moving);
        }
    }

    /** The part of the view that dots can be in. */
    public Box dotArea() {
        Box lanes = camera.show(drawing.dotArea());
        return (detail == null ? lanes : lanes.union(detail.card)).within(camera.view());
    }

    /** The box or link that is drawn, opened or pointed to at a point. */
    public Optional<Owner> ownerAt(double x, double y) {
        if (!camera.view().contains(x, y)) {
            return pointer.filter(one -> one.place().contains(x, y)).map(Pointer::owner);
        }
        Box point = camera.find(x, y);
        return detail != null && detail.card.contains(x, y)
                ? Optional.of(detail.owner)
                : drawing.ownerAt(point.x(), point.y());
    }

    /** The bounds of a box. For a link, it is an area centred on its line. */
    public Optional<Box> boundsOf(Owner owner) {
        return drawing.boundsOf(owner).map(camera::show);
    }

    /** Zooms around the selection if it is in view, or else around the centre. */
    public void zoom(double factor, @Nullable Owner selected) {
        Box about = Optional.ofNullable(selected)
                .flatMap(this::boundsOf)
                .filter(area::overlaps)
                .orElse(area);
        camera.zoom(factor, about.centreX(), about.centreY());
    }

    /** Moves the drawing by so many steps of {@link Camera#PAN_STEP}. */
    public void pan(int right, int down) {
        camera.pan(right * Camera.PAN_STEP * area.width(), down * Camera.PAN_STEP * area.height());
    }

    /**
     * The number of the operation whose dot is at a point. Dots on wires are ignored, so that a wire can be clicked.
     */
    public Optional<Long> operationAt(Frame frame, boolean moving, double pointX, double pointY) {
        Box point = isTiled() ? new Box(pointX, pointY, 0, 0) : camera.find(pointX, pointY);
        NavigableMap<Double, Long> byDistance = new TreeMap<>();
        DotPath.Spot spot =
                (dot, kind, x, y) -> byDistance.put(Math.hypot(x - point.x(), y - point.y()), dot.operation());
        if (!isTiled()) {
            full.eachDot(frame, moving, spot);
        } else if (detail != null) {
            detail.dots.each(frame, moving, spot);
        }
        return byDistance.headMap(Lanes.DOT, true).values().stream().findFirst();
    }

    private Pen throughCamera(Surface surface, Palette palette) {
        return new Pen(new CameraSurface(surface, camera), palette, leastText);
    }
}
