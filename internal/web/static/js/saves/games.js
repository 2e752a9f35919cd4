// The saved game of each puzzle, and the copies that are kept when one has to go.

/** @import { Puzzle } from "../types.js" */
/** @import { Save } from "./format.js" */
import * as storage from "../storage.js";
import { fits, isSave, upgrade } from "./format.js";

const gamePrefix = "game:";
const copyPrefix = "copy:";

/** @param {string} name @param {(save: any) => save is Save} isSound */
function readSave(name, isSound = isSave) {
  const save = storage.read(name, isSound);
  return save && upgrade(save);
}

/** @param {Puzzle} puzzle */
export function loadGame(puzzle) {
  /** @param {any} save @returns {save is Save} */
  const isSound = (save) => isSave(save) && save.puzzle === puzzle.text && fits(save, puzzle);
  return readSave(gamePrefix + puzzle.text, isSound);
}

/** Returns a text that changes whenever any tab writes the puzzle's game. @param {Puzzle} puzzle */
export function revisionOf(puzzle) {
  return storage.readText(gamePrefix + puzzle.text);
}

/** @param {Save} save */
export function saveGame(save) {
  storage.write(gamePrefix + save.puzzle, save);
}

/** Returns every saved game, the latest first. */
export function savedGames() {
  const saves = storage.names(gamePrefix).flatMap((name) => readSave(name) ?? []);
  return saves.sort((a, b) => b.saved - a.saved);
}

/** Returns every kept copy with the name of its record, the latest first. */
export function keptCopies() {
  const copies = storage.names(copyPrefix).flatMap((name) => [readSave(name) ?? []].flat().map((save) => ({ name, save })));
  return copies.sort((a, b) => b.save.saved - a.save.saved);
}

/** Spells a game's moves so that equal games are equal. @param {Save} save */
const historyOf = ({ moves, position }) => JSON.stringify([position, moves]);

/** Reports whether a game has all the moves of another, and more. @param {Save} save @param {Save} other */
function continues(save, other) {
  return save.moves.length > other.moves.length && JSON.stringify(save.moves.slice(0, other.moves.length)) === JSON.stringify(other.moves);
}

/** Of two saves with the same moves, returns the one with the later clock, with all the help of both. @param {Save} save @param {Save} other @returns {Save} */
function joined(save, other) {
  const later = other.milliseconds > save.milliseconds ? other : save;
  return { ...later, hints: Math.max(save.hints, other.hints), revealed: save.revealed || other.revealed, finished: save.finished || other.finished };
}

/** A set of changes to the saves, which are made together or not at all. */
export class Changes {
  /** @type {Map<string, string | null>} */
  records = new Map();
  /** How many games were put in place, and how many were kept as copies. */
  placed = 0;
  kept = 0;
  #copies = keptCopies().map(({ save }) => save);
  /** @type {Map<string, Save>} */
  #games = new Map();

  /** Keeps a game as a copy, unless there is one like it. @param {Save} save */
  keep(save) {
    if (this.#copies.some((copy) => copy.puzzle === save.puzzle && historyOf(copy) === historyOf(save))) return;
    this.#copies.push(save);
    this.records.set(storage.newName(copyPrefix), storage.textOf(save));
    this.kept++;
  }

  /** Makes a save the game of its puzzle, and keeps the one that it displaces. @param {Save} save */
  place(save) {
    const here = this.#gameOf(save.puzzle);
    if (here?.moves.length && historyOf(here) !== historyOf(save)) this.keep(here);
    this.#games.set(save.puzzle, save);
    this.records.set(gamePrefix + save.puzzle, storage.textOf(save));
    this.placed++;
  }

  /**
   * Lets a save compete with the game of its puzzle. The one that goes on from
   * the other wins, or else the one with the later move. The loser is kept.
   * Two with the same moves become one.
   * @param {Save} save
   */
  merge(save) {
    const here = this.#gameOf(save.puzzle);
    if (here && historyOf(here) === historyOf(save)) {
      const both = joined(here, save);
      if (JSON.stringify(both) !== JSON.stringify(here)) this.place(both);
    } else if (!here || continues(save, here) || (!continues(here, save) && save.saved > here.saved)) {
      this.place(save);
    } else if (save.moves.length > 0) {
      this.keep(save);
    }
  }

  commit() {
    if (!storage.writeAll(this.records)) throw new Error("This browser's storage is full or turned off. Nothing was changed.");
  }

  /** @param {string} puzzle */
  #gameOf(puzzle) {
    return this.#games.get(puzzle) ?? readSave(gamePrefix + puzzle);
  }
}

/** Refiles a game that an earlier version spelled otherwise. @param {string} text @param {Puzzle} puzzle */
export function respell(text, puzzle) {
  const save = text !== puzzle.text && readSave(gamePrefix + text);
  if (!save) return;
  const changes = new Changes();
  changes.records.set(gamePrefix + text, null);
  changes.merge({ ...save, puzzle: puzzle.text });
  changes.commit();
}

/** Moves a game among the kept copies. @param {Save} save */
export function deleteGame(save) {
  const changes = new Changes();
  changes.records.set(gamePrefix + save.puzzle, null);
  changes.keep(save);
  changes.commit();
}

/** Makes a kept copy the game of its puzzle again. @param {Save} save */
export function restoreGame(save) {
  const changes = new Changes();
  for (const copy of keptCopies()) {
    if (copy.save.puzzle === save.puzzle && historyOf(copy.save) === historyOf(save)) changes.records.set(copy.name, null);
  }
  changes.place({ ...save, saved: Date.now() });
  changes.commit();
}
