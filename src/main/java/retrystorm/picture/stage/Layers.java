package retrystorm.picture.stage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import retrystorm.engine.KeyedRandom;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * A scenario's boxes in layers, each layer in an order that gives few crossings: Sugiyama's method, with barycentres.
 * ELK does the same, but rests on EMF and its reflection, which the pictures must do without.
 */
final class Layers {
    private static final int SWEEPS = 8;
    private static final int STARTS = 8;

    /** A link that skips a layer takes a slot there, so that it never passes behind a box. */
    record Slot(Object occupant, int layer) {
        boolean isBox() {
            return occupant instanceof Owner;
        }
    }

    record Route(Owner owner, List<Slot> slots) {}

    final List<List<Slot>> all = new ArrayList<>();
    final List<Route> routes = new ArrayList<>();
    private final boolean bundled;
    private final Map<Slot, List<Slot>> before = new HashMap<>();
    private final Map<Slot, List<Slot>> after = new HashMap<>();
    private final Map<Slot, Integer> rows = new HashMap<>();

    /** @param bundled whether links to one callee share their slots, and so merge into one line on the way there */
    Layers(Scenario scenario, boolean bundled) {
        this.bundled = bundled;
        // A half-built system may lack clients or services, and keeps a place for both.
        all.add(new ArrayList<>());
        all.add(new ArrayList<>());
        Map<Owner, Slot> slots = new LinkedHashMap<>();
        new CallGraph(scenario).layers().forEach((owner, layer) -> slots.put(owner, slot(owner, layer)));
        for (Owner caller : slots.keySet()) {
            scenario.callsFrom(caller).stream()
                    .filter(site -> !site.target().equals(caller))
                    .forEach(site -> route(site, slots, caller, site.target()));
            scenario.overflowOf(caller).ifPresent(target -> route(caller, slots, caller, target));
        }
        all.stream().skip(1).forEach(layer -> sort(layer, before, slot -> Double.MAX_VALUE));
        reduceCrossings();
    }

    /** The slots that are linked to this one on either side. */
    List<Slot> neighbours(Slot slot) {
        return Stream.concat(beside(before, slot).stream(), beside(after, slot).stream())
                .toList();
    }

    /** The slots in the next layer that this one is linked to. */
    List<Slot> next(Slot slot) {
        return beside(after, slot);
    }

    int crossings() {
        int count = 0;
        for (List<Slot> layer : all) {
            for (int lower = 1; lower < layer.size(); lower++) {
                for (Slot upper : layer.subList(0, lower)) {
                    count += crossings(upper, layer.get(lower), after);
                }
            }
        }
        return count;
    }

    /** How often the links of two slots of a layer cross on one side, if the first is above the second. */
    private int crossings(Slot upper, Slot lower, Map<Slot, List<Slot>> side) {
        int count = 0;
        for (Slot one : beside(side, upper)) {
            for (Slot other : beside(side, lower)) {
                count += row(one) > row(other) ? 1 : 0;
            }
        }
        return count;
    }

    /** Moves each slot up its layer for as long as that removes crossings, which finds orders that barycentres miss. */
    private void transpose(List<Slot> layer) {
        for (int start = 1; start < layer.size(); start++) {
            for (int row = start;
                    row > 0
                            && crossings(layer.get(row), layer.get(row - 1))
                                    < crossings(layer.get(row - 1), layer.get(row));
                    row--) {
                Collections.swap(layer, row, row - 1);
            }
        }
        number(layer);
    }

    private int crossings(Slot upper, Slot lower) {
        return crossings(upper, lower, before) + crossings(upper, lower, after);
    }

    /** Sweeps back and forth through the layers, and keeps the order with the fewest crossings. Tiles get several starts. */
    private void reduceCrossings() {
        List<List<Slot>> best = copy();
        int fewest = crossings();
        for (int sweep = 0; sweep < SWEEPS * (bundled ? STARTS : 1) && fewest > 0; sweep++) {
            if (sweep > 0 && sweep % SWEEPS == 0) {
                long key = sweep;
                all.forEach(layer -> sort(
                        layer,
                        Map.of(),
                        slot -> KeyedRandom.uniform(KeyedRandom.derive(key + slot.layer(), row(slot)))));
            }
            boolean backward = sweep % 2 == 0;
            for (int i = 1; i < all.size(); i++) {
                sort(all.get(backward ? all.size() - 1 - i : i), backward ? after : before, this::row);
            }
            all.forEach(this::transpose);
            int crossings = crossings();
            if (crossings < fewest) {
                fewest = crossings;
                best = copy();
            }
        }
        all.clear();
        all.addAll(best);
        all.forEach(this::number);
    }

    private List<List<Slot>> copy() {
        return all.stream().map(List::copyOf).toList();
    }

    private void sort(List<Slot> layer, Map<Slot, List<Slot>> side, ToDoubleFunction<Slot> ifAlone) {
        layer.sort(Comparator.comparingDouble(slot ->
                beside(side, slot).stream().mapToInt(this::row).average().orElse(ifAlone.applyAsDouble(slot))));
        number(layer);
    }

    private void number(List<Slot> layer) {
        for (int row = 0; row < layer.size(); row++) {
            rows.put(layer.get(row), row);
        }
    }

    private int row(Slot slot) {
        return requireNonNull(rows.get(slot));
    }

    private static List<Slot> beside(Map<Slot, List<Slot>> side, Slot slot) {
        return side.getOrDefault(slot, List.of());
    }

    private Slot slot(Object occupant, int layer) {
        while (all.size() <= layer) {
            all.add(new ArrayList<>());
        }
        Slot slot = new Slot(occupant, layer);
        if (rows.putIfAbsent(slot, all.get(layer).size()) == null) {
            all.get(layer).add(slot);
        }
        return slot;
    }

    private void route(Owner owner, Map<Owner, Slot> slots, Owner from, Owner to) {
        Slot first = requireNonNull(slots.get(from));
        Slot last = requireNonNull(slots.get(to));
        List<Slot> way = new ArrayList<>(List.of(first));
        for (int layer = first.layer() + 1; layer < last.layer(); layer++) {
            way.add(slot(bundled ? to.key() : owner.key(), layer));
        }
        way.add(last);
        for (int i = 1; i < way.size(); i++) {
            List<Slot> next = after.computeIfAbsent(way.get(i - 1), unused -> new ArrayList<>());
            if (!next.contains(way.get(i))) {
                next.add(way.get(i));
                before.computeIfAbsent(way.get(i), unused -> new ArrayList<>()).add(way.get(i - 1));
            }
        }
        routes.add(new Route(owner, way));
    }
}
