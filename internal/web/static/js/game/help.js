// Check and Hint: help that is shown on the board, and changes nothing by itself.

/** @import { Explanation } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Session } from "./session.js" */
import { call } from "../api.js";
import { toned } from "../board/board.js";
import { chainOf, nameOf, sceneAfter } from "../board/steps.js";
import { button, count, say } from "../dom.js";
import { board, message, showPosition } from "./table.js";

/** Marks the wrong entries, and reports whether there are any. @param {Session} session @param {AbortSignal} signal */
export async function markMistakes(session, signal) {
  const wrong = await session.mistakes(signal);
  signal.throwIfAborted();
  if (wrong.length === 0) return false;
  const names = wrong.map((variable) => session.puzzle.variables[variable].name);
  showPosition(session, { tones: toned("wrong", wrong) });
  say(message, "bad", count(wrong.length, "wrong entry", "wrong entries"), `Marked with a cross: ${names.join(", ")}.`);
  return true;
}

/** @param {Session} session @param {AbortSignal} signal */
export async function check(session, signal) {
  if (await markMistakes(session, signal)) return;
  const { open, values } = session.game;
  const empty = open.filter((variable) => values[variable] === null).length;
  showPosition(session);
  say(message, "good", "No mistakes", `${count(empty, "cell")} to go.`);
}

/** @typedef {(move: (game: Game) => void) => void} Play */

/** @param {Session} session @param {Play} play @param {AbortSignal} signal */
export async function hint(session, play, signal) {
  if (await markMistakes(session, signal)) return;
  const explanation = await call("hint", { puzzle: session.puzzle.text, values: session.game.values }, signal);
  if (explanation.steps.length === 0) {
    say(message, "warn", "No hint", explanation.stopped ?? "");
    return;
  }
  session.hints++;
  session.save();
  showStep(session, play, explanation, 1);
}

/**
 * A hint is the steps up to the next value. They are shown one at a time.
 * @param {Session} session @param {Play} play @param {Explanation} explanation @param {number} taken
 * @returns {void}
 */
function showStep(session, play, explanation, taken) {
  const { steps } = explanation;
  const step = steps[taken - 1];
  const scene = sceneAfter(session.puzzle, explanation, taken);
  // Candidates would bury a single, but every longer argument is about them.
  showPosition(session, steps.length > 1 || step.chain.length > 0 ? scene : { values: scene.values, tones: scene.tones });

  const onward = () => {
    if (taken < steps.length) return showStep(session, play, explanation, taken + 1);
    board.select(step.place[0].variable);
    return play((game) => step.place.forEach(({ variable, value }) => game.enter(variable, value)));
  };
  const next = button(taken < steps.length ? "Next step" : "Enter it", onward, "primary");
  next.hidden = taken === steps.length && step.place.length === 0;
  const focused = message.contains(document.activeElement);
  const heading = steps.length > 1 ? `${nameOf(step)} (${taken} of ${steps.length})` : nameOf(step);
  say(message, "plain", heading, step.text, chainOf(step), next);
  message.scrollIntoView({ block: "nearest" });
  if (focused) next.focus();
}
