// Shows a session on the play page.

/** @import { Scene } from "../board/board.js" */
/** @import { Session } from "./session.js" */
import { Board } from "../board/board.js";
import { button, count, element, find, relabel, say } from "../dom.js";
import { bestTimes } from "./saves.js";
import { formatTime } from "./timer.js";

export const board = new Board(find("#game-board"));
export const message = find("#game-message");
export const pad = find("#pad");

/** @param {Session} session */
export function showHeading({ title, level, puzzle }) {
  const summary = level ? `${puzzle.summary} · ${level.difficulty}` : puzzle.summary;
  find("#game-title").textContent = title;
  find("#game-summary").textContent = summary === title ? "" : summary;
  find("#game-rules").replaceChildren(...puzzle.rules.map((rule) => element("li", {}, rule)));
}

/** @param {Session} session */
export function showClock({ timer }) {
  find("#clock").textContent = formatTime(timer.milliseconds);
}

/** Shows the position, with whatever a check or a hint lays over it. @param {Session} session @param {Partial<Scene>} overlay */
export function showPosition(session, overlay = {}) {
  const { game, paused, finished } = session;
  board.show({ values: game.values, marks: game.marks, ...overlay });
  find("#play-page").classList.toggle("paused", paused);
  find("#game-board").inert = paused;
  find("#paused").hidden = !paused;
  find("#controls", HTMLFieldSetElement).disabled = paused;
  find("#pause", HTMLButtonElement).disabled = finished;
  relabel(find("#pause"), paused ? "run" : "pause", paused ? "Resume" : "Pause");
  find("#undo", HTMLButtonElement).disabled = game.position === 0;
  find("#redo", HTMLButtonElement).disabled = game.position === game.moves.length;
  showRemaining(session);
  showClock(session);
}

/** Says on each key of a square grid's pad how many of its value are missing. @param {Session} session */
function showRemaining({ game, puzzle: { layout, high } }) {
  if (!layout.drawing || layout.slots.length !== high * high) return;
  for (const key of pad.querySelectorAll("button")) {
    const missing = high - game.values.filter((value) => value === Number(key.value)).length;
    key.replaceChildren(key.value, element("small", {}, missing === 0 ? "✓" : String(Math.max(missing, 0))));
    key.ariaLabel = `${key.value}, ${Math.max(missing, 0)} left`;
  }
}

/** @param {Session} session @param {number} levels How many there are. */
export function showFinish({ timer, level, hints, revealed }, levels) {
  const next =
    level && level.number < levels
      ? button("Next level", () => (location.hash = `level=${level.number + 1}`), "primary")
      : button("New game", () => find("#new-dialog", HTMLDialogElement).showModal(), "primary");
  if (revealed) {
    say(message, "plain", "Here is the solution", "Undo takes it back.", next);
    return;
  }
  const best = level && bestTimes()[level.number];
  const remarks = [
    hints > 0 ? `With ${count(hints, "hint")}.` : "With no hints.",
    best && (best < timer.milliseconds ? `Your best is ${formatTime(best)}.` : "That is your best time."),
  ];
  say(message, "good", `Solved in ${formatTime(timer.milliseconds)}`, remarks.filter(Boolean).join(" "), next);
}
