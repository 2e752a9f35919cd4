// The lab page: it reads what is typed, and hands the puzzle to the open panel.

/** @import { Catalog, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, describe, Question, wait } from "../api.js";
import { erases, fillPad, Typist } from "../board/entry.js";
import { linkTo, share } from "../dialogs.js";
import { addOptions, button, element, find, onClick } from "../dom.js";
import { base64, onFile } from "../files.js";
import { messageOf } from "../notice.js";
import { recall, remember } from "../storage.js";
import { board } from "./bench.js";
import { clausesPanel } from "./clauses.js";
import { graderPanel } from "./grader.js";
import { machinePanel } from "./machine.js";
import { reasoningPanel } from "./reasoning.js";
import { setUpTabs } from "./tabs.js";
import { judge, showFault, verdictPanel, withdrawVerdict } from "./verdict.js";

/** @type {Record<string, Panel>} */
const panels = { edit: verdictPanel, clauses: clausesPanel, steps: reasoningPanel, machine: machinePanel, grader: graderPanel };
let panel = verdictPanel;
/** The last puzzle that could be read. @type {Puzzle | null} */
let puzzle = null;

const source = find("#source", HTMLTextAreaElement);
const reading = new Question();
const typist = new Typist();
/** How long, in milliseconds, typing must rest before it is read. */
const typingRest = 120;

function reopen() {
  panel.close();
  if (!puzzle) return;
  board.load(puzzle);
  board.show({ values: puzzle.givens });
  panel.open(puzzle);
}

/**
 * Cancels every question about the old text, and asks about the new one.
 * @param {(signal: AbortSignal) => Promise<string | void>} [fetchText] Gives the new text, if it is not typed.
 */
function edited(fetchText) {
  panel.close();
  withdrawVerdict();
  const read = async (/** @type {AbortSignal} */ signal) => {
    const text = await fetchText?.(signal);
    if (text !== undefined) source.value = text;
    remember("lab", source.value);
    const answer = await call("read", { text: source.value }, signal);
    source.ariaInvalid = String(!answer.puzzle);
    find("#lab-board").classList.toggle("stale", !answer.puzzle);
    if (!answer.puzzle) return showFault(answer.fault ? describe(answer.fault) : "");
    adopt(answer.puzzle);
    const others = answer.count > 1 ? [`This is the first of ${answer.count} puzzles.`] : [];
    return judge(answer.puzzle, [...others, ...answer.warnings], signal);
  };
  reading.ask(read, (error) => showFault(messageOf(error)));
}

/** @param {Puzzle} next */
function adopt(next) {
  const pad = find("#lab-pad");
  pad.hidden = next.kind !== "sudoku";
  if (next.high !== puzzle?.high || next.low !== puzzle.low) {
    fillPad(pad, next, setGiven);
    pad.append(Object.assign(button("⌫", () => setGiven(null)), { ariaLabel: "Erase" }));
  }
  const rules = pad.hidden ? [next.title, ...next.rules].filter(Boolean) : []; // a grid's drawing shows its rules
  find("#lab-rules").replaceChildren(...rules.map((rule) => element("li", {}, rule)));
  puzzle = next;
  reopen();
}

/** @param {number | null} value */
function setGiven(value) {
  // While the text has a fault the board is stale, and must not overwrite it.
  if (puzzle?.kind !== "sudoku" || board.selected === null || source.ariaInvalid === "true") return;
  const { text, givens } = puzzle;
  givens[board.selected] = value; // at once, so that the next key builds on it
  board.show({ values: givens });
  edited(async (signal) => (await call("edit", { puzzle: text, values: givens }, signal)).puzzle);
}

/** Reports whether the key meant something. @param {KeyboardEvent} event */
function press(event) {
  if (!puzzle || event.ctrlKey || event.metaKey || event.altKey) return false;
  const typed = typist.read(event, puzzle);
  if (!typed && !erases(event, puzzle)) return board.move(event.key);
  setGiven(typed?.value ?? null);
  return true;
}

/** @param {string} text A puzzle from a link, or nothing to go on with the last one. */
export function enterLab(text) {
  if (text) source.value = text;
  edited();
}

export function leaveLab() {
  reading.cancel();
  panel.close();
}

/** @param {Catalog} catalog */
export function setUpLab({ examples, encodings, amo, exercises }) {
  addOptions("#example", examples.map(({ name }) => name));
  addOptions("#encoding", encodings);
  find("#encoding", HTMLSelectElement).value = "extended";
  addOptions("#amo", amo);
  addOptions("#exercise", exercises);
  find("#exercise").append(new Option("the puzzle in the lab", ""));
  source.value = recall("lab") ?? examples[0].puzzle;

  const example = find("#example", HTMLSelectElement);
  example.addEventListener("change", () => {
    const choice = examples[example.selectedIndex - 1];
    if (choice) edited(async () => choice.puzzle);
  });
  setUpTabs(find("#tabs"), (name) => {
    panel.close();
    panel = panels[name];
    find("#encoding-choice").hidden = !panel.encodes;
    reopen();
  });
}

source.addEventListener("input", () => {
  find("#example", HTMLSelectElement).selectedIndex = 0;
  edited((signal) => wait(typingRest, signal));
});
onFile("#lab-file", (file) => edited(async (signal) => (await call("read", { data: await base64(file) }, signal)).source));
onClick("#lab-share", () => share("lab", source.value));
onClick("#lab-play", () => (location.hash = linkTo("play", source.value)));
find("#encoding-choice").addEventListener("change", reopen);
find("#lab-board").addEventListener("keydown", (event) => press(event) && event.preventDefault());
board.onPoint = (variable) => panel.point?.(variable ?? board.selected);
board.onSelect = () => {
  typist.reset();
  panel.point?.(board.selected);
};
