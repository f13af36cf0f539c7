package dev.riftwatch.tracking.partition;

/**
 * Two sides that a search found to have come together. A merge needs parts that have been
 * announced, so they are published apart for one window first.
 *
 * @param pValue allows for that search
 */
public record PendingMerge(Group side, Group other, double pValue) {}
