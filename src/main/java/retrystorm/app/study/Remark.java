package retrystorm.app.study;

import retrystorm.picture.story.Sentence;

/** A line of text, with the tone that colours it. */
public record Remark(String text, Sentence.Tone tone) {}
