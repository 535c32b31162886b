package retrystorm.scenario;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;

/** The catalogue of parameters. */
public final class Parameters {
    /** A duration long enough that time always advances. */
    static final Quantity TICKING = Quantity.DURATION.atLeast(0.00001);

    static final Quantity BOUND = Quantity.count(1, 1e9).or("unlimited");

    private Parameters() {}

    public static List<Parameter<?>> of(Scope scope) {
        return Collections.unmodifiableList(
                switch (scope) {
                    case CLIENTS -> ClientParameters.ALL;
                    case CALLS -> CallParameters.ALL;
                    case SERVICES -> ServiceParameters.ALL;
                });
    }

    public static List<Parameter<?>> all() {
        return Stream.of(Scope.CLIENTS, Scope.SERVICES, Scope.CALLS)
                .flatMap(scope -> of(scope).stream())
                .toList();
    }

    /** No two scopes share a key. */
    public static Optional<Parameter<?>> find(String key) {
        String folded = Spelling.fold(key);
        return all().stream()
                .filter(parameter -> parameter.key().equals(folded))
                .findFirst();
    }
}
