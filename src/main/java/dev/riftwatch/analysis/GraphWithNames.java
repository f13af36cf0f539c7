package dev.riftwatch.analysis;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;

/** A graph with no vacant number, and what its nodes are called. */
public record GraphWithNames(Graph graph, NodeNames names) {}
