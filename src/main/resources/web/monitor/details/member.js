// One member: their community now, and their moves.

import { el } from "../../shared/dom.js";
import { communityLink } from "../labels.js";
import { shortTime } from "../time.js";
import { href } from "../view.js";
import { facts, section } from "./parts.js";

/** @import { Story } from "../story.js" */
/** @import { Member } from "../types.js" */

/**
 * @param {Member} member
 * @param {Story} story
 * @returns {import("./parts.js").Details}
 */
export function memberDetails({ node, community, moves }, story) {
  const items = moves.map(({ windowEnd, community: to }, i) => {
    const last = moves[i - 1]?.community ?? moves[i - 2]?.community;
    const verb = last == null ? "Joined " : last === to ? "Back in " : "Moved to ";
    return el(
      "li",
      {},
      el("span", {}, to === null ? "No longer active" : [verb, communityLink(to)]),
      el("a", { class: "note", href: href({ at: windowEnd }) }, shortTime(story, windowEnd)),
    );
  });
  return {
    title: [el("bdi", {}, node)],
    body: [
      facts([["Community now", community === null ? "not active" : communityLink(community)]]),
      section("Moves", el("ol", { class: "steps" }, items.reverse())),
    ],
  };
}
