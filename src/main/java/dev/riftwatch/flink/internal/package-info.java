/**
 * Thin wrappers around those of Flink's classes that are not its public API, so that an upgrade of
 * Flink is met here.
 */
@NullMarked
package dev.riftwatch.flink.internal;

import org.jspecify.annotations.NullMarked;
