package retrystorm.teaching.drill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.ScenarioReader;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.scenario.Address;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.verdict.Loop;

/** Reads a drill's folder. Everything that is wrong with its file is reported at once. */
public final class DrillReader {
    private static final int MAX_ORDERS = 12;
    private static final int MAX_CAUSES = 12;
    private static final int MAX_EVENTS = 50;
    private static final int MAX_LABEL_LENGTH = 40;
    private static final int MAX_TEXT_LENGTH = 600;
    private static final long MAX_DURATION = 10 * Time.MINUTE;
    private static final double MAX_OPERATIONS = 100_000;
    private static final Quantity LENGTH = Quantity.DURATION.atMost(Time.seconds(MAX_DURATION));

    private final Scenario system;
    private final EventReader events;
    private final Map<String, Order> orders = new LinkedHashMap<>();

    private DrillReader(Scenario system) {
        this.system = system;
        events = new EventReader(system);
    }

    /** A scenario may have the same file name, but it has no orders or causes. */
    public static boolean isDrill(String text, String file) {
        return Field.hasTopKey(text, file, "orders", "causes");
    }

    public static boolean isIn(Folder folder) {
        return folder.has(Drill.FILE) && isDrill(folder.read(Drill.FILE), folder.describe(Drill.FILE));
    }

    public static Drill read(Folder folder) {
        FileErrors mistakes = new FileErrors(folder.describe(Drill.FILE));
        Field root = Field.root(
                folder.read(Drill.FILE), mistakes, "It needs a title, a scenario, a start, orders and causes.");
        Fields top = root.fields("title", "story", "scenario", "watch", "start", "traffic", "orders", "causes");
        require(root, top, "title", "scenario", "start", "orders", "causes");
        mistakes.throwIfAny();
        Field named = requireNonNull(top.get("scenario"));
        Optional<String> text = named.parse(folder::read);
        mistakes.throwIfAny();
        Scenario system = ScenarioReader.read(text.orElseThrow(), folder.describe(named.asText()));
        if (system.duration() > MAX_DURATION || system.events().size() > MAX_EVENTS) {
            throw mistakes.fatal(
                    named.line(),
                    "A drill's scenario may last " + Words.exact(MAX_DURATION) + " and have " + MAX_EVENTS
                            + " events.");
        }
        if (firstServiceCalled(system).isEmpty()) {
            throw mistakes.fatal(named.line(), "A drill's scenario needs users who call a service.");
        }
        Drill drill = new DrillReader(system).readDrill(folder, top);
        mistakes.throwIfAny();
        return drill;
    }

    private static Optional<Owner> firstServiceCalled(Scenario system) {
        return system.owners(Scope.CALLS).stream()
                .filter(site -> system.settings().containsKey(Owner.clients(site.name())))
                .map(Owner::target)
                .findFirst();
    }

    private Drill readDrill(Folder folder, Fields top) {

        Field ordersField = requireNonNull(top.get("orders"));
        Field causesField = requireNonNull(top.get("causes"));
        long start = top.nanos("start", LENGTH);
        if (start >= system.duration() || start % Time.SECOND != 0) {
            top.refuse(
                    "start", "start must be a whole second before the end, at " + Words.exact(system.duration()) + ".");
        }
        for (Field field : entries(ordersField, 1, MAX_ORDERS)) {
            orders.put(field.key(), readOrder(field, start));
        }
        List<HiddenCause> causes = entries(causesField, 2, MAX_CAUSES).stream()
                .map(field -> readCause(field, start))
                .toList();
        refuseDuplicateLabels(ordersField, orders.values().stream().map(Order::label));
        refuseDuplicateLabels(causesField, causes.stream().map(HiddenCause::label));
        return new Drill(
                folder,
                readText(top, "title", 2 * MAX_LABEL_LENGTH),
                readText(top, "story", MAX_TEXT_LENGTH),
                system,
                watched(top.get("watch")),
                start,
                top.value("traffic", Quantity.SHARE.atMost(0.5)).orElse(0.0),
                List.copyOf(orders.values()),
                causes);
    }

    private Owner watched(@Nullable Field watch) {
        if (watch != null) {
            Optional<Owner> service = system.named(watch.asText()).filter(owner -> owner.scope() == Scope.SERVICES);
            if (service.isPresent()) {
                return service.get();
            }
            watch.refuse(Validator.noSuchService(watch.asText(), system.owners(Scope.SERVICES)));
        }
        return firstServiceCalled(system).orElseThrow();
    }

    private Order readOrder(Field field, long start) {
        int mistakesBefore = field.mistakes().count();
        Fields keys = field.fields("label", "help", "takes", "for", "set", "times");
        require(field, keys, "label", "takes");
        Order order = new Order(
                field.key(),
                readText(keys, "label", MAX_LABEL_LENGTH),
                readText(keys, "help", MAX_TEXT_LENGTH),
                keys.nanos("takes", LENGTH),
                keys.nanos("for", LENGTH),
                events.assignments(keys, "set"),
                keys.optional("times").map(Field::leaves).orElse(List.of()).stream()
                        .flatMap(leaf -> readFactor(leaf).stream())
                        .toList());
        if (field.mistakes().count() > mistakesBefore || start >= system.duration()) {
            return order;
        }
        if (order.takes() < Time.SECOND || start + order.takes() >= system.duration()) {
            field.refuse(field.name() + " must take at least 1s, and less than the "
                    + Words.exact(system.duration() - start) + " that a round leaves.");
        } else {
            refuseIfInvalid(field, system.withEvent(order.event(system, start)));
        }
        return order;
    }

