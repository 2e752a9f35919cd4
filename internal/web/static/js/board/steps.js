// Shows a step of an explanation.

/** @import { Explanation, Puzzle, Step } from "../types.js" */
/** @import { Scene } from "./scene.js" */
import { element } from "../dom.js";
import { byVariable, peersOf, toned } from "./scene.js";

/**
 * Returns the position after a number of steps, with the last of them marked.
 * @param {Puzzle} puzzle
 * @param {Explanation} explanation
 * @param {number} taken
 * @returns {Scene}
 */
export function sceneAfter(puzzle, { values: start, candidates, steps }, taken) {
  const values = [...start];
  const marks = [...candidates];
  /** @param {number} variable @param {number} value */
  const rubOut = (variable, value) => (marks[variable] = marks[variable].filter((mark) => mark !== value));
  for (const { place, eliminate } of steps.slice(0, taken)) {
    for (const { variable, value } of eliminate) rubOut(variable, value);
    for (const { variable, value } of place) {
      values[variable] = value;
      for (const peer of peersOf(puzzle, variable)) rubOut(peer, value);
    }
  }
  if (taken === 0) return { values, marks };

  const { because, place, eliminate, pattern } = steps[taken - 1];
  const tones = new Map([...toned("target", eliminate.map(({ variable }) => variable)), ...toned("reason", because)]);
  for (const { variable } of place) tones.set(variable, "target");
  return { values, marks, tones, struck: byVariable(eliminate), noted: byVariable(pattern) };
}

/** Spells "hidden-single" as two words, but "xy-wing" as "XY-wing". @param {Step} step */
export function nameOf({ technique }) {
  return technique.replace(/(?<!^(?:[xyz]+|two))-/g, " ").replace(/^[xyz]+-/, (letters) => letters.toUpperCase());
}

/** Returns the links of a step's argument, or nothing if it has none. @param {Step} step */
export function chainOf({ chain }) {
  const links = chain.map((link) => element("li", {}, link.replace(/^ {2}/, "")));
  return links.length > 0 ? element("ol", { className: "chain", tabIndex: 0, ariaLabel: "The argument" }, ...links) : "";
}
