package dev.riftwatch.tracking;

import dev.riftwatch.state.SavedState;
import dev.riftwatch.state.StatePart;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Carries on from state format 1, which kept copies of earlier windows in place of a memory. */
final class Format1 {
  private static final String INDEX = "history";

  private Format1() {}

  /** Deletes the parts that only format 1 has. */
  static void removeParts(SavedState state) {
    new StatePart(INDEX, 1)
        .load(state, Format1::readCopies)
        .ifPresent(copies -> Arrays.stream(copies).forEach(copy -> state.remove("ties/" + copy)));
    List.of(INDEX, "arrivals", "sides").forEach(state::remove);
  }

  private static int[] readCopies(DataInput in) throws IOException {
    in.skipBytes(Integer.BYTES + Long.BYTES);
    return StatePart.readInts(in);
  }
}