    private Optional<Order.Factor> readFactor(Field leaf) {
        Optional<Address<?>> address = leaf.attempt(() -> Address.parse(leaf.name(), system.owners()));
        if (address.isPresent()
                && !system.ownersAt(address.get()).stream()
                        .map(owner -> system.settings(owner).get(address.get().parameter()))
                        .allMatch(value -> value instanceof Double number && Double.isFinite(number))) {
            leaf.refuse(leaf.name() + " is not a finite number in the scenario, so it cannot be multiplied. Use set.");
            return Optional.empty();
        }
        return address.flatMap(found -> leaf.as(Quantity.number(0.01, 100)).map(by -> new Order.Factor(found, by)));
    }

    private HiddenCause readCause(Field field, long start) {
        int mistakesBefore = field.mistakes().count();
        Fields keys = field.fields("label", "lesson", "loop", "set", "events", "ended-by", "remedy");
        require(field, keys, "label", "events");
        HiddenCause cause = new HiddenCause(
                field.key(),
                readText(keys, "label", MAX_LABEL_LENGTH),
                readText(keys, "lesson", MAX_TEXT_LENGTH),
                keys.value("loop", Choice.of(Loop.class)),
                events.assignments(keys, "set"),
                keys.optional("events").map(events::read).orElse(List.of()),
                keys.oneOrMore("ended-by").stream()
                        .flatMap(item -> orderNamed(item).stream())
                        .toList(),
                readRemedy(keys.oneOrMore("remedy")));
        if (field.mistakes().count() > mistakesBefore) {
            return cause;
        }
        if (cause.events().size() > MAX_EVENTS || cause.events().stream().noneMatch(event -> event.at() < start)) {
            field.refuse(field.name() + " needs an event before the start, and may have up to " + MAX_EVENTS + ".");
        } else if (!cause.endedBy().isEmpty()
                && cause.restoringAssignments(system).isEmpty()) {
            field.refuse(
                    "ended-by undoes what an event has set permanently, and " + field.name() + " has no such event.");
        } else {
            refuseIfInvalid(field, cause.applyTo(system));
        }
        return cause;
    }

    /** Reads a list of order keys, which may have pauses between them. */
    private OrderPlan readRemedy(List<Field> items) {
        if (items.size() > OrderPlan.MAX_ORDERS) {
            items.get(0).refuse("A remedy may have " + OrderPlan.MAX_ORDERS + " orders and pauses.");
            return OrderPlan.NOTHING;
        }
        List<OrderPlan.Step> steps = new ArrayList<>();
        long pause = 0;
        for (Field item : items) {
            if (!orders.containsKey(Spelling.fold(item.raw())) && item.raw().matches("\\s*\\d.*")) {
                pause += Time.ofSeconds(item.as(LENGTH).orElse(0.0));
            } else {
                long waited = pause;
                orderNamed(item).ifPresent(order -> steps.add(new OrderPlan.Step(waited, order)));
                pause = 0;
            }
        }
        return new OrderPlan(List.copyOf(steps));
    }

    private Optional<Order> orderNamed(Field item) {
        Order order = orders.get(Spelling.fold(item.asText()));
        if (order == null) {
            item.refuse(Spelling.noSuch("order", item.raw(), orders.keySet()));
        }
        return Optional.ofNullable(order);
    }

    private static void refuseIfInvalid(Field field, Scenario scenario) {
        Validator.flaws(scenario).forEach(flaw -> field.refuse(field.name() + ": " + flaw.sentence()));
        if (maxOperations(scenario) > MAX_OPERATIONS) {
            field.refuse("With " + field.name() + ", a round could have " + Words.count(maxOperations(scenario))
                    + " operations. The limit is " + Words.count(MAX_OPERATIONS)
                    + ", so that par is found in seconds. Scale the traffic and the servers down together.");
            field.mistakes().throwIfAny();
        }
    }

    /** Assumes that each group stays at its highest rate. Closed-loop clients are limited by the par search instead. */
    private static double maxOperations(Scenario scenario) {
        double rates = scenario.owners(Scope.CLIENTS).stream()
                .mapToDouble(group -> scenario.events().stream()
                        .flatMap(event -> event.sets().stream())
                        .filter(set -> set.parameter().equals(ClientParameters.RATE)
                                && set.address().covers(group))
                        .mapToDouble(set -> (Double) set.value())
                        .reduce(scenario.settings(group).get(ClientParameters.RATE), Math::max))
                .sum();
        return rates * Time.seconds(scenario.duration())
                + scenario.events().stream()
                        .flatMap(event -> event.bursts().stream())
                        .mapToDouble(Event.Burst::operations)
                        .sum();
    }

    private static List<Field> entries(Field field, int fewest, int most) {
        List<Field> entries = field.fields();
        if (entries.size() < fewest || entries.size() > most) {
            throw field.mistakes()
                    .fatal(field.line(), "A drill has " + fewest + " to " + most + " " + field.key() + ".");
        }
        return entries;
    }

    private static void refuseDuplicateLabels(Field field, Stream<String> labels) {
        Set<String> seen = new HashSet<>();
        labels.filter(label -> !label.isEmpty() && !seen.add(Spelling.fold(label)))
                .forEach(label -> field.refuse(
                        "Two " + field.key() + " have the label " + Spelling.quote(label) + ". Change one."));
    }

    private static void require(Field field, Fields keys, String... needed) {
        for (String key : needed) {
            if (keys.optional(key).filter(found -> !found.isBlank()).isEmpty()) {
                field.refuse(field.name() + " needs " + Spelling.quote(key) + ".");
            }
        }
    }

    private static String readText(Fields keys, String key, int longest) {
        String text = keys.prose(key).strip();
        if (text.length() > longest) {
            keys.refuse(key, key + " may have " + longest + " characters.");
        }
        return text;
    }
}
