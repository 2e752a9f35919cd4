// What a board shows, and ways to put that together.

/** @import { Choice, Puzzle, Values } from "../types.js" */

/** @typedef {"wrong" | "reason" | "target" | "guess" | "open"} Tone */

/**
 * Every list is by variable.
 * @typedef {object} Scene
 * @property {Values} values
 * @property {number[][]} [marks] Candidates, each in its value's own place.
 * @property {number[][]} [held] In a counterexample, the values that are true, which may be none or several.
 * @property {number[][]} [struck] Candidates that a step removes.
 * @property {number[][]} [noted] Candidates that an argument is about.
 * @property {number[][]} [centre] The player's marks.
 * @property {number[][]} [corner]
 * @property {number[][]} [colours]
 * @property {Set<number>} [duplicates]
 * @property {Map<number, Tone>} [tones]
 * @property {boolean} [lit] Whether the selection lights up its units and its value.
 */

/** @param {Tone} tone @param {number[]} variables @returns {Map<number, Tone>} */
export function toned(tone, variables) {
  return new Map(variables.map((variable) => [variable, tone]));
}

/** Groups choices into a list of values for each variable. @param {Choice[]} choices */
export function byVariable(choices) {
  /** @type {number[][]} */
  const lists = [];
  for (const { variable, value } of choices) (lists[variable] ??= []).push(value);
  return lists;
}

/** Returns the variables that share a unit with one. @param {Puzzle} puzzle @param {number} variable */
export function peersOf(puzzle, variable) {
  return new Set(puzzle.units.filter((unit) => unit.includes(variable)).flat());
}

/** Returns the variables whose value stands twice in a unit. @param {Puzzle} puzzle @param {Values} values */
export function duplicatesOf({ units }, values) {
  /** @param {number[]} unit */
  const repeated = (unit) => unit.filter((a) => values[a] !== null && unit.some((b) => b !== a && values[b] === values[a]));
  return new Set(units.flatMap(repeated));
}
