package dev.riftwatch.monitor;

import dev.riftwatch.state.SavedState;
import java.util.Map;
import java.util.TreeMap;

/** Saved state that lives in a map. */
public record MemoryState(Map<String, byte[]> parts) implements SavedState {
  public MemoryState() {
    this(new TreeMap<>());
  }

  @Override
  public void put(String part, byte[] bytes) {
    parts.put(part, bytes);
  }

  @Override
  public byte[] get(String part) {
    return parts.get(part);
  }

  @Override
  public void remove(String part) {
    parts.remove(part);
  }
}
