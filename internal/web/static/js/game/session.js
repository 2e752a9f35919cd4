// A game with all that surrounds it: its clock, its level, its save, and what
// the server has said about its solution.

/** @import { Level, Puzzle, Routes } from "../types.js" */
/** @import { Save } from "./saves.js" */
import { call } from "../api.js";
import { Game } from "./game.js";
import { recordTime, saveGame } from "./saves.js";
import { Timer } from "./timer.js";

export class Session {
  /** @type {Routes["solve"][1] | null} */
  #solution = null;

  /** @param {Puzzle} puzzle @param {Level | undefined} level @param {Save | null} save */
  constructor(puzzle, level, save) {
    this.puzzle = puzzle;
    this.level = level;
    this.title = level ? `Level ${level.number}` : puzzle.title || puzzle.summary;
    this.game = new Game(puzzle, save?.moves, save?.position);
    this.timer = new Timer(save?.milliseconds);
    this.hints = save?.hints ?? 0;
    this.revealed = save?.revealed ?? false;
    this.paused = save?.paused ?? false;
    this.finished = save?.finished ?? false;
  }

  /** Returns a session of the same puzzle, from another save or from the start. @param {Save | null} save */
  again(save) {
    const next = new Session(this.puzzle, this.level, save);
    next.#solution = this.#solution;
    return next;
  }

  save() {
    const { title, hints, revealed, paused, finished } = this;
    const { moves, position } = this.game;
    const clock = { milliseconds: this.timer.milliseconds, saved: Date.now() };
    saveGame({ puzzle: this.puzzle.text, title, moves, position, hints, revealed, paused, finished, ...clock });
  }

  finish() {
    this.finished = true;
    this.timer.run(false);
    if (this.level && !this.revealed) recordTime(this.level.number, this.timer.milliseconds);
  }

  /** Asks only once, so that Check, Solve and finishing work while the server is away. @param {AbortSignal} signal */
  async solution(signal) {
    this.#solution ??= await call("solve", { puzzle: this.puzzle.text }, signal);
    return this.#solution;
  }

  /** Returns the wrong entries. @param {AbortSignal} signal */
  async mistakes(signal) {
    const { values, open } = this.game;
    const solution = this.#solution;
    if (solution?.verdict === "unique") {
      return open.filter((variable) => values[variable] !== null && values[variable] !== solution.values[variable]);
    }
    return (await call("review", { puzzle: this.puzzle.text, values }, signal)).wrong;
  }
}
