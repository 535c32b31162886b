package retrystorm.metrics;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;

/** The position of each owner's metrics in a {@link Reading}. */
public final class Columns {
    public record Column(Owner owner, Metric metric) {
        /** The same as its path in the JSON. It never starts with a user's text, which a spreadsheet could take for a formula. */
        public String name() {
            return owner.scope().key() + "." + owner.key() + "." + metric.key();
        }
    }

    private final List<Column> all;
    private final Map<Owner, Integer> offsets = new HashMap<>();
    private final Map<Scope, int[]> offsetsByScope = new EnumMap<>(Scope.class);

    Columns(List<Owner> owners) {
        List<Column> columns = new ArrayList<>();
        for (Owner owner : owners) {
            offsets.put(owner, columns.size());
            Metric.of(owner.scope()).forEach(metric -> columns.add(new Column(owner, metric)));
        }
        all = List.copyOf(columns);
        for (Scope scope : Scope.values()) {
            offsetsByScope.put(
                    scope,
                    owners.stream()
                            .filter(owner -> owner.scope() == scope)
                            .mapToInt(this::offset)
                            .toArray());
        }
    }

    public List<Column> all() {
        return all;
    }

    int offset(Owner owner) {
        return requireNonNull(offsets.get(owner), "no such owner");
    }

    int[] offsets(Scope scope) {
        return requireNonNull(offsetsByScope.get(scope));
    }
}
