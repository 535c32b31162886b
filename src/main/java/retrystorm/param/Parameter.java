package retrystorm.param;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Everything about one setting. Files, the command line, the controls and the reference are all made from these. */
public final class Parameter<T> {
    private final Scope scope;
    private final String key;
    private final ValueType<T> type;
    private final T defaultValue;
    private Topic topic = Topic.TRAFFIC;
    private String label = "";
    private String help = "";
    private String counted = "";
    private SliderScale sliderScale = SliderScale.NONE;
    private boolean live = true;
    private Scaling scaling = Scaling.NONE;
    private @Nullable Function<T, Optional<Harm>> harm;
    private final List<Requirement<Settings>> needs = new ArrayList<>();
    private final List<Requirement<ParameterContext>> needsElsewhere = new ArrayList<>();

    private record Requirement<S>(Predicate<S> met, String whyNoEffect) {}

    private Parameter(Scope scope, String key, ValueType<T> type, String defaultValue) {
        this.scope = scope;
        this.key = key;
        this.type = type;
        this.defaultValue = type.parse(defaultValue);
    }

    public static <T> Declaration<T> declare(Scope scope, String key, ValueType<T> type, String defaultValue) {
        return new Declaration<>(new Parameter<>(scope, key, type, defaultValue));
    }

    public Scope scope() {
        return scope;
    }

    public String key() {
        return key;
    }

    public ValueType<T> type() {
        return type;
    }

    public T defaultValue() {
        return defaultValue;
    }

    public Topic topic() {
        return topic;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public SliderScale sliderScale() {
        return type instanceof Quantity quantity ? sliderScale.fitted(quantity) : sliderScale;
    }

    /** A number with its unit in words, for a screen reader: "3 attempts", "1.5 seconds" or "40 per second". */
    public String spoken(double number) {
        Quantity quantity = (Quantity) type;
        String shown = quantity.show(number);
        return Double.isInfinite(number) ? shown : quantity.unit().spoken(shown, counted);
    }

    public Scaling scaling() {
        return scaling;
    }

    /** Whether some of its values are faults. */
    public boolean canHarm() {
        return harm != null;
    }

    /** What this value does, if it is a fault. */
    public Optional<Harm> harm(T value) {
        return harm == null ? Optional.empty() : harm.apply(value);
    }

    /** Whether an event can change it. */
    public boolean live() {
        return live;
    }

    /** A sentence that says why it has no effect with these settings; empty if it may have one. */
    public Optional<String> whyNoEffect(Settings settings) {
        return firstUnmet(needs, List.of(settings));
    }

    /** The same for several owners at once; empty if it may have an effect on any of them. */
    public Optional<String> whyNoEffect(List<Settings> owners, ParameterContext context) {
        if (owners.isEmpty()
                || owners.stream().anyMatch(owner -> whyNoEffect(owner).isEmpty())) {
            return firstUnmet(needsElsewhere, List.of(context));
        }
        return firstUnmet(needs, owners)
                .or(() -> Optional.of(owners.stream()
                        .flatMap(owner -> whyNoEffect(owner).stream())
                        .distinct()
                        .map(why -> why.replaceAll("^No effect: |\\.$", ""))
                        .collect(Collectors.joining("; in others, ", "No effect: in some places, ", "."))));
    }

    private static <S> Optional<String> firstUnmet(List<Requirement<S>> needs, List<S> all) {
        return needs.stream()
                .filter(need -> all.stream().noneMatch(need.met()))
                .map(Requirement::whyNoEffect)
                .findFirst();
    }

    @Override
    public String toString() {
        return key;
    }

    /** The builder of a parameter. */
    public static final class Declaration<T> {
        private final Parameter<T> parameter;

        private Declaration(Parameter<T> parameter) {
            this.parameter = parameter;
        }

        public Declaration<T> shown(Topic topic, String label, String help) {
            parameter.topic = topic;
            parameter.label = label;
            parameter.help = help;
            return this;
        }

        public Declaration<T> sliderScale(SliderScale sliderScale) {
            parameter.sliderScale = sliderScale;
            return this;
        }

        /** Names what a plain number counts, in the singular. A factor counts "time", as in "2 times". */
        public Declaration<T> counts(String noun) {
            parameter.counted = noun;
            return this;
        }

        public Declaration<T> scales(Scaling scaling) {
            parameter.scaling = scaling;
            return this;
        }

        /** Makes some of its values faults. The stage, the explanation and the verdict all use this declaration. */
        public Declaration<T> fault(Predicate<T> harmful, Function<T, Harm> harm) {
            parameter.harm = value -> Optional.of(value).filter(harmful).map(harm);
            return this;
        }

        public Declaration<T> fixedForTheRun() {
            parameter.live = false;
            return this;
        }

        public Declaration<T> needs(Predicate<Settings> met, String whyNoEffect) {
            parameter.needs.add(new Requirement<>(met, whyNoEffect));
            return this;
        }

        public Declaration<T> needsElsewhere(Predicate<ParameterContext> met, String whyNoEffect) {
            parameter.needsElsewhere.add(new Requirement<>(met, whyNoEffect));
            return this;
        }

        public Parameter<T> in(List<Parameter<?>> catalogue) {
            catalogue.add(parameter);
            return parameter;
        }
    }
}
