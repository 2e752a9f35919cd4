// Typing on the lab's board, which changes a grid's givens in the text. That takes a request,
// and the new text another, so entries wait here until the text has them.

/** @import { Puzzle } from "../types.js" */
import { call } from "../api.js";
import { erases, fillPad, Typist } from "../board/entry.js";
import { button, find } from "../dom.js";
import { handedOn, isReload, onLeaving } from "../tab.js";
import { board } from "./bench.js";
import { source } from "./source.js";

const page = find("#lab-page");
const pad = find("#lab-pad");
const typist = new Typist();

/** The grid on the board, if there is one. @type {Puzzle | null} */
let grid = null;
/** Whether that is the grid of the text as it stands. */
let isCurrent = false;
/** The entries that the text does not have yet, by variable. @type {Map<number, number | null>} */
const entries = new Map(JSON.parse((isReload && handedOn("entries")) || "[]"));
/** A reload breaks off the request that carries them, which then drops them before the page has gone. */
let lastEntries = /** @type {[number, number | null][]} */ ([]);
addEventListener("beforeunload", () => (lastEntries = [...entries]));
onLeaving("entries", () => JSON.stringify([...lastEntries, ...entries]));
/** @type {(fetchText: (signal: AbortSignal) => Promise<string>) => void} */
let rewrite = () => {};

/** @param {typeof rewrite} listener Is given the way to the new text. */
export function onGivensTyped(listener) {
  rewrite = listener;
}

/** The text has changed, and is yet to be read. */
export function holdEntries() {
  isCurrent = false;
}

/** Forgets the entries that wait, and takes no more until a grid has been read. */
export function dropEntries() {
  entries.clear();
  grid = null;
  pad.inert = true;
}

/** Hears what the text says. It reports whether entries have waited for that, and are changing it again. @param {Puzzle} problem */
export function takeGivens(problem) {
  const isGrid = problem.kind === "sudoku";
  if (!isGrid || (grid && grid.high !== problem.high)) dropEntries();
  pad.hidden = pad.inert = !isGrid;
  if (!isGrid) return false;
  [grid, isCurrent] = [problem, true];
  if (pad.children.length !== grid.high + 1) {
    fillPad(pad, grid, setGiven);
    pad.append(Object.assign(button("⌫", () => setGiven(null)), { ariaLabel: "Erase" }));
  }
  if (entries.size > 0) enter(grid);
  return entries.size > 0;
}

/** @param {Puzzle} puzzle */
function enter({ givens }) {
  for (const [variable, value] of entries) givens[variable] = value;
  board.show({ values: givens });
  if (!isCurrent) return;
  const request = { puzzle: source.text, number: source.number, values: givens };
  rewrite(async (signal) => {
    const { text } = await call("edit", request, signal); // a later entry cancels this, and so is never cleared unsent
    entries.clear();
    return text;
  });
}

/** @param {number | null} value */
function setGiven(value) {
  if (!grid || board.selected === null) return;
  entries.set(board.selected, value);
  enter(grid);
}

/** Reports whether the key meant something. @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const open = page.dataset.tab === "edit" ? grid : null;
  const typed = open && typist.read(event, open);
  if (!typed && !(open && erases(event, open))) {
    // Where there are steps, the arrow keys go through those.
    return ["edit", "clauses", "grader"].includes(page.dataset.tab ?? "") && board.selection.move(event);
  }
  setGiven(typed?.value ?? null);
  return true;
}

find("#lab-board").addEventListener("keydown", (event) => press(event) && event.preventDefault());
find("#lab-board").addEventListener("pointerdown", () => typist.reset());
