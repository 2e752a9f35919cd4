// A game is its list of moves. The position is what the moves so far leave,
// so undo and redo only change how many of them count.

/** @import { Puzzle, Values } from "../types.js" */
/** @import { Change } from "../saves/format.js" */
import { peersOf } from "../board/scene.js";

/** @typedef {"marks" | "corner" | "colours" | "struck"} List */

/** @param {number} variable @returns {Required<Change>} */
const blank = (variable) => ({ variable, value: null, marks: [], corner: [], colours: [], struck: [], shown: false });

/** Leaves out what a blank cell has anyway, because storage is small. @param {Required<Change>} cell @returns {Change} */
function pack({ variable, value, marks, ...rest }) {
  const used = Object.entries(rest).filter(([, part]) => (Array.isArray(part) ? part.length > 0 : part));
  return { variable, value, marks, ...Object.fromEntries(used) };
}

export class Game {
  /** What each cell holds. @type {Required<Change>[]} */
  cells = [];
  /** The givens and the entries. @type {Values} */
  values = [];

  /** @param {Puzzle} puzzle @param {Change[][]} moves @param {number} position How many moves are not undone. */
  constructor(puzzle, moves = [], position = moves.length) {
    this.puzzle = puzzle;
    this.moves = moves;
    this.position = position;
    /** The variables that the player has to fill. A carry may be filled too, but need not be. */
    this.open = [...puzzle.variables.keys()].filter((variable) => this.#isFree(variable) && !puzzle.variables[variable].helper);
    this.goTo(position);
  }

  get empty() {
    return this.open.filter((variable) => this.values[variable] === null);
  }

  /** Whether the board holds values that Solve put there. */
  get shown() {
    return this.cells.some((cell) => cell.shown);
  }

  /** Enters a value, and rubs it out of the marks that it rules out. @param {number[]} variables @param {number} value */
  enter(variables, value) {
    /** @type {Map<number, Partial<Change>>} */
    const edits = new Map();
    const free = variables.filter((variable) => this.#isFree(variable));
    for (const peer of free.flatMap((variable) => [...peersOf(this.puzzle, variable)])) {
      const { marks, corner } = this.cells[peer];
      edits.set(peer, { marks: marks.filter((mark) => mark !== value), corner: corner.filter((mark) => mark !== value) });
    }
    for (const variable of free) {
      const { borrows, range } = this.puzzle.variables[variable];
      const negative = borrows || (value < 0 && range && range[0] < 0); // a borrow needs no minus
      const signed = negative ? 0 - Math.abs(value) : Math.abs(value);
      edits.set(variable, { value: signed, marks: [], corner: [], shown: false });
    }
    this.#play(edits);
  }

  /** Adds an item to a list of each cell, or removes it if all have it. @param {number[]} variables @param {List} list @param {number} item */
  toggle(variables, list, item) {
    const cells = variables.filter((variable) => list === "colours" || this.values[variable] === null).map((variable) => this.cells[variable]);
    const added = cells.every((cell) => cell[list].includes(item)) ? [] : [item];
    const toggled = (/** @type {number[]} */ items) => [...items.filter((other) => other !== item), ...added].sort((a, b) => a - b);
    this.#play(new Map(cells.map((cell) => [cell.variable, { [list]: toggled(cell[list]) }])));
  }

  /** Empties the cells. Their colours go when nothing else is left, or first on request. @param {number[]} variables */
  erase(variables, coloursFirst = false) {
    const writing = { value: null, marks: [], corner: [], struck: [], shown: false };
    const layers = coloursFirst ? [{ colours: [] }, writing] : [writing, { colours: [] }];
    layers.some((layer) => this.#play(new Map(variables.map((variable) => [variable, layer]))));
  }

  /** Marks every empty cell, in one move. @param {number[][]} candidates */
  markAll(candidates) {
    this.#play(new Map(this.empty.map((variable) => [variable, { marks: candidates[variable] }])));
  }

  /** @param {number[]} solution */
  reveal(solution) {
    const free = this.puzzle.layout.slots.map(({ variable }) => variable).filter((variable) => this.#isFree(variable));
    this.#play(new Map([...this.open, ...free].map((variable) => [variable, { value: solution[variable], shown: true }])));
  }

  /** @param {number} position */
  goTo(position) {
    this.position = Math.max(0, Math.min(position, this.moves.length));
    this.cells = this.puzzle.givens.map((_, variable) => blank(variable));
    for (const change of this.moves.slice(0, this.position).flat()) this.cells[change.variable] = { ...blank(change.variable), ...change };
    this.values = this.cells.map(({ variable, value }) => this.puzzle.givens[variable] ?? value);
  }

  /** Makes one move of the edits that change something, and reports whether any does. @param {Map<number, Partial<Change>>} edits */
  #play(edits) {
    const edited = [...edits].map(([variable, edit]) => ({ ...this.cells[variable], ...edit }));
    const move = edited.filter((cell) => JSON.stringify(cell) !== JSON.stringify(this.cells[cell.variable]));
    if (move.length === 0) return false;
    this.moves = [...this.moves.slice(0, this.position), move.map(pack)];
    this.goTo(this.moves.length);
    return true;
  }

  /** @param {number} variable */
  #isFree(variable) {
    return this.puzzle.givens[variable] === null;
  }
}
