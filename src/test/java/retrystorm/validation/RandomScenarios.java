package retrystorm.validation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import retrystorm.Cases;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.format.ScenarioWriter;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.ServiceName;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;

/** Makes small scenarios that use every parameter, with faults and live changes. */
public final class RandomScenarios {
    private final Random random;
    private boolean hasQueues;

    public RandomScenarios(long seed) {
        random = new Random(KeyedRandom.derive(seed, 0));
    }

    public RandomScenarios withQueues() {
        hasQueues = true;
        return this;
    }

    public Scenario next() {
        List<Owner> services = IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> Owner.service("s" + i))
                .toList();
        Map<Owner, Settings> settings = new LinkedHashMap<>();
        for (int i = 0; i <= random.nextInt(2); i++) {
            Settings loop = random.nextInt(3) == 0
                    ? Settings.DEFAULTS.with(ClientParameters.THINK, 0.5)
                    : Settings.DEFAULTS.with(ClientParameters.RATE, 30.0);
            settings.put(Owner.clients("c" + i), loop.with(ClientParameters.COUNT, 1.0 + random.nextInt(9)));
            settings.put(
                    Owner.call("c" + i, "s0"),
                    Settings.DEFAULTS.with(CallParameters.TIMEOUT, 0.3).with(CallParameters.ATTEMPTS, 3.0));
        }
        for (int i = 0; i < services.size(); i++) {
            boolean overflows = i + 1 < services.size() && random.nextInt(3) == 0;
            settings.put(
                    services.get(i),
                    Settings.DEFAULTS
                            .with(ServiceParameters.QUEUE_LIMIT, 8.0)
                            .with(ServiceParameters.OVERFLOW, overflows ? "s" + (i + 1) : ServiceName.NONE));
            for (int j = i; j < services.size(); j++) {
                if (random.nextInt(j == i ? 6 : 2) == 0) {
                    settings.put(
                            Owner.call("s" + i, "s" + j),
                            Settings.DEFAULTS.with(CallParameters.SHARE, j == i ? 0.3 : 1));
                }
            }
        }
        if (hasQueues) {
            addQueues(settings, services);
        }
        Scenario scenario = new Scenario("Random", "", random.nextLong(), 12 * Time.SECOND, settings, List.of());
        // Reading it back puts the calls to queues where a file has them.
        scenario = hasQueues ? Cases.yaml(ScenarioWriter.write(scenario)) : scenario;
        for (int i = 0; i < 30; i++) {
            scenario = ifLegal(scenario, scenario.with(assignment(scenario)));
        }
        for (int i = 0; i < 14; i++) {
            long at = random.nextInt(100) * Edits.TICK;
            scenario = ifLegal(scenario, scenario.withEvent(event(scenario, at)));
        }
        return scenario;
    }

    /** The first queue is called by a client group, and the second by the first or by a service. */
    private void addQueues(Map<Owner, Settings> settings, List<Owner> services) {
        for (int i = 0; i <= random.nextInt(2); i++) {
            Owner queue = Owner.queue("q" + i);
            Owner callee = pick(services);
            String caller = i == 0 ? "c0" : callee.name().equals("s0") || random.nextBoolean() ? "q0" : "s0";
            settings.put(Owner.call(caller, queue), Settings.DEFAULTS);
            settings.put(
                    queue,
                    Settings.DEFAULTS
                            .with(QueueParameters.CONSUMERS, pick(List.of(1.0, 20.0)))
                            .with(QueueParameters.VISIBILITY, pick(List.of(0.05, 1.0)))
                            .with(QueueParameters.DUE, 1.0));
            settings.put(Owner.call(queue.name(), callee), Settings.DEFAULTS);
        }
    }

    public Assignment<?> assignment(Scenario scenario) {
        Owner owner = pick(scenario.owners());
        Parameter<?> parameter = pick(
                Parameters.of(owner.scope()).stream().filter(Parameter::live).toList());
        return new Address<>(random.nextInt(4) == 0 ? null : owner, parameter).toText(value(parameter));
    }

    private Event event(Scenario scenario, long at) {
        if (random.nextInt(5) == 0) {
            return new Event(
                    at,
                    0,
                    0,
                    Event.Kind.FAULT,
                    "A burst, \"quoted\": #1",
                    List.of(),
                    List.of(new Event.Burst(scenario.owners().get(0), random.nextInt(60))),
                    false);
        }
        Assignment<?> set = random.nextInt(4) == 0
                ? new Address<>(pick(scenario.owners(Scope.SERVICES)), ServiceParameters.STATE)
                        .toText(pick(List.of("down", "stalled")))
                : assignment(scenario);
        return new Event(
                at,
                random.nextInt(3) * Time.SECOND,
                random.nextInt(5) == 0 ? 2 * Time.SECOND : 0,
                pick(List.of(Event.Kind.values())),
                "",
                List.of(set),
                List.of(),
                false);
    }

    private String value(Parameter<?> parameter) {
        if (parameter.type() instanceof Quantity quantity) {
            List<Double> stops = parameter.sliderScale().stops();
            // Leans to the low end, where limits bite.
            return quantity.print(stops.get(Math.min(random.nextInt(stops.size()), random.nextInt(2 * stops.size()))));
        }
        return pick(
                (parameter.type() instanceof ChoiceSet<?> set ? set.choice() : (Choice<?>) parameter.type()).words());
    }

    private static Scenario ifLegal(Scenario old, Scenario changed) {
        return Validator.flaws(changed).isEmpty() ? changed : old;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
