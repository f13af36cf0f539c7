package dev.riftwatch.analysis;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;
/** A graph with no vacant number, and what its nodes are called. */
public record NamedGraph(Graph graph, NodeNames names) {}
