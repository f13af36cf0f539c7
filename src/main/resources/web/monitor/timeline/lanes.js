// Chooses the communities that an alluvial diagram shows, and their order from top to bottom.

import { isAliveAt, partiesTo, sizeAt } from "../story.js";

/** @import { Bloc, Scene } from "../story.js" */
/** @import { Change, Lifeline } from "../types.js" */

/** So many of the largest are shown whatever else happens. */
const LANDMARKS = 6;

/**
 * @param {Scene} scene
 * @param {Change[]} changes the splits and merges in the scene's range, oldest first
 * @param {number[]} columns the windows that are drawn
 * @param {number} capacity how many communities fit in a column
 */
export function chooseLanes({ story, focus }, changes, columns, capacity) {
  const area = (/** @type {Lifeline} */ line) => d3.sum(columns, (index) => sizeAt(line, index));
  const visible = [...story.lifelines.values()].filter((line) =>
    columns.some((index) => isAliveAt(line, index)),
  );
  const largest = d3.sort(visible, (line) => -area(line)).map((line) => [line.id]);
  const families = changes.map(partiesTo).reverse();
  const wanted = [
    focus,
    ...families.filter((ids) => ids.some((id) => focus.includes(id))),
    ...largest.slice(0, LANDMARKS),
    ...families,
    ...largest,
  ];

  const waiting = d3.index(visible, (line) => line.id);
  const chosen = [];
  let used = columns.map(() => 0);
  for (const ids of wanted) {
    const lines = ids.flatMap((id) => waiting.get(id) ?? []);
    const after = used.map((n, c) => n + lines.filter((l) => isAliveAt(l, columns[c])).length);
    if (Math.max(...after) <= capacity || ids === focus) {
      used = after;
      chosen.push(...lines);
      lines.forEach((line) => waiting.delete(line.id));
    }
  }
  return order(chosen, changes, story.blocs);
}

/**
 * Puts the parties to each change side by side, so that few ribbons cross. The part that parts last
 * or joins first must lie nearest to the whole, so it is placed last.
 * @param {Lifeline[]} lanes
 * @param {Change[]} changes
 * @param {Bloc[]} blocs
 */
function order(lanes, changes, blocs) {
  const chains = new Map(d3.sort(lanes, (line) => line.id).map((line) => [line.id, [line]]));
  const splits = changes.filter(({ change }) => change === "split");
  const merges = changes.filter(({ change }) => change === "merged").reverse();
  // A bloc that changes sides may have no lane: its ribbon starts at the community that it left.
  const sources = new Map(blocs.map(({ id, split }) => [id, split.from[0].id]));
  const laneOf = (/** @type {number} */ id) => (chains.has(id) ? id : (sources.get(id) ?? id));
  for (const change of [...splits, ...merges]) {
    const whole = (change.change === "split" ? change.from : change.to)[0].id;
    for (const part of partiesTo(change).map(laneOf)) {
      const [host, guest] = [chains.get(whole), chains.get(part)];
      if (host && guest && host !== guest) {
        const joined = join(host, whole, guest, part);
        joined.forEach((line) => chains.set(line.id, joined));
      }
    }
  }
  return [...new Set(chains.values())].flat();
}

/**
 * One chain from two, with `part` of the guest as near as may be to `whole` of the host.
 * @param {Lifeline[]} host
 * @param {number} whole
 * @param {Lifeline[]} guest
 * @param {number} part
 */
function join(host, whole, guest, part) {
  const at = host.findIndex((line) => line.id === whole);
  const above = at < (host.length - 1) / 2;
  const partLeads = guest.findIndex((line) => line.id === part) <= (guest.length - 1) / 2;
  const facing = partLeads === above ? guest.toReversed() : guest;
  if (guest.length === 1) return host.toSpliced(above ? at : at + 1, 0, ...guest);
  return above ? [...facing, ...host] : [...host, ...facing];
}
