package dev.riftwatch.tracking.partition;

import dev.riftwatch.state.SavedState;
import dev.riftwatch.state.StatePart;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** Stores the next id, the groups, each node's slot and the pending merges, each as a part. */
public final class GroupsCodec {
  private final Groups groups;
  private final StatePart idsPart = new StatePart("ids", 1);
  private final StatePart groupsPart = new StatePart("groups", 2);
  private final StatePart slotsPart = new StatePart("slots", 1);
  private final StatePart pendingPart = new StatePart("pending-merges", 1);

  public GroupsCodec(Groups groups) {
    this.groups = groups;
  }

  /** Writes the parts that changed since the last save or load. */
  public void save(SavedState state) {
    idsPart.save(state, out -> out.writeLong(groups.nextId()));
    if (groups.slotBound() == 0) {
      groupsPart.remove(state);
      slotsPart.remove(state);
    } else {
      groupsPart.save(state, this::writeGroups);
      slotsPart.save(state, this::writeSlots);
    }
    if (groups.pendingMerges().isEmpty()) {
      pendingPart.remove(state);
    } else {
      pendingPart.save(state, this::writePendingMerges);
    }
  }

  /** Fills an empty partition from a save. */
  public void load(SavedState state) {
    idsPart.load(state, DataInput::readLong).ifPresent(groups::resumeIds);
    groupsPart.loadAnyVersion(state, this::readGroups);
    pendingPart.load(state, this::readPendingMerges);
    int[] slots = slotsPart.load(state, StatePart::readInts).orElse(new int[0]);
    groups.ensureNodes(slots.length);
    for (int node = 0; node < slots.length; node++) {
      if (slots[node] != Groups.NONE) {
        groups.move(node, groups.at(slots[node]));
      }
    }
    groups.refresh();
  }

  private void writeSlots(DataOutput out) throws IOException {
    int[] slots = groups.slots();
    int length = slots.length;
    while (length > 0 && slots[length - 1] == Groups.NONE) {
      length--;
    }
    StatePart.writeInts(out, slots, length);
  }

  private void writePendingMerges(DataOutput out) throws IOException {
    out.writeInt(groups.pendingMerges().size());
    for (PendingMerge merge : groups.pendingMerges()) {
      out.writeInt(merge.side().slot);
      out.writeInt(merge.other().slot);
      out.writeDouble(merge.pValue());
    }
  }

  private Groups readPendingMerges(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      groups.addPendingMerge(
          new PendingMerge(groups.at(in.readInt()), groups.at(in.readInt()), in.readDouble()));
    }
    return groups;
  }

  private void writeGroups(DataOutput out) throws IOException {
    List<Group> all = groups.all();
    out.writeInt(all.size());
    for (Group group : all) {
      out.writeInt(group.slot);
      out.writeLong(group.id);
      out.writeInt(group.announcedSize);
      out.writeInt(group.mergedAt);
      out.writeLong(group.unexamined);
      out.writeBoolean(group.hasSides);
      out.writeDouble(group.cohesion.inside());
      out.writeDouble(group.cohesion.expected());
      out.writeDouble(group.cohesion.possible());
      out.writeDouble(group.strain.level());
      out.writeInt(group.strain.seenAt());
      out.writeInt(group.partings.size());
      for (Int2IntMap.Entry parting : group.partings.int2IntEntrySet()) {
        out.writeInt(parting.getIntKey());
        out.writeInt(parting.getIntValue());
      }
    }
  }

  private Groups readGroups(DataInput in, int version) throws IOException {
    for (int count = in.readInt(); count > 0; count--) {
      Group group = groups.occupy(in.readInt());
      group.id = in.readLong();
      group.announcedSize = in.readInt();
      if (version == 1) {
        readRestOfVersion1(in, group);
      } else {
        readRest(in, group);
      }
    }
    return groups;
  }

  private static void readRest(DataInput in, Group group) throws IOException {
    group.mergedAt = in.readInt();
    group.unexamined = in.readLong();
    group.hasSides = in.readBoolean();
    group.cohesion = new Cohesion(in.readDouble(), in.readDouble(), in.readDouble());
    group.strain = new Strain(in.readDouble(), in.readInt());
    for (int left = in.readInt(); left > 0; left--) {
      group.partings.put(in.readInt(), in.readInt());
    }
  }

  /** Of another method's running figures, only an open episode of strain still means anything. */
  private void readRestOfVersion1(DataInput in, Group group) throws IOException {
    in.skipBytes(2 * Integer.BYTES + Long.BYTES);
    StatePart.readInts(in);
    in.skipBytes(3 * Long.BYTES + 3 * Double.BYTES);
    group.strain = new Strain(in.readDouble(), in.readBoolean() ? groups.newestPeriod() : 0);
    in.skipBytes(Integer.BYTES);
    StatePart.readInts(in);
  }
}
