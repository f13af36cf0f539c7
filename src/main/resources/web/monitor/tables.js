// One window's communities, bridges and brokers.

import { el, refill } from "../shared/dom.js";
import { compact, count, percent } from "../shared/format.js";
import { card, table } from "../shared/widgets.js";
import { moveInList } from "./keyboard.js";
import {
  NOBODY,
  VISIBLE_STRAIN,
  bar,
  communityLink,
  memberLink,
  memberLinks,
  strainBar,
} from "./labels.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Bridges, Community } from "./types.js" */

const MAX_COMMUNITIES = 80;
const BETWEENNESS = "How many shortest paths run through it";

/**
 * A card whose body scrolls, and keeps its place when it is redrawn.
 * @param {string} title
 * @param {string} note
 */
export function listCard(title, note) {
  const body = el("div", { class: "scroll list", onkeydown: moveInList });
  const element = card(title, note, body);
  return { element, show: (/** @type {(Child | Child[])[]} */ ...rows) => refill(body, ...rows) };
}

/** @param {string} text */
export function aside(text) {
  return el("p", { class: "note aside" }, text);
}

/** @param {Community[]} communities largest first */
export function communityTable(communities) {
  if (communities.length === 0) return [aside("No community is announced in this window.")];
  const rows = d3.sort(communities, ({ strain }) => (strain < VISIBLE_STRAIN ? 0 : -strain));
  return [
    table(rows.slice(0, MAX_COMMUNITIES), [
      { title: "Id", cell: (row) => communityLink(row.id) },
      { title: "Top members", cell: topMembers },
      { title: "Size", numeric: true, cell: (row) => count(row.size) },
      { title: "Strain", numeric: true, cell: (row) => strainBar(row.strain) },
    ]),
    rows.length > MAX_COMMUNITIES &&
      aside(`The first ${MAX_COMMUNITIES} of ${count(rows.length)}.`),
  ];
}

/** @param {Community} community */
function topMembers({ size, topMembers: names }) {
  return size === 0 ? el("span", { class: "note" }, NOBODY) : memberLinks(names.slice(0, 2));
}

/** @param {Bridges} [bridges] */
export function bridgeTable(bridges) {
  if (!bridges?.edges.length) return [aside("None in this window.")];
  return [
    table(bridges.edges, [
      { title: "Member", cell: (row) => placed(row.source, row.sourceCommunity) },
      { title: "Tied to", cell: (row) => placed(row.target, row.targetCommunity) },
      { title: "Weight", numeric: true, cell: (row) => compact(row.weight) },
      {
        title: "Overlap",
        hint: "The share of their neighbours that they have in common; 0% is a local bridge",
        numeric: true,
        cell: (row) => percent(row.overlap),
      },
      betweenness(bridges.edges, bridges.exact),
    ]),
  ];
}

/** @param {Bridges} [bridges] */
export function brokerTable(bridges) {
  if (!bridges?.brokers.length) return [aside("None in this window.")];
  return [
    table(bridges.brokers, [
      { title: "Member", cell: (row) => placed(row.node, row.community) },
      betweenness(bridges.brokers, bridges.exact),
    ]),
  ];
}

/**
 * @param {string} node
 * @param {number} community
 */
function placed(node, community) {
  return [communityLink(community), " ", memberLink(node)];
}

/**
 * @param {{betweenness: number}[]} rows highest first
 * @param {boolean} exact
 */
function betweenness([highest], exact) {
  return {
    title: exact ? "Betweenness" : "Betweenness (estimated)",
    hint: BETWEENNESS,
    numeric: true,
    cell: (/** @type {{betweenness: number}} */ row) => [
      compact(row.betweenness),
      bar(row.betweenness / highest.betweenness, "var(--accent)"),
    ],
  };
}
