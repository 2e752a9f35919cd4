// Shows a session on the play page.

/** @import { Scene } from "../board/scene.js" */
/** @import { Session } from "./session.js" */
import { Board } from "../board/board.js";
import { duplicatesOf, peersOf, toned } from "../board/scene.js";
import { button, element, find, onClick, relabel, say } from "../dom.js";
import { loadProgress, spellHelp } from "../saves/times.js";
import { automaticCandidates, markDuplicates } from "./options.js";
import { formatTime } from "./timer.js";

export const board = new Board(find("#game-board"));
export const message = find("#game-message");
export const pad = find("#pad");
board.selection.several = true;

/** @param {Session} session */
export function showHeading({ title, difficulty, puzzle }) {
  Object.assign(find("#game-title"), { textContent: title, className: title.length > 14 ? "long" : "" });
  find("#game-summary").textContent = [difficulty, puzzle.summary !== title && puzzle.summary].filter(Boolean).join(" · ");
  // The heading may cut a long title or summary short, so those stand among the rules as well.
  const rules = [...new Set([title, puzzle.summary].filter((text) => text.length > 20)), ...puzzle.rules];
  find("#game-rules").replaceChildren(...rules.map((rule) => element("li", {}, rule)));
  const side = Math.max(puzzle.layout.columns, puzzle.layout.rows);
  find("#zoom").hidden = side < 9;
  find("#zoom").classList.toggle("on-phone", side === 9); // a killer's marks are small there
}

/** Brings cells of a zoomed board into view. @param {number[]} variables */
export function scrollTo(variables) {
  board.scrollTo(variables, find("#stage"));
}

/** @param {boolean} zoomed */
export function setZoom(zoomed) {
  find("#zoom").ariaPressed = String(zoomed);
  find("#stage").classList.toggle("zoomed", zoomed);
  if (zoomed) board.selection.cursor?.node.scrollIntoView({ block: "nearest", inline: "center" });
}
onClick("#zoom", () => setZoom(find("#zoom").ariaPressed !== "true"));

/** @param {Session} session */
export function showClock({ timer }) {
  find("#clock").textContent = formatTime(timer.milliseconds);
}

/**
 * Returns the automatic candidates. The units are applied here as well, so that
 * a move shows at once, and also while the server is away.
 * @param {Session} session
 */
function candidatesOf({ puzzle, game, candidates, removed }) {
  const all = Array.from({ length: puzzle.high - puzzle.low + 1 }, (_, i) => puzzle.low + i);
  /** @type {number[][]} */
  const lists = [];
  for (const variable of game.empty) {
    const taken = [...peersOf(puzzle, variable)].map((peer) => game.values[peer]);
    const hinted = removed.filter((choice) => choice.variable === variable).map(({ value }) => value);
    const gone = new Set([...game.cells[variable].struck, ...taken, ...hinted]);
    lists[variable] = (candidates?.[variable] ?? all).filter((value) => !gone.has(value));
  }
  return lists;
}

/** Returns what the player has written, and nothing else. @param {Session} session @returns {Scene} */
export function plainScene(session) {
  const { values, cells } = session.game;
  return {
    values,
    centre: automaticCandidates.checked ? candidatesOf(session) : cells.map((cell) => cell.marks),
    corner: cells.map((cell) => cell.corner),
    colours: cells.map((cell) => cell.colours),
  };
}

/** @param {Session} session */
export function showPosition(session) {
  const { puzzle, game, paused, finished, flagged } = session;
  const duplicates = markDuplicates.checked ? duplicatesOf(puzzle, game.values) : undefined;
  board.show({ ...plainScene(session), duplicates, tones: toned("wrong", [...flagged.keys()]), lit: true });
  find("#play-page").classList.toggle("paused", paused);
  find("#game-board").inert = paused;
  find("#paused").hidden = !paused;
  find("#controls", HTMLFieldSetElement).disabled = paused;
  find("#pause", HTMLButtonElement).disabled = finished;
  relabel(find("#pause"), paused ? "run" : "pause", paused ? "Resume" : "Pause");
  find("#undo", HTMLButtonElement).disabled = game.position === 0;
  find("#redo", HTMLButtonElement).disabled = game.position === game.moves.length;
  find("#candidates", HTMLButtonElement).disabled = automaticCandidates.checked;
  showRemaining(session);
  showClock(session);
}

/** Says on each key of a square grid's pad how many of its value are missing. @param {Session} session */
export function showRemaining({ game, puzzle: { layout, high } }) {
  if (!layout.drawing || layout.slots.length !== high * high) return;
  for (const key of pad.querySelectorAll("button")) {
    const missing = high - game.values.filter((value) => value === Number(key.value)).length;
    key.replaceChildren(key.value, element("small", {}, missing === 0 ? "✓" : String(Math.max(missing, 0))));
    key.ariaLabel = `${key.value}, ${Math.max(missing, 0)} left`;
  }
}

/** @param {Session} session @param {number} levels How many there are. */
export function showFinish(session, levels) {
  const { timer, level, game } = session;
  const next =
    level && level.number < levels
      ? button("Next level", () => (location.hash = `level=${level.number + 1}`), "primary")
      : button("New game", () => find("#new-dialog", HTMLDialogElement).showModal(), "primary");
  if (game.shown) {
    say(message, "plain", "Here is the solution", "Undo takes it back.", next);
    return;
  }
  const remarks = [`With ${spellHelp(session) || "no hints"}.`];
  const { best, help } = loadProgress();
  if (level && level.number in best) {
    const [time, used] = [best[level.number], spellHelp(help[level.number])];
    remarks.push(time === timer.milliseconds ? "That is your best time." : `Your best is ${formatTime(time)}, with ${used || "no hints"}.`);
  }
  say(message, "good", `Solved in ${formatTime(timer.milliseconds)}`, remarks.join(" "), next);
}
