package retrystorm.teaching.lesson;

/**
 * A figure from outside the simulation.
 *
 * @param reported whether only a third party's retelling vouches for it
 */
record Fact(Value value, String source, boolean reported) {}
