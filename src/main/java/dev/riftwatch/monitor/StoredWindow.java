package dev.riftwatch.monitor;

import dev.riftwatch.graph.LiveGraph;
import java.util.function.LongConsumer;

/** The edges of a graph's last closed window, which its monitor does not save. */
@FunctionalInterface
public interface StoredWindow {
  /**
   * Stages the window's slides on a graph, oldest first.
   *
   * @param staged is to be given each slide's end once the slide is staged, and commits it
   */
  void replay(LiveGraph graph, LongConsumer staged);
}
