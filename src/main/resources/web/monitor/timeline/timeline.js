// The main card: headline figures, then the alluvial diagram and modularity on one time axis.

import { el, refill } from "../../shared/dom.js";
import { count, decimal, percent, plural } from "../../shared/format.js";
import { card, figures } from "../../shared/widgets.js";
import { RULES, icon } from "../labels.js";
import { alluvial } from "./alluvial.js";
import { timeControls } from "./controls.js";
import { modularityChart } from "./modularity.js";

/** @import { Scene } from "../story.js" */
/** @import { Rule, Summary } from "../types.js" */

/** @param {string} defaultSpan */
export function timeline(defaultSpan) {
  const headline = el("div", { class: "headline" });
  const remarks = el("p", { class: "note remarks" });
  const streams = alluvial();
  const modularity = modularityChart();
  const controls = timeControls(defaultSpan);
  const key = el(
    "div",
    { class: "legend" },
    /** @type {Rule[]} */ (["split", "merge", "strain"]).map((r) =>
      el("span", {}, icon(r), RULES[r].title),
    ),
    el("span", {}, "Thickness is size"),
  );
  const charts = [streams.element, modularity.legend, modularity.element];
  return {
    elements: [
      el("section", { class: "card", "aria-label": "This window" }, headline),
      card("Timeline", key, ...charts, controls.element, remarks),
    ],
    range: controls.range,
    /** @param {Scene} scene */
    update(scene) {
      const summary = scene.story.windows[scene.cursor];
      refill(headline, headlineOf(summary));
      remarks.textContent = remarksOn(summary, scene.story.forgotten).join(" ");
      [streams, modularity, controls].forEach((part) => part.update(scene));
    },
  };
}

/** @param {Summary} summary */
function headlineOf({ communities, nodes, edges, modularity, drift }) {
  return figures([
    ["Communities", count(communities)],
    ["Members", count(nodes)],
    ["Ties", count(edges)],
    ["Modularity", decimal(modularity)],
    ["Baseline", decimal(drift.baseline)],
    ["Members moved", percent(drift.moved)],
  ]);
}

/**
 * @param {Summary} summary
 * @param {number} forgotten
 */
function remarksOn({ warmingUp, skipped, edges, communities, advice }, forgotten) {
  return [
    warmingUp && "Warming up: there are no alerts until a whole window has passed.",
    skipped && "This window was too large to analyse.",
    edges === 0 && "This window holds no events.",
    edges === 0 && communities > 0 && "Its communities stay alive, with nobody active.",
    advice,
    forgotten > 0 && `The history starts after ${plural(forgotten, "earlier window")}.`,
  ].filter(Boolean);
}
