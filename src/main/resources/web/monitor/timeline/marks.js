// What is written on an alluvial diagram: signs for events, names, and a member's path.

import { svg } from "../../shared/dom.js";
import { shorten } from "../../shared/format.js";
import { showTooltip } from "../../shared/tooltip.js";
import { RULES, VISIBLE_STRAIN, ruleOf, sign } from "../labels.js";
import { communityAt, strainAt } from "../story.js";
import { fullTime } from "../time.js";
import { eventView, go } from "../view.js";
import { middle } from "./layout.js";

/** @import { Scene, Story } from "../story.js" */
/** @import { Alert, Change, Lifeline } from "../types.js" */
/** @import { Column, Step } from "./layout.js" */
/** @typedef {{event: Alert | Change, chosen: boolean, x: number, y: number}} Spot */

const LETTER_WIDTH = 6.4;
const LETTER_HEIGHT = 10;
const SIGN_RADIUS = 8;
const NAME_INSET = SIGN_RADIUS + 4;

/**
 * Where signs go: on the forks, junctions and cracks that can be seen, but not on one another.
 * @param {Step[]} steps
 * @param {Scene} scene
 */
export function signSpots(steps, { story, event: selected }) {
  const chosen = selected && (story.changeOf(selected) ?? selected);
  const strains = story.alerts.filter(({ rule }) => rule === "strain");
  const all = [
    ...steps.flatMap((step) => step.changes.flatMap((change) => forkSpot(change, step))),
    ...strains.flatMap((alert) => crackSpot(alert, story.indexAt(alert.windowEnd), steps)),
  ].map((spot) => ({ ...spot, chosen: spot.event === chosen }));
  /** @type {Spot[]} */
  const kept = [];
  for (const spot of d3.sort(all, (each) => !each.chosen)) {
    const apart = kept.every(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) > 2 * SIGN_RADIUS);
    if (apart) kept.push(spot);
  }
  return kept;
}

/**
 * On the whole, just before it parts or just after it has joined. If the whole is not shown, on a
 * part, which would otherwise seem to be born or to die.
 * @param {Change} event
 * @param {Step} step
 */
function forkSpot(event, { before, after, changes }) {
  const isSplit = event.change === "split";
  const [trunk, branches] = isSplit ? [before, after] : [after, before];
  const [[whole], parts] = isSplit ? [event.from, event.to] : [event.to, event.from];
  const stem = trunk.blocks.get(whole.id);
  const at = changes.indexOf(event);
  const onTheWay = isSplit ? changes.slice(at + 1) : changes.slice(0, at).reverse();
  const ends = new Set(parts.map((part) => follow(part.id, onTheWay, isSplit)));
  const twigs = [...ends].flatMap((id) => branches.blocks.get(id) ?? []);
  const blocks = stem ? (twigs.length > 1 ? [stem] : []) : twigs.slice(0, 1);
  return blocks.map((block) => ({ event, x: trunk.x, y: middle(block) }));
}

/**
 * The community that holds a part after the merges among these changes or, going back, before the
 * splits. A bloc that changes sides is in neither column under an id of its own.
 * @param {number} id
 * @param {Change[]} changes nearest first
 * @param {boolean} forwards
 */
function follow(id, changes, forwards) {
  return changes.reduce((holder, { from, to }) => {
    const [parts, wholes] = forwards ? [from, to] : [to, from];
    return wholes.length === 1 && parts.some((part) => part.id === holder) ? wholes[0].id : holder;
  }, id);
}

/**
 * @param {Alert} event
 * @param {number} index its window's
 * @param {Step[]} steps
 */
function crackSpot(event, index, steps) {
  const step = steps.find(({ before, after }) => before.index < index && index <= after.index);
  const block = step?.before.blocks.get(event.community ?? NaN);
  return step && block ? [{ event, x: step.before.x, y: middle(block) }] : [];
}

/**
 * @param {Spot} spot
 * @param {Story} story
 */
export function eventSign({ event, chosen, x, y }, story) {
  const rule = ruleOf(event);
  const alert = event.type === "alert" ? event : story.alertOf(event);
  const title = `${RULES[rule].title} at ${fullTime(story, event.windowEnd)}`;
  const mark = sign(rule, x, y, SIGN_RADIUS * (chosen ? 1.4 : 1));
  mark.onpointermove = (pointer) => showTooltip(pointer, [title, alert?.message]);
  mark.onclick = () => go(eventView(alert ?? event));
  return mark;
}

/**
 * The id and top member, or else the id, on the last stretch that is thick, level and clear: the
 * member is a recent one.
 * @param {Lifeline} line
 * @param {Column[]} columns
 * @param {Spot[]} signs
 */
export function streamName(line, columns, signs) {
  for (const text of [`${line.id} · ${shorten(line.leader, 16)}`, String(line.id)]) {
    for (const column of columns.toReversed()) {
      const left = column.x + NAME_INSET;
      const right = left + text.length * LETTER_WIDTH;
      const end = columns.findIndex(({ x }) => x >= right);
      const y = levelWithin(line, columns.slice(columns.indexOf(column), end + 1));
      const hides = (/** @type {Spot} */ spot) =>
        Math.abs(spot.y - y) < NAME_INSET && spot.x > column.x && spot.x < right + SIGN_RADIUS;
      if (!isNaN(y) && !signs.some(hides)) return svg("text", { x: left, y: y + 4 }, text);
    }
  }
  return null;
}

/**
 * A height at which text stays inside a stream, and off its crack, in these columns; else NaN.
 * @param {Lifeline} line
 * @param {Column[]} columns
 */
function levelWithin(line, columns) {
  const blocks = columns.map((column) => column.blocks.get(line.id) ?? { top: NaN, height: 0 });
  const top = Math.max(...blocks.map((block) => block.top));
  const foot = Math.min(...blocks.map((block) => block.top + block.height));
  const whole = columns.every(({ index }) => strainAt(line, index) < VISIBLE_STRAIN);
  return whole && foot - top >= LETTER_HEIGHT ? (top + foot) / 2 : NaN;
}

/**
 * A line through the communities that the chosen member has been in.
 * @param {Scene} scene
 * @param {Column[]} columns
 */
export function memberTrail({ story, member }, columns) {
  if (!member) return null;
  /** @type {[number, number][]} */
  const points = columns.map(({ index, x, blocks }) => {
    const block = blocks.get(communityAt(member, story.times[index]) ?? NaN);
    return [x, block ? middle(block) + block.height / 3 : NaN];
  });
  const line = d3.line().curve(d3.curveBumpX);
  return svg("path", { class: "trail", d: line.defined(([, y]) => !isNaN(y))(points) ?? "" });
}

/**
 * A dotted line wherever the axis skips time in which nothing happened.
 * @param {Scene} scene
 * @param {(index: number) => number} x
 * @param {number} height
 */
export function timeBreaks({ story, range }, x, height) {
  const d = d3
    .range(range[0], range[1])
    .filter((index) => story.skipsAfter(index))
    .map((index) => `M${x(index + 0.5)} 0V${height}`);
  return svg("path", { class: "crosshair", d: d.join("") });
}
