// One alert, split or merge: who went where, and why it is believed.

import { el } from "../../shared/dom.js";
import { decimal, percent, plural } from "../../shared/format.js";
import { severity } from "../feed.js";
import { RULES, communityLink, headcount, icon, ruleOf, strainBar } from "../labels.js";
import { aside } from "../tables.js";
import { fullTime } from "../time.js";
import { evidence } from "./evidence.js";
import { blocRoster, facts, group, justBefore, roster, section, tieList } from "./parts.js";

/** @import { Bloc, Story } from "../story.js" */
/** @import { Alert, Change, Source, Summary } from "../types.js" */

const MAX_PARTS = 10;

/**
 * @param {Alert | Change} event
 * @param {Story} story
 * @param {Source} source
 * @returns {Promise<import("./parts.js").Details>}
 */
export async function eventDetails(event, story, source) {
  const rule = ruleOf(event);
  const alert = event.type === "alert" ? event : undefined;
  const change = story.changeOf(event);
  return {
    title: [icon(rule), RULES[rule].title, alert && severity(alert)],
    body: [
      el("p", { class: "note" }, `${fullTime(story, event.windowEnd)} UTC`),
      alert && el("p", {}, alert.message),
      change && (await whoWentWhere(change, story, source)),
      change && evidence(change, story),
      alert && strain(alert),
      alert?.rule === "drift" && drift(alert, story.windows[story.indexAt(event.windowEnd)]),
    ],
  };
}

/**
 * @param {Change} change
 * @param {Story} story
 * @param {Source} source
 */
async function whoWentWhere(change, story, source) {
  const { from, to, windowEnd } = change;
  const isSplit = change.change === "split";
  const [title, [whole], parts, at] = isSplit
    ? ["Who went where", from, to, windowEnd]
    : ["Who came together", to, from, justBefore(windowEnd)];
  const groups = await Promise.all(
    parts.slice(0, MAX_PARTS).map((part) => {
      const bloc = story.blocsOf(change).find(({ id }) => id === part.id);
      return bloc
        ? blocRoster(source, part, bloc, otherHalf(bloc, isSplit))
        : roster(source, part, at);
    }),
  );
  const verb = isSplit ? "divided into" : "was made from";
  const lead = [
    communityLink(whole.id),
    ` (${headcount(whole.size)}) ${verb} ${parts.length} parts:`,
  ];
  return section(title, el("p", {}, lead), groups, turnover(change));
}

/**
 * The other change that a bloc takes part in.
 * @param {Bloc} bloc
 * @param {boolean} isSplit
 */
function otherHalf({ split, merge }, isSplit) {
  return isSplit
    ? [", then merged into ", communityLink(merge.to[0].id)]
    : [", just split from ", communityLink(split.from[0].id)];
}

/**
 * Why the sizes do not add up.
 * @param {Change} change
 */
function turnover({ left, joined }) {
  const moves = [
    left && `${plural(left, "member")} left`,
    joined && `${plural(joined, "member")} joined`,
  ].filter(Boolean);
  return moves.length > 0 && aside(`Meanwhile, ${moves.join(" and ")}.`);
}

/** @param {Alert} alert */
function strain({ community, strain: found }) {
  if (!found || community === null) return null;
  const sides = found.sides.map(({ size, topMembers }, i) =>
    group([`Side ${i + 1}: ${headcount(size)}`], topMembers, size),
  );
  return [
    facts([
      ["Community", communityLink(community)],
      ["Strain", strainBar(found.level)],
    ]),
    section("Where it is pulling apart", sides),
    tieList("Ties that still hold", found.holdingTies),
  ];
}

/**
 * @param {Alert} alert
 * @param {Summary} summary
 */
function drift({ community }, { modularity, drift: { baseline, delta, zScore, moved } }) {
  return section(
    "Evidence",
    facts([
      ["Modularity", decimal(modularity)],
      ["Baseline", decimal(baseline)],
      ["Change since the last window", decimal(delta)],
      ["Distance from the baseline (z)", zScore?.toFixed(1) ?? "–"],
      ["Members who moved", percent(moved)],
    ]),
    community !== null && facts([["Accounts for most of it", communityLink(community)]]),
  );
}
