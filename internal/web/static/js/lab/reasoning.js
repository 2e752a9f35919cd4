// The human explanation, a step at a time.

/** @import { Explanation, Puzzle, Step } from "../types.js" */
/** @import { Panel } from "./bench.js" */
/** @import { Film } from "./player.js" */
import { call } from "../api.js";
import { chainOf, nameOf, sceneAfter } from "../board/steps.js";
import { count, element, find, say } from "../dom.js";
import { show } from "./bench.js";
import { Player } from "./player.js";

const player = new Player(find("#steps-panel"), "Next elimination");
/** How many of the latest steps are listed. */
const remembered = 30;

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
      show(sceneAfter(puzzle, explanation, position));
      const step = steps[position - 1];
      const ending = position === steps.length ? stopped : "";
      if (step) say(message, "plain", nameOf(step), step.text, chainOf(step), ending);
      else say(message, "plain", "As a person would", `${count(steps.length, "step")}, the easiest first.`, stopped);
      const latest = steps.slice(0, position).slice(-remembered).reverse().map((each, ago) => {
        const cells = [String(position - ago), outcome(puzzle, each), nameOf(each)].map((text) => element("span", {}, text));
        return element("li", { ariaCurrent: ago === 0 ? "step" : null }, ...cells);
      });
      find("#latest-steps").replaceChildren(...latest);
    },
    isLandmark: (position) => steps[position - 1].place.length === 0,
  };
}

/** @type {Panel} */
export const reasoningPanel = {
  open(puzzle) {
    const request = { puzzle: puzzle.text };
    player.load(request, async (signal) => {
      if (puzzle.tables) throw new Error("A person's techniques are known only for puzzles. The Machine tab steps through any problem.");
      return filmOf(puzzle, await call("explain", request, signal));
    });
  },
  close: () => player.unload(),
  press: (event) => player.press(event),
};
