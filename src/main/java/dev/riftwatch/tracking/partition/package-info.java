/** The tracked partition. All that can change about a group is owned by {@code Groups}. */
@NullMarked
package dev.riftwatch.tracking.partition;

import org.jspecify.annotations.NullMarked;
