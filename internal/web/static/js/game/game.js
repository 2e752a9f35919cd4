// A game is its list of moves. The position is what the moves so far leave,
// so undo and redo only change how many of them count.

/** @import { Puzzle, Values } from "../types.js" */
import { peersOf } from "../board/board.js";

/** @typedef {{variable: number, value: number | null, marks: number[]}} Change What a cell holds after a move. */

export class Game {
  /** @type {Values} */
  values = [];
  /** @type {number[][]} */
  marks = [];

  /** @param {Puzzle} puzzle @param {Change[][]} moves @param {number} position How many moves are not undone. */
  constructor(puzzle, moves = [], position = moves.length) {
    this.puzzle = puzzle;
    this.moves = moves;
    this.position = position;
    this.goTo(position);
  }

  /** The variables that the player has to fill. */
  get open() {
    const { variables, givens } = this.puzzle;
    return [...variables.keys()].filter((variable) => givens[variable] === null && !variables[variable].helper);
  }

  get full() {
    return this.open.every((variable) => this.values[variable] !== null);
  }

  /** Enters a value, and rubs it out of the marks that it rules out. @param {number} variable @param {number} value */
  enter(variable, value) {
    if (!this.open.includes(variable)) return;
    const peers = [...peersOf(this.puzzle, variable)].filter((peer) => peer !== variable);
    this.play([{ variable, value, marks: [] }, ...peers.map((peer) => this.#without(peer, value))]);
  }

  /** @param {number} variable @param {number} value */
  toggleMark(variable, value) {
    if (this.values[variable] !== null) return;
    const marks = this.marks[variable];
    const added = { variable, value: null, marks: [...marks, value].sort((a, b) => a - b) };
    this.play([marks.includes(value) ? this.#without(variable, value) : added]);
  }

  /** @param {number} variable */
  erase(variable) {
    this.play([{ variable, value: null, marks: [] }]);
  }

  /** Marks every empty cell, in one move. @param {number[][]} candidates */
  markAll(candidates) {
    const empty = this.open.filter((variable) => this.values[variable] === null);
    this.play(empty.map((variable) => ({ variable, value: null, marks: candidates[variable] })));
  }

  /** @param {number[]} solution */
  fill(solution) {
    this.play(this.open.map((variable) => ({ variable, value: solution[variable], marks: [] })));
  }

  /** Makes one move of the changes that are allowed and change something. @param {Change[]} changes */
  play(changes) {
    const open = new Set(this.open);
    /** @param {Change} change */
    const differs = ({ variable, value, marks }) =>
      value !== this.values[variable] || String(marks) !== String(this.marks[variable]);
    const move = changes.filter((change) => open.has(change.variable) && differs(change));
    if (move.length === 0) return;
    this.moves = [...this.moves.slice(0, this.position), move];
    this.goTo(this.moves.length);
  }

  /** @param {number} position */
  goTo(position) {
    this.position = Math.max(0, Math.min(position, this.moves.length));
    this.values = [...this.puzzle.givens];
    this.marks = this.values.map(() => []);
    for (const { variable, value, marks } of this.moves.slice(0, this.position).flat()) {
      this.values[variable] = value;
      this.marks[variable] = marks;
    }
  }

  /** @param {number} variable @param {number} mark @returns {Change} */
  #without(variable, mark) {
    return { variable, value: this.values[variable], marks: this.marks[variable].filter((other) => other !== mark) };
  }
}
