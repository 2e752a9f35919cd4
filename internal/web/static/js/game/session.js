// A game with all that surrounds it: its clock, its level, its save, and what
// the server has said about it.

/** @import { Choice, Level, Puzzle, Routes, Values } from "../types.js" */
/** @import { Save } from "../saves/format.js" */
import { call } from "../api.js";
import { linkTo } from "../links.js";
import { loadGame, revisionOf, saveGame } from "../saves/games.js";
import { recordTime } from "../saves/times.js";
import { Game } from "./game.js";
import { Timer } from "./timer.js";

/** Two windows' clocks may differ by this many milliseconds, which it takes one to hear of the other. */
const clockSlack = 1000;

export class Session {
  timer = new Timer();
  hints = 0;
  revealed = false;
  paused = false;
  finished = false;
  difficulty = "";
  /** The candidates that hints have taken out. @type {Choice[]} */
  removed = [];
  /** The entries that Check found wrong, by variable. A mark stays until its entry changes. @type {Map<number, number | null>} */
  flagged = new Map();
  /** The server's latest candidates, while they are automatic. @type {number[][] | null} */
  candidates = null;

  /** @type {Routes["solve"][1] | null} */
  #solution = null;
  #lastMove = 0;
  #started = 0;
  /** The variables to which hints have led. @type {number[]} */
  #hinted = [];
  /** The save as this tab last read or wrote it. @type {string | null} */
  #revision = null;

  /** @param {Puzzle} puzzle @param {Level | undefined} level */
  constructor(puzzle, level) {
    this.puzzle = puzzle;
    this.level = level;
    this.title = level ? `Level ${level.number}` : puzzle.title || puzzle.summary;
    this.address = level ? `#level=${level.number}` : linkTo("play", puzzle.text);
    this.game = new Game(puzzle);
    this.load();
  }

  /** Takes up the saved game, or a new one if there is none. */
  load() {
    const save = loadGame(this.puzzle);
    this.#start(save);
    this.#revision = revisionOf(this.puzzle);
  }

  /** Whether another tab has written or deleted the game, perhaps while this one slept. */
  get outdated() {
    return revisionOf(this.puzzle) !== this.#revision;
  }

  /** Takes up what another window has saved, and reports whether that is more than its clock. */
  catchUp() {
    const [{ milliseconds }, before] = [this.timer, this.#state];
    this.load();
    // The clock also runs between saves, so the other window may be behind.
    const lead = before.started === this.#started && !this.finished ? milliseconds - this.timer.milliseconds : 0;
    if (lead > 0) this.timer = new Timer(milliseconds);
    if (lead > clockSlack) this.save();
    return JSON.stringify(this.#state) !== JSON.stringify(before);
  }

  restart() {
    this.#start(null);
  }

  /** Notes a move. Nothing else makes a game newer than a copy of it. @param {Values} before */
  moved(before) {
    this.#lastMove = Date.now();
    // With several solutions, what a hint took out may rest on an entry.
    const takenBack = before.some((value, variable) => value !== null && value !== this.game.values[variable]);
    if (takenBack && this.#solution?.verdict !== "unique") this.removed = [];
    this.flagged = new Map([...this.flagged].filter(([variable, value]) => this.game.values[variable] === value));
  }

  /** Saves the game, but never over moves that this tab has not seen. */
  save() {
    if (this.outdated) return;
    saveGame({ ...this.#state, milliseconds: this.timer.milliseconds });
    this.#revision = revisionOf(this.puzzle);
  }

  /** All that is saved, but for the clock. */
  get #state() {
    const { title, difficulty, hints, removed, revealed, paused, finished } = this;
    const { moves, position } = this.game;
    const help = { hints, hinted: this.#hinted, removed, flagged: [...this.flagged.keys()], revealed };
    return { puzzle: this.puzzle.text, title, difficulty, moves, position, ...help, paused, finished, started: this.#started, saved: this.#lastMove };
  }

  /** Counts a hint, unless an earlier one has led to the same variable. @param {number} variable */
  countHint(variable) {
    if (this.#hinted.includes(variable)) return;
    this.#hinted = [...this.#hinted, variable];
    this.hints++;
    this.save();
  }

  /** Remembers what a hint has taken out, so that no later one repeats it. @param {Choice[]} choices */
  noteRemoved(choices) {
    const known = (/** @type {Choice} */ a) => this.removed.some((b) => a.variable === b.variable && a.value === b.value);
    this.removed = [...this.removed, ...choices.filter((choice) => !known(choice))];
    this.save();
  }

  /** Whether the board is full, with no entry that is known to be wrong. A carry does not count. */
  get mayBeSolved() {
    return this.game.open.every((variable) => this.game.values[variable] !== null && !this.flagged.has(variable));
  }

  finish() {
    this.finished = true;
    this.timer.run(false);
    if (this.level && !this.game.shown) recordTime(this.level.number, this.timer.milliseconds, this);
  }

  /** Asks only once, so that Check, Solve and finishing work while the server is away. @param {AbortSignal} signal */
  async solution(signal) {
    this.#solution ??= await call("solve", { puzzle: this.puzzle.text }, signal);
    return this.#solution;
  }

  /** The puzzle and what stands on its board, as the server takes them. */
  get position() {
    return { puzzle: this.puzzle.text, values: this.game.values };
  }

  /** Returns the wrong entries. @param {AbortSignal} signal */
  async mistakes(signal) {
    const solution = this.#solution;
    if (solution?.verdict !== "unique") return (await call("review", this.position, signal)).wrong;
    return this.game.values.flatMap((value, variable) => (value !== null && value !== solution.values[variable] ? variable : []));
  }

  /** @param {Save | null} save */
  #start(save) {
    this.game = new Game(this.puzzle, save?.moves, save?.position);
    this.timer = new Timer(save?.milliseconds);
    this.hints = save?.hints ?? 0;
    this.#hinted = save?.hinted ?? [];
    this.removed = save?.removed ?? [];
    this.revealed = save?.revealed ?? false;
    this.paused = save?.paused ?? false;
    this.finished = save?.finished ?? false;
    this.difficulty ||= this.level?.difficulty ?? save?.difficulty ?? "";
    this.flagged = new Map(save?.flagged?.map((variable) => [variable, this.game.values[variable]]));
    this.#started = save ? (save.started ?? 0) : Date.now();
    this.#lastMove = save?.saved ?? Date.now();
  }
}
