/** Which events the erasing ops erase, for a window and for a file alike. */
@NullMarked
package dev.riftwatch.erasure;

import org.jspecify.annotations.NullMarked;
