/** Turns decisions into ids and records, in terms of the members who are in the window. */
@NullMarked
package dev.riftwatch.tracking.lifecycle;

import org.jspecify.annotations.NullMarked;
