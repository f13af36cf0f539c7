package dev.riftwatch.flink.analysis;

import dev.riftwatch.state.SavedState;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** What a monitor saves, kept in the current key's state. */
final class KeyedSavedState implements SavedState {
  private final MapState<String, byte[]> parts;

  KeyedSavedState(KeyedStateStore store) {
    parts =
        store.getMapState(
            new MapStateDescriptor<>(
                "monitor", Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
  }

  @Override
  public void put(String part, byte[] bytes) {
    ThrowingRunnable.unchecked(() -> parts.put(part, bytes)).run();
  }

  @Override
  public byte @Nullable [] get(String part) {
    return Failable.get(() -> parts.get(part));
  }

  @Override
  public void remove(String part) {
    ThrowingRunnable.unchecked(() -> parts.remove(part)).run();
  }
}
