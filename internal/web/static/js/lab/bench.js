// What the lab's panels share: the board, and the choice of encoding.

/** @import { Clause, Compilation, Meanings, Puzzle } from "../types.js" */
import { Board } from "../board/board.js";
import { chosen, find } from "../dom.js";

/**
 * One view of the puzzle. Only the open panel draws on the board.
 * @typedef {object} Panel
 * @property {(puzzle: Puzzle) => void} open
 * @property {() => void} close Stops the panel's work.
 * @property {boolean} [encodes] It depends on the encoding.
 * @property {(variable: number | null) => void} [point] Hears of the cell that is pointed at or selected.
 */

export const board = new Board(find("#lab-board"));
board.highlights = false;

/** @param {Puzzle} puzzle @returns {Compilation} */
export function compilation(puzzle) {
  return { puzzle: puzzle.text, encoding: chosen("#encoding"), amo: chosen("#amo") };
}

/** Returns a clause in the puzzle's words. @param {Clause} clause @param {Meanings} meanings */
export function spell({ literals }, meanings) {
  return literals.map((literal) => meanings[literal].text).join(" ∨ ") || "the empty clause";
}
