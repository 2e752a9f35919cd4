// The best time of each level, and the help with which it was made.

import { count } from "../dom.js";
import * as storage from "../storage.js";
import { isCount, isTableOf } from "./format.js";

/** @typedef {{hints: number, revealed: boolean}} Help */
/** @typedef {{best: Record<string, number>, help?: Record<string, Help>}} Progress Both are by level number. */

export const progressName = "progress";
const noHelp = { hints: 0, revealed: false };

/** @param {any} record @returns {record is Progress} */
export function isProgress(record) {
  const isHelp = (/** @type {any} */ help) => isCount(help?.hints) && typeof help.revealed === "boolean";
  return isTableOf(record.best, isCount) && isTableOf(record.help ?? {}, isHelp);
}

/** @returns {Required<Progress>} */
export function loadProgress() {
  const { best = {}, help = {} } = storage.read(progressName, isProgress) ?? {};
  return { best, help };
}

/** Spells help as in "2 hints", or as "" if there was none. @param {Help} help */
export function spellHelp({ hints, revealed } = noHelp) {
  return [hints > 0 && count(hints, "hint"), revealed && "a look at the solution"].filter(Boolean).join(" and ");
}

/** Keeps the better time of each level: the one made with less help, or else the shorter. @param {Progress} other */
export function progressWith(other) {
  const { best, help } = loadProgress();
  const moreHelp = (a = noHelp, b = noHelp) => Number(a.revealed) - Number(b.revealed) || a.hints - b.hints;
  for (const [level, milliseconds] of Object.entries(other.best)) {
    const used = other.help?.[level];
    if (level in best && (moreHelp(used, help[level]) || milliseconds - best[level]) >= 0) continue;
    best[level] = milliseconds;
    if (used) help[level] = used;
    else delete help[level];
  }
  return { best, help };
}

/** @param {number} level @param {number} milliseconds @param {Help} help */
export function recordTime(level, milliseconds, { hints, revealed }) {
  storage.write(progressName, progressWith({ best: { [level]: milliseconds }, help: { [level]: { hints, revealed } } }));
}
