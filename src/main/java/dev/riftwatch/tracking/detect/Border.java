package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.memory.ContactSample;

/**
 * The contacts in and between two sets of nodes. The likelihoods are those of Karrer and Newman,
 * "Stochastic blockmodels and community structure in networks" (2011).
 *
 * @param insideA the contacts within the first set
 * @param cross the contacts between the sets
 */
record Border(int sizeA, int sizeB, double insideA, double insideB, double cross) {
  /** The border between the places labelled 0 and 1, in the newest so many periods. */
  static Border of(ContactSample sample, int periods, int[] sides) {
    return of(sample, 0, periods, sides);
  }

  /** The same, from one age up to another. */
  static Border of(ContactSample sample, int fromAge, int toAge, int[] sides) {
    double[] sums = new double[3];
    boolean[] active = new boolean[sides.length];
    for (int contact = sample.within(fromAge); contact < sample.within(toAge); contact++) {
      int first = sample.firsts()[sample.pair(contact)];
      int second = sample.seconds()[sample.pair(contact)];
      sums[sides[first] + sides[second]] += sample.value(contact);
      active[first] = true;
      active[second] = true;
    }
    int[] sizes = new int[2];
    for (int place = 0; place < sides.length; place++) {
      sizes[sides[place]] += active[place] ? 1 : 0;
    }
    return new Border(sizes[0], sizes[1], sums[0], sums[2], sums[1]);
  }

  /** The contacts across, over those that would cross if the sets were well mixed. */
  double closeness() {
    return cross == 0 ? 0 : cross / endsA() + cross / endsB();
  }

  /**
   * The log-likelihood ratio of two groups against one, over the cost of naming them. A search
   * among well-mixed nodes does not reach 1.
   */
  double distinctness() {
    if (closeness() >= 1 || endsA() == 0 || endsB() == 0) {
      return 0;
    }
    double ends = endsA() + endsB();
    double contrast =
        Chance.logRatio(insideA, endsA() * endsA() / (2 * ends))
            + Chance.logRatio(insideB, endsB() * endsB() / (2 * ends))
            + Chance.logRatio(cross, endsA() * endsB() / ends);
    return contrast / Chance.logChoices(sizeA, sizeB);
  }

  private double endsA() {
    return 2 * insideA + cross;
  }

  private double endsB() {
    return 2 * insideB + cross;
  }
}
