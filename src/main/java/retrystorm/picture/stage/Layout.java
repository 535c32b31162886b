package retrystorm.picture.stage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.stage.Layers.Route;
import retrystorm.picture.stage.Layers.Slot;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;

/** Places a scenario's boxes in layers from left to right, and its links between them. */
final class Layout {
    private static final double ROW_GAP = 8;
    private static final double MIN_ROW = 104;
    private static final double MIN_CLIENTS = 96;
    private static final double MIN_LAYER = 158;
    private static final double MIN_SERVICE = 91;
    private static final double LOOP = 62;
    private static final double MIN_WIDTH_PER_FACTOR = 75;

    private final Scenario scenario;
    private final Map<Owner, Double> widthFactors;
    final Layers order;
    private final List<List<Slot>> layers;

    private final Map<Slot, Box> places = new HashMap<>();
    final Map<Owner, Box> boxes = new LinkedHashMap<>();
    final List<LinkGeometry> links = new ArrayList<>();

    Layout(Scenario scenario) {
        this.scenario = scenario;
        widthFactors = widthFactors(scenario);
        order = new Layers(scenario, false);
        layers = order.all;
    }

    /** Whether another scenario would be laid out just the same. */
    boolean suits(Scenario other) {
        return other.owners().equals(scenario.owners())
                && other.owners().stream()
                        .allMatch(owner -> other.overflowOf(owner).equals(scenario.overflowOf(owner)))
                && widthFactors(other).equals(widthFactors);
    }

    /** In less width than this, the system should be drawn to a smaller scale. */
    double leastWidth() {
        double extra = IntStream.range(1, layers.size())
                .mapToDouble(layer -> MIN_WIDTH_PER_FACTOR * (boxWidthFactor(layer) + gapWidthFactor(layer) - 2))
                .sum();
        return Math.max(420, MIN_CLIENTS + 10 + (layers.size() - 1) * MIN_LAYER + extra);
    }

    double leastHeight() {
        return layers.stream()
                .mapToDouble(layer ->
                        layer.size() * (MIN_ROW + ROW_GAP + (layer.stream().anyMatch(this::callsItself) ? LOOP : 0)))
                .reduce(190, Math::max);
    }

    /** How many times the usual width a box or link needs, for the parts that it has at any time in a run. */
    private static Map<Owner, Double> widthFactors(Scenario scenario) {
        Map<Owner, Double> factors = new HashMap<>();
        scenario.owners(Scope.QUEUES).forEach(queue -> factors.put(queue, 1.3));
        Parts.replicated(scenario).forEach(service -> factors.put(service, 2.0));
        Parts.throttledOrMultiplied(scenario).forEach(site -> factors.put(site, 1.8));
        Parts.caches(scenario).forEach(site -> factors.put(site, 2.8));
        return factors;
    }

    private boolean callsItself(Slot slot) {
        return slot.occupant() instanceof Owner owner
                && scenario.settings().containsKey(Owner.call(owner.name(), owner.name()));
    }

    void arrange(Box area) {
        int gaps = layers.size() - 1;
        double clientsWidth = Math.max(MIN_CLIENTS, Math.min(150, area.width() / (gaps + 3.5)));
        double stride = (area.width() - clientsWidth) / gaps;
        double serviceWidth = gaps == 1
                ? Math.min(360, 0.42 * stride)
                : Math.min(280, Math.max(0.58 * stride, Math.min(MIN_SERVICE, 0.68 * stride)));
        // Widening some columns shrinks all in proportion. A single link is long enough without it.
        IntToDoubleFunction box = layer -> serviceWidth * boxWidthFactor(layer);
        IntToDoubleFunction gap = layer -> (stride - serviceWidth) * (gaps == 1 ? 1 : gapWidthFactor(layer));
        double squeeze = gaps
                * stride
                / IntStream.rangeClosed(1, gaps)
                        .mapToDouble(layer -> box.applyAsDouble(layer) + gap.applyAsDouble(layer))
                        .sum();
        Box column = area.left(clientsWidth);
        for (int layer = 0; layer <= gaps; layer++) {
            if (layer > 0) {
                column = new Box(
                        column.right() + squeeze * gap.applyAsDouble(layer),
                        area.y(),
                        squeeze * box.applyAsDouble(layer),
                        area.height());
            }
            List<Slot> slots = layers.get(layer);
            for (int row = 0; row < slots.size(); row++) {
                places.put(slots.get(row), column.row(row, slots.size(), ROW_GAP));
            }
        }
        links.clear();
        order.routes.forEach(route -> links.add(link(route)));
        layers.stream().flatMap(List::stream).forEach(slot -> {
            if (slot.occupant() instanceof Owner owner) {
                placeBox(owner, place(slot));
            }
        });
    }

    private double boxWidthFactor(int layer) {
        return layers.get(layer).stream()
                .mapToDouble(slot -> slot.occupant() instanceof Owner owner ? widthFactors.getOrDefault(owner, 1.0) : 1)
                .max()
                .orElse(1);
    }

    /** The width factor of the gap before a layer. */
    private double gapWidthFactor(int layer) {
        return order.routes.stream()
                .filter(route -> route.owner().scope() == Scope.CALLS
                        && route.slots().get(1).layer() == layer)
                .mapToDouble(route -> widthFactors.getOrDefault(route.owner(), 1.0))
                .max()
                .orElse(1);
    }

    private void placeBox(Owner owner, Box place) {
        Owner loop = Owner.call(owner.name(), owner.name());
        if (scenario.settings().containsKey(loop)) {
            double height = Math.min(LOOP, place.height() * 0.4);
            Box strip = place.foot(height - 2);
            links.add(new LinkGeometry(loop, List.of(strip.left(0), strip.withoutLeft(strip.width()))));
            boxes.put(owner, place.withoutFoot(height));
        } else {
            boxes.put(owner, place);
        }
    }

    /** The routes that leave a slot forward (1) or backward (-1). */
    private Stream<Route> through(Slot slot, int direction) {
        return order.routes.stream().filter(route -> {
            int index = slot.layer() - route.slots().get(0).layer();
            return Math.min(index, index + direction) >= 0
                    && Math.max(index, index + direction) < route.slots().size()
                    && route.slots().get(index).equals(slot);
        });
    }

    private static Slot beside(Route route, Slot slot, int direction) {
        return route.slots().get(slot.layer() - route.slots().get(0).layer() + direction);
    }

    private LinkGeometry link(Route route) {
        List<Box> ports = new ArrayList<>();
        for (int i = 1; i < route.slots().size(); i++) {
            ports.add(port(route, route.slots().get(i - 1), 1));
            ports.add(port(route, route.slots().get(i), -1));
        }
        return new LinkGeometry(route.owner(), ports);
    }

    /** The links on one side of a box share its height. */
    private Box port(Route route, Slot slot, int direction) {
        List<Route> sharing = through(slot, direction)
                .sorted(Comparator.comparingDouble(
                        other -> place(beside(other, slot, direction)).y()))
                .toList();
        Box share = place(slot).row(sharing.indexOf(route), sharing.size(), sharing.size() > 4 ? 0 : ROW_GAP);
        return direction > 0 ? share.withoutLeft(share.width()) : share.left(0);
    }

    private Box place(Slot slot) {
        return requireNonNull(places.get(slot));
    }
}
