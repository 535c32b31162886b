package retrystorm.teaching.lesson;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A part of an expression.
 *
 * @param word an operator, a constant or a reference such as {@code storm.failed}
 * @param operands the two operands of an operator; otherwise empty
 */
record Term(String word, List<Term> operands, Function<LessonRuns, Value> formula, boolean condition) {
    Term left() {
        return operands.get(0);
    }

    Term right() {
        return operands.get(1);
    }

    /** The parts that an operator joins, or only this term if it has another. */
    Stream<Term> split(String operator) {
        return word.equals(operator) ? operands.stream().flatMap(operand -> operand.split(operator)) : Stream.of(this);
    }

    /** Whether it refers to the learner's run. */
    boolean isYours() {
        return Expression.runOf(word).equals(LessonRuns.YOU)
                || operands.stream().anyMatch(Term::isYours);
    }
}
