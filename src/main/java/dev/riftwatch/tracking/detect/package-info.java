/** The statistical tests. They read the memory and the partition, and return decisions. */
@NullMarked
package dev.riftwatch.tracking.detect;

import org.jspecify.annotations.NullMarked;
