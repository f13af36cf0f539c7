package dev.riftwatch.monitor;

import dev.riftwatch.community.Algorithm;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.tracking.Sensitivity;
import dev.riftwatch.tracking.TrackingSettings;
import dev.riftwatch.tracking.TrackingSettings.Mode;
import java.io.Serializable;

/**
 * How a {@link GraphMonitor} works. All but the windowing may differ after a restore.
 *
 * @param resolution higher gives smaller communities
 * @param minSize the fewest members that an announced community has
 * @param bridges how many bridges and brokers to list; 0 for no {@code bridges} record
 * @param overlapping whether to publish {@code overlap} records
 * @param membership whether to publish {@code membership} records
 * @param rows whether to publish a flat row for each window, and for each community in it
 * @param repeatedTies whether a tie of weight 1 may be chance, as in co-action, and is no evidence
 *     of a change or a surge
 */
public record MonitorSettings(
    Windowing windowing,
    Algorithm algorithm,
    double resolution,
    long seed,
    Mode tracking,
    int minSize,
    Sensitivity sensitivity,
    int bridges,
    boolean overlapping,
    boolean membership,
    boolean rows,
    boolean repeatedTies,
    Paging paging)
    implements Serializable {
  /** The most bridges that can be asked for. */
  public static final int MAX_BRIDGES = 1_000;

  /** In a window of more edges than this, Louvain stands in for Girvan-Newman, which is cubic. */
  public static final int GIRVAN_NEWMAN_EDGES = 2_000;

  private static final long DEFAULT_SEED = 1;

  public MonitorSettings {
    if (algorithm == Algorithm.BIGCLAM) {
      throw new UserException(
          "BigCLAM gives no partition: the monitor runs it for overlapping communities");
    }
    if (!(resolution > 0 && resolution <= 1e6)) {
      throw new UserException(
          Parameter.RESOLUTION + " must be above 0 and at most 1000000, not " + resolution);
    }
    if (minSize < 1) {
      throw new UserException(Parameter.MIN_SIZE + " must be at least 1, not " + minSize);
    }
    if (bridges < 0 || bridges > MAX_BRIDGES) {
      throw new UserException(
          "%s must be from 0 to %d, not %d".formatted(Parameter.BRIDGES, MAX_BRIDGES, bridges));
    }
  }

  public static MonitorSettings defaults(Windowing windowing) {
    return builder(windowing).build();
  }

  /** A builder that starts from the defaults. */
  public static Builder builder(Windowing windowing) {
    return new Builder(windowing);
  }

  /** These settings, for ties that are evidence only once they repeat. */
  public MonitorSettings withRepeatedTies() {
    return new MonitorSettings(
        windowing,
        algorithm,
        resolution,
        seed,
        tracking,
        minSize,
        sensitivity,
        bridges,
        overlapping,
        membership,
        rows,
        true,
        paging);
  }

  TrackingSettings forTracking() {
    return new TrackingSettings(
        windowing, tracking, resolution, minSize, sensitivity, repeatedTies);
  }

  /** Sets the components of the same names. */
  public static final class Builder {
    private final Windowing windowing;
    private Algorithm algorithm = Algorithm.LOUVAIN;
    private double resolution = 1;
    private long seed = DEFAULT_SEED;
    private Mode tracking = Mode.STABLE;
    private int minSize = 5;
    private Sensitivity sensitivity = Sensitivity.NORMAL;
    private int bridges = 20;
    private boolean overlapping;
    private boolean membership;
    private boolean rows;
    private Paging paging = Paging.DEFAULT;

    private Builder(Windowing windowing) {
      this.windowing = windowing;
    }

    public Builder algorithm(Algorithm value) {
      algorithm = value;
      return this;
    }

    public Builder resolution(double value) {
      resolution = value;
      return this;
    }

    public Builder seed(long value) {
      seed = value;
      return this;
    }

    public Builder tracking(Mode value) {
      tracking = value;
      return this;
    }

    public Builder minSize(int value) {
      minSize = value;
      return this;
    }

    public Builder sensitivity(Sensitivity value) {
      sensitivity = value;
      return this;
    }

    public Builder bridges(int value) {
      bridges = value;
      return this;
    }

    public Builder overlapping(boolean value) {
      overlapping = value;
      return this;
    }

    public Builder membership(boolean value) {
      membership = value;
      return this;
    }

    public Builder rows(boolean value) {
      rows = value;
      return this;
    }

    public Builder paging(Paging value) {
      paging = value;
      return this;
    }

    /** The settings, or a {@link UserException} that names the one at fault. */
    public MonitorSettings build() {
      return new MonitorSettings(
          windowing,
          algorithm,
          resolution,
          seed,
          tracking,
          minSize,
          sensitivity,
          bridges,
          overlapping,
          membership,
          rows,
          false,
          paging);
    }
  }
}
