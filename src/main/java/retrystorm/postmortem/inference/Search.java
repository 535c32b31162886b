package retrystorm.postmortem.inference;

/**
 * How an analysis came by its versions.
 *
 * @param endingSetAside whether some fit every answer but the one on what ended the outage
 */
public record Search(int tried, boolean endingSetAside) {}
