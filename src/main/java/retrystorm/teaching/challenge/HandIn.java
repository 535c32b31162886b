package retrystorm.teaching.challenge;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.FormatVersion;
import retrystorm.format.ScenarioWriter;
import retrystorm.format.YamlTree;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Validator;

/** A student's work: a name, settings and written answers. It has no score, since marking works that out afresh. */
public record HandIn(String student, List<Assignment<?>> policy, Map<String, String> answers) {
    public static final HandIn BLANK = new HandIn("", List.of(), Map.of());
    public static final int MAX_BYTES = 100_000;
    private static final String ID = "student-id";
    private static final String EXAMPLE = "A hand-in has challenge, student, set and answers.";

    public String write(Challenge challenge) {
        YamlTree file =
                YamlTree.versioned().text("challenge", challenge.title()).text("student", student);
        if (challenge.isProblemSet()) {
            file.text(ID, challenge.variant().id());
        }
        policy.forEach(set -> ScenarioWriter.writeAssignment(file.branch("set", YamlTree::block), set));
        answers.forEach((key, answer) -> file.branch("answers", YamlTree::block).text(key, answer));
        return file.write();
    }

    /** The file's text. Throws {@link BadInputException} if it is too long to be marked. */
    public String toHandIn(Challenge challenge) {
        if (challenge.isProblemSet()) {
            StudentVariant.requireId(challenge.variant().id());
        }
        for (NumericQuestion question : challenge.numericQuestions()) {
            String typed = answers.getOrDefault(question.key(), "");
            if (!typed.isBlank()) {
                int number = challenge.numericQuestions().indexOf(question) + 1;
                BadInputException.withPrefix(
                        "Correct your answer to question " + number + ". ", () -> question.parse(typed));
            }
        }
        String text = write(challenge);
        if (text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw new BadInputException("Your answers are past the limit of 100 kB for a hand-in. Shorten them.");
        }
        return text;
    }

    /** The student ID that a hand-in for a problem set was made with; empty if it has none. */
    public static String studentIdIn(String text, String file) {
        return FormatVersion.root(text, new FileErrors(file), EXAMPLE)
                .allFields()
                .identifier(ID);
    }

    /** Reads what it can. What is wrong goes to {@code mistakes}; if nothing can be read, it throws. */
    public static HandIn read(String text, Challenge challenge, FileErrors mistakes) {
        Field root = FormatVersion.root(text, mistakes, EXAMPLE);
        Fields top = root.fields("version", "challenge", "student", ID, "set", "answers");
        String student = top.identifier("student");
        Map<String, String> answers = new LinkedHashMap<>();
        String[] questions = Stream.concat(
                        challenge.questions().keySet().stream(),
                        challenge.numericQuestions().stream().map(NumericQuestion::key))
                .toArray(String[]::new);
        top.section("answers", questions).byKey().forEach((key, field) -> answers.put(key, field.asTyped()));
        String title = top.prose("challenge");
        UnaryOperator<String> plain = name -> Spelling.fold(StringUtils.normalizeSpace(name));
        if (Stream.of(challenge.title(), challenge.folder().name()).map(plain).noneMatch(plain.apply(title)::equals)) {
            String problem = title.isBlank()
                    ? "It does not say which challenge it is for."
                    : "It is for another challenge, " + Spelling.quote(title) + ".";
            top.optional("challenge").orElse(root).refuse(problem);
            return new HandIn(student, List.of(), answers);
        }
        List<Assignment<?>> policy = new EventReader(challenge.first()).assignments(top, "set");
        top.optional("set").ifPresent(set -> set.attempt(() -> challenge.enforce(policy)));
        return new HandIn(student, policy, answers);
    }

    /** Reads it, and leaves out whatever the challenge does not allow. */
    public static HandIn salvage(String text, String file, Challenge challenge) {
        HandIn read = read(text, challenge, new FileErrors(file));
        List<Assignment<?>> allowed = new ArrayList<>(read.policy());
        allowed.removeIf(set -> challenge
                .allowanceFor(set.address())
                .filter(allowance -> allowance.allows(set))
                .isEmpty());
        boolean sound = challenge.incidents().values().stream()
                .allMatch(incident -> Validator.flaws(incident.withAll(allowed)).isEmpty());
        return new HandIn(read.student(), sound ? allowed : List.of(), read.answers());
    }

    /** Reads one that must be free of mistakes. */
    public static HandIn strictly(String text, String file, Challenge challenge) {
        FileErrors mistakes = new FileErrors(file);
        HandIn handIn = read(text, challenge, mistakes);
        mistakes.throwIfAny();
        return handIn;
    }
}
