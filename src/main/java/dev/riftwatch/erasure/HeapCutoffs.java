package dev.riftwatch.erasure;

import dev.riftwatch.erasure.Erasures.Aim;
import dev.riftwatch.erasure.Erasures.Cutoff;
import dev.riftwatch.graph.Dictionary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cutoffs on the heap. */
public final class HeapCutoffs implements Erasures.Cutoffs {
  private record Keyed(Dictionary keys, List<Cutoff> cutoffs) {}

  private final Map<Aim, Keyed> tables = new EnumMap<>(Aim.class);

  public boolean isEmpty() {
    return tables.isEmpty();
  }

  @Override
  public void put(Aim aim, byte[] bytes, int from, int to, Cutoff cutoff) {
    Keyed table =
        tables.computeIfAbsent(aim, unused -> new Keyed(new Dictionary(), new ArrayList<>()));
    int key = table.keys.findOrPut(bytes, from, to, table.cutoffs.size());
    if (key == table.cutoffs.size()) {
      table.cutoffs.add(cutoff);
    } else {
      table.cutoffs.set(key, cutoff);
    }
  }

  @Override
  public @Nullable Cutoff get(Aim aim, byte[] bytes, int from, int to) {
    Keyed table = tables.get(aim);
    if (table == null) {
      return null;
    }
    int key = table.keys.find(bytes, from, to);
    return key == Dictionary.ABSENT ? null : table.cutoffs.get(key);
  }
}
