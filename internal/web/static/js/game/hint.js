// A hint is the steps up to the next value. It first says only where to look,
// and then gives the steps one at a time.

/** @import { Choice, Explanation } from "../types.js" */
/** @import { Session } from "./session.js" */
import { call } from "../api.js";
import { toned } from "../board/scene.js";
import { chainOf, nameOf, sceneAfter } from "../board/steps.js";
import { find, onClick, say } from "../dom.js";
import { markMistakes } from "./check.js";
import { board, message, plainScene } from "./table.js";

const bar = find("#hint-bar");
const next = find("#hint-next");

/** The hint that is open. @type {{session: Session, explanation: Explanation, enter: (place: Choice[]) => void} | null} */
let hint = null;
/** How many of its steps have been given. */
let taken = 0;

export function isHinting() {
  return hint !== null;
}

/** @param {Session} session @param {(place: Choice[]) => void} enter Makes the move that the hint leads to. @param {AbortSignal} signal */
export async function openHint(session, enter, signal) {
  if (await markMistakes(session, signal)) return;
  const explanation = await call("hint", { ...session.position, removed: session.removed }, signal);
  if (explanation.steps.length === 0) {
    say(message, "warn", "No hint", explanation.stopped ?? "");
    return;
  }
  session.hints++;
  session.save();
  hint = { session, explanation, enter };
  bar.hidden = false;
  turnTo(0);
}

export function closeHint() {
  if (bar.contains(document.activeElement)) board.focus();
  hint = null;
  bar.hidden = true;
}

/** @param {number} target */
function turnTo(target) {
  if (!hint) return;
  const { session, explanation } = hint;
  const { steps } = explanation;
  taken = Math.max(0, Math.min(target, steps.length));
  const last = taken === steps.length;
  next.textContent = !last ? "Next" : steps[taken - 1].place.length > 0 ? "Enter it" : "Done";
  // These two keep the focus at either end, which a disabled button would lose.
  find("#hint-back").ariaDisabled = String(taken === 0);
  find("#hint-skip").ariaDisabled = String(last);
  if (taken === 0) {
    const { text, variables } = steps[0].where;
    board.show({ ...plainScene(session), tones: toned("reason", variables) });
    say(message, "plain", "Where to look", `Look at ${text}. The technique is: ${nameOf(steps[0])}.`);
    return;
  }
  const step = steps[taken - 1];
  session.noteRemoved(steps.slice(0, taken).flatMap(({ eliminate }) => eliminate));
  const scene = sceneAfter(session.puzzle, explanation, taken);
  // Candidates would bury a single, but every longer argument is about them.
  const argued = session.removed.length > 0 || steps.some(({ eliminate, chain }) => eliminate.length > 0 || chain.length > 0);
  board.show(argued ? scene : { ...plainScene(session), values: scene.values, tones: scene.tones });
  say(message, "plain", steps.length > 1 ? `${nameOf(step)} (${taken} of ${steps.length})` : nameOf(step), step.text, chainOf(step), (last && explanation.stopped) || "");
}

/** What each button of the hint does, by the end of its id. */
export const hintActions = {
  back: () => turnTo(taken - 1),
  skip: () => turnTo(Infinity),
  next() {
    if (!hint) return;
    const { steps } = hint.explanation;
    if (taken < steps.length) turnTo(taken + 1);
    else hint.enter(steps[taken - 1].place);
  },
};

for (const [name, action] of Object.entries(hintActions)) onClick(`#hint-${name}`, action);
