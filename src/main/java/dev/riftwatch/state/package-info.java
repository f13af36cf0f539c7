/** What a monitor keeps between runs, as named parts that each have a version. */
@NullMarked
package dev.riftwatch.state;

import org.jspecify.annotations.NullMarked;
