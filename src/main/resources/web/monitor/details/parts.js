// What the three kinds of detail have in common.

import { el } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { moveInList } from "../keyboard.js";
import { communityLink, headcount, memberLink, memberLinks } from "../labels.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Bloc } from "../story.js" */
/** @import { Part, Source, Tie } from "../types.js" */
/** @typedef {{title: Child[], body: (Child | Child[])[]}} Details */

const MAX_NAMES = 200;

/** The most names that the server gives in one answer. */
const MAX_ROSTER = 100_000;

/**
 * @param {string} title
 * @param {...(Child | Child[])} body
 */
export function section(title, ...body) {
  return el("section", {}, el("h3", {}, title), ...body);
}

/** @param {[label: string, value: Child | Child[]][]} entries */
export function facts(entries) {
  const rows = entries.flatMap(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]);
  return el("dl", { class: "facts" }, rows);
}

/**
 * @param {string} title
 * @param {Tie[]} ties
 */
export function tieList(title, ties) {
  const items = ties.map((tie) =>
    el("li", {}, memberLink(tie.source), " — ", memberLink(tie.target)),
  );
  return (
    ties.length > 0 && section(title, el("ul", { class: "ties", onkeydown: moveInList }, items))
  );
}

/**
 * A community's members in one window, its top members first. Those come with the record itself,
 * so they are known even when the membership topic has been compacted or is still being read.
 * @param {Source} source
 * @param {Part} part
 * @param {string} at
 */
export async function roster(source, part, at) {
  const { items } = await source.roster(part.id, at, MAX_NAMES);
  return partGroup(part, items);
}

/**
 * The members of a bloc that changes sides. No membership record shows it by itself, so they are
 * those who were in the one community before the window and are in the other after it.
 * @param {Source} source
 * @param {Part} part
 * @param {Bloc} bloc
 * @param {Child[]} remark
 */
export async function blocRoster(source, part, { split, merge }, remark) {
  const [before, after] = await Promise.all([
    source.roster(split.from[0].id, justBefore(split.windowEnd), MAX_ROSTER),
    source.roster(merge.to[0].id, merge.windowEnd, MAX_ROSTER),
  ]);
  const movers = [...d3.intersection(before.items, after.items)];
  // More than the part holds means that others moved the same way, and cannot be told from it.
  const known = d3.union(part.topMembers, movers).size <= part.size ? movers : [];
  return partGroup(part, known.slice(0, MAX_NAMES), remark);
}

/**
 * A time at which the window before this one is the latest.
 * @param {string} windowEnd
 */
export function justBefore(windowEnd) {
  return new Date(Date.parse(windowEnd) - 1).toISOString();
}

/**
 * @param {Part} part
 * @param {string[]} names
 * @param {Child[]} remark
 */
function partGroup({ id, size, topMembers }, names, remark = []) {
  const heading = [communityLink(id), ` ${headcount(size)}`, ...remark];
  return group(heading, [...new Set([...topMembers, ...names])], size);
}

/**
 * @param {Child[]} heading
 * @param {string[]} names
 * @param {number} size
 */
export function group(heading, names, size) {
  const more = size > names.length && ` and ${count(size - names.length)} more`;
  return el(
    "div",
    { class: "group" },
    el("p", {}, heading),
    size > 0 && el("p", { class: "names scroll", onkeydown: moveInList }, memberLinks(names), more),
  );
}
