package retrystorm.format;

import java.util.List;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Switch;

/** Writes a scenario as a person would: only what differs from the defaults, and an event to a line. */
public final class ScenarioWriter {
    private ScenarioWriter() {}

    public static String write(Scenario scenario) {
        YamlTree file = YamlTree.versioned()
                .text("name", scenario.name())
                .text("description", scenario.description())
                .value("seed", String.valueOf(scenario.seed()))
                .value("duration", Words.exact(scenario.duration()));
        for (Owner owner : scenario.owners()) {
            if (owner.scope() != Scope.CALLS) {
                YamlTree own = file.branch(owner.scope().key(), YamlTree::block).branch(owner.name(), YamlTree::block);
                writeSettings(own, scenario, owner);
                for (Owner site : scenario.callsFrom(owner)) {
                    YamlTree calls = own.branch("calls", YamlTree::block);
                    writeSettings(calls.branch(site.callee(), YamlTree::block), scenario, site);
                }
            }
        }
        List<YamlTree> events =
                scenario.events().stream().map(ScenarioWriter::event).toList();
        List<YamlTree> switches =
                scenario.switches().stream().map(ScenarioWriter::switchTree).toList();
        return file.list("events", events).list("switches", switches).write();
    }

    /** Writes an event on one line. */
    public static String write(Event event) {
        return event(event).write().strip();
    }

    public static <T> void writeAssignment(YamlTree tree, Assignment<T> assignment) {
        tree.value(assignment.address().path(), assignment.parameter().type(), assignment.value());
    }

    private static void writeSettings(YamlTree tree, Scenario scenario, Owner owner) {
        Settings settings = scenario.settings(owner);
        Parameters.of(owner.scope()).stream()
                .filter(parameter -> !settings.isDefault(parameter))
                .forEach(parameter -> writeSetting(tree, settings, parameter));
    }

    private static <T> void writeSetting(YamlTree tree, Settings settings, Parameter<T> parameter) {
        String key = parameter.key();
        int dot = key.indexOf('.');
        YamlTree section = dot < 0 ? tree : tree.branch(key.substring(0, dot), YamlTree::inline);
        section.value(key.substring(dot + 1), parameter.type(), settings.get(parameter));
    }

    private static YamlTree switchTree(Switch offered) {
        YamlTree tree = YamlTree.block().text("label", offered.label()).text("help", offered.help());
        offered.on().forEach(set -> writeAssignment(tree.branch("set", YamlTree::inline), set));
        offered.off().forEach(set -> writeAssignment(tree.branch("otherwise", YamlTree::inline), set));
        return tree;
    }

    private static YamlTree event(Event event) {
        YamlTree tree = YamlTree.inline().value("at", Words.exact(event.at()));
        if (event.duration() > 0) {
            tree.value("for", Words.exact(event.duration()));
        }
        if (event.ramp() > 0) {
            tree.value("over", Words.exact(event.ramp()));
        }
        if (event.kind() == Event.Kind.ACTION) {
            tree.value("kind", "action");
        }
        tree.text("label", event.label());
        event.sets().forEach(assignment -> writeAssignment(tree.branch("set", YamlTree::inline), assignment));
        for (Event.Burst burst : event.bursts()) {
            tree.branch("burst", YamlTree::inline).value(burst.group().name(), String.valueOf(burst.operations()));
        }
        return tree;
    }
}
