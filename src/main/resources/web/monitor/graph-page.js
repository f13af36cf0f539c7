// Every view of one graph, drawn from the URL and the graph's data.

import { el, fill } from "../shared/dom.js";
import { detailsPanel } from "./details/panel.js";
import { alertFeed, revealChosenAlert } from "./feed.js";
import { communityMap } from "./map.js";
import { Story, ofType } from "./story.js";
import { aside, bridgeTable, brokerTable, communityTable, listCard } from "./tables.js";
import { fullTime } from "./time.js";
import { timeline } from "./timeline/timeline.js";
import { currentView, holdTime } from "./view.js";

/** @import { Scene } from "./story.js" */
/** @import { Result, Source } from "./types.js" */
/** @import { View } from "./view.js" */

/** Enough to find a name among those that differ from it only in case. */
const NAMESAKES = 50;

/** @param {string} defaultSpan */
export function graphPage(defaultSpan) {
  const history = timeline(defaultSpan);
  const map = communityMap();
  const details = detailsPanel();
  const alerts = listCard("Alerts", "");
  const communities = listCard("Communities", "Under strain first, then by size.");
  const bridges = listCard("Bridges", "The ties between communities that most paths cross.");
  const brokers = listCard("Brokers", "The members that most paths cross.");
  const substitute = el("div");
  const element = el(
    "div",
    { class: "graph" },
    el("div", { class: "history" }, history.elements),
    el("div", { class: "side" }, details.element, alerts.element),
    el(
      "div",
      { class: "window" },
      substitute,
      el("div", { class: "columns" }, map.element, communities.element),
    ),
    el("div", { class: "columns paths" }, bridges.element, brokers.element),
  );

  /** @type {string | undefined} */
  let shownAlert;

  /**
   * @param {Result[]} records
   * @param {Scene} scene
   */
  function showWindow(records, { story, cursor, focus }) {
    const [snapshot = { communities: [], links: [] }] = ofType(records, "snapshot");
    const [paths] = ofType(records, "bridges");
    const { windowEnd } = records[0];
    const note = `This file holds only some maps and tables. These are of ${fullTime(story, windowEnd)} UTC.`;
    fill(substitute, story.indexAt(windowEnd) !== cursor && aside(note));
    map.update(snapshot, focus);
    communities.show(communityTable(snapshot.communities));
    bridges.show(bridgeTable(paths));
    brokers.show(brokerTable(paths));
  }

  return {
    element,
    /**
     * @param {View} view
     * @param {Source} source
     */
    async update(view, source) {
      const scene = await setScene(view, source, history.range);
      holdTime(scene.event?.windowEnd);
      history.update(scene);
      const records = await source.window(scene.story.windows[scene.cursor].windowEnd);
      // While the slider is moving, only the timeline keeps up with it.
      if (view !== currentView()) return;
      showWindow(records, scene);
      alerts.show(alertFeed(scene));
      await details.update(scene, ofType(records, "snapshot")[0], source);
      if (view.alert !== shownAlert) revealChosenAlert(alerts.element);
      shownAlert = view.alert;
    },
  };
}

/**
 * @param {View} view
 * @param {Source} source
 * @param {(cursor: number, last: number) => Scene["range"]} rangeAround
 * @returns {Promise<Scene>}
 */
async function setScene(view, source, rangeAround) {
  const member = view.member ? await findMember(view.member, source) : undefined;
  let story = new Story(await source.timeline());
  const focus = focusOf(view, story, member);
  const missing = focus.find((id) => !story.lifelines.has(id));
  if (missing !== undefined) story = new Story(await source.timeline(missing));
  const event = story.events.get(view.alert ?? "");
  const time = view.at ?? event?.windowEnd ?? "";
  const cursor = isNaN(Date.parse(time)) ? story.last : story.indexAt(time);
  return { view, story, cursor, range: rangeAround(cursor, story.last), event, member, focus };
}

/**
 * @param {string} name
 * @param {Source} source
 */
async function findMember(name, source) {
  const { items } = await source.members(name, NAMESAKES);
  return items.find(({ node }) => node === name);
}

/**
 * @param {View} view
 * @param {Story} story
 * @param {Scene["member"]} member
 */
function focusOf(view, story, member) {
  const event = story.events.get(view.alert ?? "");
  if (event) {
    const sides = story.blocsOf(story.changeOf(event)).flatMap((bloc) => [bloc.split, bloc.merge]);
    return [...new Set([event, ...sides].flatMap((each) => story.involvedIn(each)))];
  }
  if (member) return [...new Set(member.moves.flatMap((move) => move.community ?? []).reverse())];
  return /^\d{1,15}$/.test(view.community ?? "") ? [Number(view.community)] : [];
}
