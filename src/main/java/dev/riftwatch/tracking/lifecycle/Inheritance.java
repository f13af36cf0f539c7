package dev.riftwatch.tracking.lifecycle;

import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.state.SavedState;
import dev.riftwatch.state.StatePart;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The ids of another monitor's communities, while they wait for heirs. Each goes to the newborn
 * community that has most of its members, so that identity outlasts a change of window.
 */
public final class Inheritance {
  /** A hash table that is half full, and the saved copy. */
  private static final long BYTES_PER_MEMBER = 48;

  private record IdClaim(Group heir, long id, int common) {}

  private final Groups groups;
  private final NodeNames names;
  private final long patience;
  private final StatePart part = new StatePart("inheritance", 1);
  private Long2LongMap idsByMember = new Long2LongOpenHashMap(0);
  private long expiresAt;
  private boolean isChanged;

  public Inheritance(Groups groups, NodeNames names, Windowing windowing) {
    this.groups = groups;
    this.names = names;
    patience = DeadCommunities.retention(windowing);
  }

  /** Takes the ids over, before the first window has given out any. */
  public void receive(FormerCommunities former, long now) {
    groups.resumeIds(former.firstFreeId());
    idsByMember = former.livingIds();
    expiresAt = now + patience;
    isChanged = true;
  }

  /** Holds back the births of a window that is too young to show whole communities. */
  public void postponeBirths(Decisions decisions) {
    if (!idsByMember.isEmpty()) {
      decisions.births.clear();
    }
  }

  /** When the ids that are left are given up. */
  public OptionalLong expiry() {
    return idsByMember.isEmpty() ? OptionalLong.empty() : OptionalLong.of(expiresAt);
  }

  public void expire(long now) {
    if (!idsByMember.isEmpty() && now >= expiresAt) {
      idsByMember = new Long2LongOpenHashMap(0);
      isChanged = true;
    }
  }

  /** Gives ids to those of these groups that are heirs. They are about to be announced. */
  void bequeath(List<Group> newborn) {
    if (idsByMember.isEmpty() || newborn.isEmpty()) {
      return;
    }
    Set<Group> heirs = new HashSet<>();
    LongSet given = new LongOpenHashSet();
    for (IdClaim claim : strongestFirst(newborn)) {
      if (!heirs.contains(claim.heir) && given.add(claim.id)) {
        heirs.add(claim.heir);
        groups.identify(claim.heir, claim.id);
      }
    }
    if (!given.isEmpty()) {
      idsByMember.values().removeIf(given::contains);
      isChanged = true;
    }
  }

  /** About how much heap it takes. */
  public long bytes() {
    return BYTES_PER_MEMBER * idsByMember.size();
  }

  public void save(SavedState state) {
    if (isChanged && idsByMember.isEmpty()) {
      part.remove(state);
    } else if (isChanged) {
      part.save(state, this::write);
    }
    isChanged = false;
  }

  public void load(SavedState state) {
    part.load(state, this::read);
  }

  /** A claim needs a third of the smaller of the two communities in common. */
  private List<IdClaim> strongestFirst(List<Group> newborn) {
    Long2IntOpenHashMap formerSizes = new Long2IntOpenHashMap();
    idsByMember.values().forEach(id -> formerSizes.addTo(id, 1));
    List<IdClaim> claims = new ArrayList<>();
    for (Group group : newborn) {
      Long2IntOpenHashMap overlaps = new Long2IntOpenHashMap();
      group
          .members()
          .intStream()
          .mapToLong(node -> FormerCommunities.hash(names.name(node)))
          .filter(idsByMember::containsKey)
          .forEach(member -> overlaps.addTo(idsByMember.get(member), 1));
      overlaps.long2IntEntrySet().stream()
          .map(overlap -> new IdClaim(group, overlap.getLongKey(), overlap.getIntValue()))
          .filter(claim -> 3L * claim.common >= Math.min(group.size(), formerSizes.get(claim.id)))
          .forEach(claims::add);
    }
    claims.sort(Comparator.comparingInt(IdClaim::common).reversed().thenComparingLong(IdClaim::id));
    return claims;
  }

  private void write(DataOutput out) throws IOException {
    out.writeLong(expiresAt);
    out.writeInt(idsByMember.size());
    for (long member : idsByMember.keySet().longStream().sorted().toArray()) {
      out.writeLong(member);
      out.writeLong(idsByMember.get(member));
    }
  }

  private Inheritance read(DataInput in) throws IOException {
    expiresAt = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      idsByMember.put(in.readLong(), in.readLong());
    }
    return this;
  }
}
