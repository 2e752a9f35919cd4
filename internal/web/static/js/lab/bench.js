// What the lab's panels share: the bench, which shows a puzzle on a board and
// any other problem on a sheet, and the way to name the problem to the server.

/** @import { Clause, Compilation, Meanings, Problem, Puzzle } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */
import { Board } from "../board/board.js";
import { chosen, element, find } from "../dom.js";
import { Sheet } from "./sheet.js";
import { source } from "./source.js";

/**
 * One view of the problem. Only the open panel draws on the bench.
 * @typedef {object} Panel
 * @property {(problem: Puzzle) => void} open
 * @property {() => void} close Stops the panel's work.
 * @property {(variable: number | null) => void} [point] Hears of the cell that is pointed at or selected.
 * @property {(event: KeyboardEvent) => boolean} [press] Reports whether a key meant something.
 */

export const board = new Board(find("#lab-board"));
export const sheet = new Sheet(find("#sheet"));
/** @type {Board | Sheet} */
let surface = board;
/** @type {Puzzle | undefined} */
let laid;

/** @param {Puzzle} problem */
export function lay(problem) {
  surface = problem.tables ? sheet : board;
  find("#lab-board").hidden = surface !== board;
  find("#sheet").hidden = surface !== sheet;
  surface.load(problem);
  laid = problem;
  wipe();
}

/** Returns the variable of the one selected cell, or null. */
export const selected = () => surface.selected;

export function deselect() {
  board.selection.choose(null);
  sheet.choose(null);
}

/** Takes all but the givens off the bench. */
export function wipe() {
  if (laid) show({ values: laid.givens });
}

/** @param {Scene} scene */
export function show(scene) {
  surface.show(scene);
}

/** A puzzle goes by its standard spelling. Models and formulas go as typed, so that their line numbers hold. @param {Puzzle} problem @returns {Problem} */
export function requestFor({ kind, text, tables }) {
  return tables ? { puzzle: source.text, from: source.from || (kind === "model" ? kind : ""), params: source.params, files: source.files } : { puzzle: text };
}

/** @param {Puzzle} problem @returns {Compilation} */
export function compilation(problem) {
  const ways = problem.tables ? { cardinality: chosen("#cardinality") } : { encoding: chosen("#encoding") };
  return { ...requestFor(problem), ...ways, amo: chosen("#amo") };
}

/** Returns a literal in the problem's words. An extra variable goes by a short name. @param {number} literal @param {Meanings} meanings */
export function spellLiteral(literal, meanings) {
  const { extra, text } = meanings[literal];
  return extra ? `${literal < 0 ? "¬" : ""}${extra.name}` : text;
}

/** @param {Pick<Clause, "literals">} clause @param {Meanings} meanings */
export function spell({ literals }, meanings) {
  return literals.map((literal) => spellLiteral(literal, meanings)).join(" ∨ ") || "the empty clause";
}

/** Says what each extra variable among the literals stands for. @param {number[]} literals @param {Meanings} meanings */
export function glossary(literals, meanings) {
  const lines = new Set(literals.flatMap((literal) => meanings[literal]?.extra ?? []).map(({ name, means }) => `${name} is an extra variable: ${means}`));
  return lines.size > 0 ? element("ul", { className: "glossary" }, ...[...lines].map((line) => element("li", {}, line))) : "";
}
