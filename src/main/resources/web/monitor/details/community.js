// One community: how it stands in the chosen window, and what has happened to it.

import { communityColor } from "../../shared/colors.js";
import { el } from "../../shared/dom.js";
import { percent } from "../../shared/format.js";
import { swatch } from "../../shared/widgets.js";
import { NOBODY, RULES, communityLink, icon, ruleOf, strainBar } from "../labels.js";
import { aside } from "../tables.js";
import { shortTime } from "../time.js";
import { eventView, href } from "../view.js";
import { facts, roster, section } from "./parts.js";

/** @import { Story } from "../story.js" */
/** @import { Community, Snapshot, Source } from "../types.js" */

const MAX_EVENTS = 20;

/**
 * @param {number} id
 * @param {Snapshot | undefined} snapshot
 * @param {Story} story
 * @param {Source} source
 * @returns {Promise<import("./parts.js").Details>}
 */
export async function communityDetails(id, snapshot, story, source) {
  const community = snapshot?.communities.find((each) => each.id === id);
  const now =
    snapshot && community
      ? await standing(community, snapshot.windowEnd, source)
      : absence(id, story);
  return {
    title: [swatch(communityColor(id)), `Community ${id}`],
    body: [now, past(id, story)],
  };
}

/**
 * @param {Community} community
 * @param {string} at
 * @param {Source} source
 */
async function standing(community, at, source) {
  if (community.size === 0) {
    return aside(`${NOBODY}. The community is still alive, and its members can return to it.`);
  }
  return [
    facts([
      ["Strain", strainBar(community.strain)],
      ["Weight that goes outside", percent(community.conductance)],
    ]),
    await roster(source, community, at),
  ];
}

/**
 * @param {number} id
 * @param {Story} story
 */
function absence(id, story) {
  const bloc = story.blocs.find(
    (each) => each.id === id && each.split.from[0].id !== id && each.merge.to[0].id !== id,
  );
  if (!bloc) return aside("It is not on this window's map: it is too small, yet to form, or gone.");
  const [left, joined] = [bloc.split.from[0], bloc.merge.to[0]].map((c) => communityLink(c.id));
  return el("p", {}, "It is on no map: it left ", left, " and joined ", joined, " in one window.");
}

/**
 * @param {number} id
 * @param {Story} story
 */
function past(id, story) {
  const items = [...story.events.values()]
    .filter((event) => !story.alertsByChange.has(event.id) && story.involvedIn(event).includes(id))
    .slice(-MAX_EVENTS)
    .reverse()
    .map((event) => {
      const rule = ruleOf(event);
      const link = el("a", { href: href(eventView(event)) }, icon(rule), RULES[rule].title);
      return el("li", {}, link, el("span", { class: "note" }, shortTime(story, event.windowEnd)));
    });
  return items.length > 0 && section("What happened", el("ol", { class: "steps" }, items));
}
