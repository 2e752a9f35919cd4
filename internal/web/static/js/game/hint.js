// A hint is the steps up to the next value. It first says only where to look,
// and then gives the steps one at a time. If there is no short way to a value,
// it says so, and its last step is the offer of one.

/** @import { Choice, Puzzle, Routes, Step } from "../types.js" */
/** @import { Session } from "./session.js" */
import { call } from "../api.js";
import { toned } from "../board/scene.js";
import { chainOf, nameOf, sceneAfter } from "../board/steps.js";
import { find, onClick, say } from "../dom.js";
import { markMistakes } from "./check.js";
import { board, message, plainScene, scrollTo } from "./table.js";

const bar = find("#hint-bar");
const next = find("#hint-next");

/** The hint that is open. @type {{session: Session, explanation: Routes["hint"][1], enter: (place: Choice[]) => void} | null} */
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
  if (explanation.offer) explanation.steps.push(explanation.offer);
  const goal = explanation.steps.at(-1);
  if (!goal) {
    say(message, "warn", "No hint", explanation.stopped ?? "");
    return;
  }
  session.countHint([...goal.place, ...goal.eliminate].at(0)?.variable ?? 0);
  hint = { session, explanation, enter };
  bar.hidden = false;
  turnTo(0);
}

export function closeHint() {
  if (bar.contains(document.activeElement)) board.focus();
  hint = null;
  bar.hidden = true;
}

/**
 * Returns the candidates that a step takes out. The player need not write a carry in, so its other values count.
 * @param {Step} step @param {Puzzle} puzzle @param {number[][]} candidates
 */
function takenOut({ place, eliminate }, { variables }, candidates) {
  const others = (/** @type {Choice} */ { variable, value }) => candidates[variable].flatMap((other) => (other === value ? [] : { variable, value: other }));
  return [...eliminate, ...place.filter(({ variable }) => variables[variable].helper).flatMap(others)];
}

/** @param {number} target */
function turnTo(target) {
  if (!hint) return;
  const { session, explanation } = hint;
  const { steps, offer, stopped = "" } = explanation;
  taken = Math.max(0, Math.min(target, steps.length));
  const last = taken === steps.length;
  next.textContent = last ? (steps[taken - 1].place.length > 0 ? "Enter it" : "Done") : steps[taken] === offer ? "Show value" : "Next";
  // These two keep the focus at either end, which a disabled button would lose.
  find("#hint-back").ariaDisabled = String(taken === 0);
  find("#hint-skip").ariaDisabled = String(last);
  if (taken === 0) {
    const { text, variables } = steps[0].where;
    board.show({ ...plainScene(session), tones: toned("reason", variables) });
    scrollTo(variables);
    if (steps[0] === offer) say(message, "warn", "No short hint", stopped, `You can be shown the value of ${text}.`);
    else say(message, "plain", "Where to look", `Look at ${text}. The technique is: ${nameOf(steps[0])}.`, offer ? `${stopped} Skip shows a value.` : "");
    return;
  }
  const step = steps[taken - 1];
  session.noteRemoved(steps.slice(0, taken).flatMap((each) => takenOut(each, session.puzzle, explanation.candidates)));
  const scene = sceneAfter(session.puzzle, explanation, taken);
  // Candidates would bury a single, but every longer argument is about them.
  const argued = step !== offer && (session.removed.length > 0 || steps.some(({ eliminate, chain }) => eliminate.length > 0 || chain.length > 0));
  board.show(argued ? scene : { ...plainScene(session), values: scene.values, tones: scene.tones });
  scrollTo([...step.place, ...step.eliminate].map(({ variable }) => variable));
  const heading = step === offer ? "The value" : steps.length > 1 && !offer ? `${nameOf(step)} (${taken} of ${steps.length})` : nameOf(step);
  say(message, "plain", heading, step.text, chainOf(step), taken === steps.length - (offer ? 1 : 0) ? stopped : "");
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
