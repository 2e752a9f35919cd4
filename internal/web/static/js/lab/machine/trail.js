// The trail: the literals that the solver holds true, by decision level.

/** @import { Trace, TraceEvent } from "../../types.js" */
/** @import { Scene } from "../../board/scene.js" */
import { toned } from "../../board/scene.js";
import { element } from "../../dom.js";
import { glossary, spellLiteral } from "../bench.js";

/** The room, in letters, for a level's latest consequences. It is small, so that every level stays in sight. */
const [roomNow, roomEarlier] = [140, 16];
/** The frame of a literal is about as wide as this many letters. */
const frameWidth = 2;

/** Returns the assignments that stand after some events, in order. @param {Trace} trace @param {number} position */
export function trailAt({ events }, position) {
  /** @type {TraceEvent[]} */
  const trail = [];
  for (const event of events.slice(0, position)) {
    while (trail.length > 0 && trail[trail.length - 1].depth > event.depth) trail.pop();
    if (event.literal !== 0) trail.push(event);
  }
  return trail;
}

/** Returns what the trail means for the problem's own unknowns. @param {Trace} trace @param {TraceEvent[]} trail @param {TraceEvent} [event] @returns {Scene} */
export function sceneOf({ candidates, clauses, meanings }, trail, event) {
  const values = candidates.map((domain) => (domain.length === 1 ? domain[0] : null));
  const marks = [...candidates];
  /** @type {number[][]} */
  const struck = [];
  const tones = toned("reason", []);

  for (const literal of (event && clauses[event.clause]?.literals) ?? []) {
    const { variable } = meanings[literal];
    if (variable !== undefined) tones.set(variable, event?.kind === "conflict" ? "wrong" : "reason");
  }
  for (const step of trail) {
    const { variable, is, isNot, atLeast = -Infinity, atMost = Infinity } = meanings[step.literal];
    if (variable === undefined) continue;
    marks[variable] = marks[variable].filter((mark) => mark !== isNot && mark >= atLeast && mark <= atMost);
    if (is !== undefined) values[variable] = is;
    else if (isNot === undefined && marks[variable].length === 1) values[variable] = marks[variable][0]; // its bounds have met
    if (step === event && isNot !== undefined) struck[variable] = [isNot];
    if (step === event) tones.set(variable, "target");
    if (step.kind === "guess" && tones.get(variable) !== "wrong") tones.set(variable, "guess");
  }
  return { values, marks, struck, tones };
}

/** Returns a row for each level, the deepest first, and one that explains the latest extra variables. @param {Trace} trace @param {TraceEvent[]} trail @param {TraceEvent} [event] */
export function levelsOf({ meanings }, trail, event) {
  const depth = trail.at(-1)?.depth ?? 0;
  /** @type {TraceEvent[][]} */
  const levels = Array.from({ length: depth + 1 }, () => []);
  for (const step of trail) levels[step.depth].push(step);
  /** @param {TraceEvent} step */
  const chip = (step) =>
    element("span", { className: `literal ${step.kind} ${step === event}`, title: meanings[step.literal].text }, spellLiteral(step.literal, meanings));

  /** Returns the last of some steps, and as many before it as fit. @param {TraceEvent[]} steps @param {number} room */
  const latest = (steps, room) =>
    steps.slice(steps.findLastIndex((step, i) => (room -= spellLiteral(step.literal, meanings).length + frameWidth) < 0 && i < steps.length - 1) + 1);

  const rows = levels.map((steps, level) => {
    const implied = steps.filter((step) => step.kind !== "guess");
    const shown = latest(implied, level === depth ? roomNow : roomEarlier);
    const skipped = implied.length > shown.length ? element("small", {}, `${implied.length - shown.length} more…`) : "";
    const guess = steps.filter((step) => step.kind === "guess");
    return element("li", { className: "clause" }, element("b", {}, `Level ${level}`), ...guess.map(chip), skipped, ...shown.map(chip));
  });
  const extras = glossary(latest(levels[depth], roomNow).map(({ literal }) => literal), meanings);
  return [...rows.reverse(), ...(extras ? [element("li", {}, extras)] : [])];
}
