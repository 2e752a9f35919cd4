// Typing on the lab's board, which changes a grid's givens in the text.

/** @import { Puzzle } from "../types.js" */
import { call } from "../api.js";
import { erases, fillPad, Typist } from "../board/entry.js";
import { button, find } from "../dom.js";
import { board } from "./bench.js";
import { source } from "./source.js";

const pad = find("#lab-pad");
const typist = new Typist();

/** The grid that takes typing. There is none unless the board shows the text as it stands. @type {Puzzle | null} */
let grid = null;
/** @type {(fetchText: (signal: AbortSignal) => Promise<string>) => void} */
let rewrite = () => {};

/** @param {typeof rewrite} listener Is given the way to the new text. */
export function onGivensTyped(listener) {
  rewrite = listener;
}

/** @param {Puzzle | null} problem */
export function takeGivens(problem) {
  grid = problem?.kind === "sudoku" ? problem : null;
  pad.inert = !grid;
  if (problem) pad.hidden = !grid;
  if (!grid || pad.children.length === grid.high + 1) return;
  fillPad(pad, grid, setGiven);
  pad.append(Object.assign(button("⌫", () => setGiven(null)), { ariaLabel: "Erase" }));
}

/** @param {number | null} value */
function setGiven(value) {
  if (!grid || board.selected === null) return;
  const { givens } = grid;
  givens[board.selected] = value; // at once, so that the next key builds on it
  board.show({ values: givens });
  const request = { puzzle: source.text, number: source.number, values: givens };
  rewrite(async (signal) => (await call("edit", request, signal)).text);
}

/** Reports whether the key meant something. @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const typed = grid && typist.read(event, grid);
  if (!typed && !(grid && erases(event, grid))) {
    // Where there are steps, the arrow keys go through those.
    return ["edit", "clauses", "grader"].includes(find("#lab-page").dataset.tab ?? "") && board.selection.move(event);
  }
  setGiven(typed?.value ?? null);
  return true;
}

find("#lab-board").addEventListener("keydown", (event) => press(event) && event.preventDefault());
find("#lab-board").addEventListener("pointerdown", () => typist.reset());
