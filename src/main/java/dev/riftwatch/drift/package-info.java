/** Notices when a whole graph's modularity leaves its usual level. */
@NullMarked
package dev.riftwatch.drift;

import org.jspecify.annotations.NullMarked;
