package dev.riftwatch.tracking;

import dev.riftwatch.tracking.partition.Group;

/** Two communities that may have drawn together. */
record Neighbours(Group community, Group other) {}
