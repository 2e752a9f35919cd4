// What a digit does: it enters a value, a corner mark, a centre mark or a colour.

/** @import { Game } from "./game.js" */
import { colourNames } from "../board/marks.js";
import { find, onClick } from "../dom.js";
import { automaticCandidates } from "./options.js";

/** @typedef {"value" | "corner" | "centre" | "colour"} Mode */

/** @type {Mode[]} */
const modes = ["value", "corner", "centre", "colour"];
let mode = modes[0];

/** @param {Mode} next */
function setMode(next) {
  mode = next;
  for (const other of modes) find(`#mode-${other}`).ariaPressed = String(other === mode);
  find("#pad").dataset.mode = mode;
}

/** Turns a mode on or, if it is on, goes back to values. @param {Mode} next */
export function toggleMode(next) {
  setMode(mode === next ? "value" : next);
}

/** @param {Game} game @param {number[]} variables @param {number} digit @param {Mode} [as] */
export function write(game, variables, digit, as = mode) {
  const colour = digit - game.puzzle.low;
  if (as === "value") game.enter(variables, digit);
  else if (as === "corner") game.toggle(variables, "corner", digit);
  else if (as === "centre") game.toggle(variables, automaticCandidates.checked ? "struck" : "marks", digit);
  else if (colour < colourNames.length) game.toggle(variables, "colours", colour);
}

/** @param {Game} game @param {number[]} variables */
export function erase(game, variables) {
  game.erase(variables, mode === "colour");
}

for (const each of modes) onClick(`#mode-${each}`, () => toggleMode(each));
setMode(mode);
