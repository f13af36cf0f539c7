/**
 * Who has talked to whom, and when. The unit is a <i>contact</i>: a pair that was active in one
 * period, however many events that took.
 */
@NullMarked
package dev.riftwatch.tracking.memory;

import org.jspecify.annotations.NullMarked;
