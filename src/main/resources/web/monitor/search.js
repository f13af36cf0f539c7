// Finds members by part of their name.

import { el, fill } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { communityLink, memberLink } from "./labels.js";
import { go, memberView, onViewChange } from "./view.js";

/** @import { Matches, Member } from "./types.js" */

const SUGGESTIONS = 8;

/** @param {(name: string, limit: number) => Promise<Matches<Member>>} find */
export function memberSearch(find) {
  const label = "Find a member";
  const input = el("input", { type: "search", placeholder: label, "aria-label": label });
  const results = el("div", { class: "suggestions", "aria-live": "polite" });
  const element = el("search", {}, input, results);

  async function suggest() {
    const name = input.value;
    const { total, items } = name ? await find(name, SUGGESTIONS) : { total: 0, items: [] };
    if (name === input.value) {
      const rest = total === 0 ? "Nobody by that name." : `${count(total - items.length)} more`;
      const hasRest = name !== "" && (total === 0 || total > items.length);
      fill(results, items.map(suggestion), hasRest && el("p", { class: "note" }, rest));
    }
    return items;
  }

  function close() {
    input.value = "";
    fill(results);
  }

  input.oninput = suggest;
  onViewChange(close);
  element.onkeydown = async (event) => {
    const stops = [input, ...results.querySelectorAll(/** @type {"a"} */ ("a.member"))];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      close();
      input.focus();
    } else if (event.key === "Enter" && event.target === input) {
      const found = await suggest();
      const best = found.find(({ node }) => node === input.value) ?? found[0];
      if (best) go(memberView(best.node));
    }
  };
  return element;
}

/** @param {Member} member */
function suggestion({ node, community }) {
  const where =
    community === null ? el("span", { class: "note" }, "not active") : communityLink(community);
  return el("p", {}, memberLink(node), where);
}
