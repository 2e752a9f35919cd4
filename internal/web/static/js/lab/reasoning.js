// The human explanation, a step at a time.

/** @import { Explanation, Puzzle, Step } from "../types.js" */
/** @import { Panel } from "./bench.js" */
/** @import { Film } from "./player.js" */
import { call } from "../api.js";
import { chainOf, nameOf, sceneAfter } from "../board/steps.js";
import { count, find, say } from "../dom.js";
import { board } from "./bench.js";
import { Player } from "./player.js";

const player = new Player(find("#steps-panel"), "Next elimination");

/** @param {Puzzle} puzzle @param {Step} step */
function outcome({ variables }, { place, eliminate }) {
  const [choices, sign] = place.length > 0 ? [place, "="] : [eliminate, "≠"];
  const shown = choices.slice(0, 6).map(({ variable, value }) => variables[variable].name + sign + value);
  return shown.join(", ") + (choices.length > shown.length ? ", …" : "");
}

/** @param {Puzzle} puzzle @param {Explanation} explanation @returns {Film} */
function filmOf(puzzle, explanation) {
  const { steps, stopped = "" } = explanation;
  return {
    length: steps.length,
    show(position, message) {
      board.show(sceneAfter(puzzle, explanation, position));
      const step = steps[position - 1];
      const ending = position === steps.length ? stopped : "";
      if (step) say(message, "plain", nameOf(step), step.text, chainOf(step), ending);
      else say(message, "plain", "As a person would", `${count(steps.length, "step")}, the easiest first.`, stopped);
    },
    caption: (position) => [outcome(puzzle, steps[position - 1]), nameOf(steps[position - 1])],
    isLandmark: (position) => steps[position - 1].place.length === 0,
  };
}

/** @type {Panel} */
export const reasoningPanel = {
  open: (puzzle) => player.load(async (signal) => filmOf(puzzle, await call("explain", { puzzle: puzzle.text }, signal))),
  close: () => player.unload(),
};
