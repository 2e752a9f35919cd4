// Saved games and best times, and the file that carries them to another browser.

/** @import { Puzzle } from "../types.js" */
/** @import { Change } from "./game.js" */
import * as storage from "../storage.js";

/**
 * @typedef {object} Save
 * @property {string} puzzle
 * @property {string} title
 * @property {Change[][]} moves
 * @property {number} position
 * @property {number} milliseconds
 * @property {number} hints
 * @property {boolean} revealed Solve was used, so the time is no record.
 * @property {boolean} paused
 * @property {boolean} finished
 * @property {number} saved When, in milliseconds since 1970.
 */

/** @typedef {Record<string, number>} BestTimes Milliseconds, by level number. */

const gamePrefix = "game:";
const fileFormat = "clausal-saves";

/** @param {any} n */
const isCount = (n) => Number.isSafeInteger(n) && n >= 0;
/** @param {any} list @param {(item: any) => boolean} isItem */
const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);
/** @param {any} table @param {(item: any) => boolean} isItem */
const isTableOf = (table, isItem) => table?.constructor === Object && Object.values(table).every(isItem);
/** @param {any} change */
const isChange = (change) =>
  isCount(change?.variable) && (change.value === null || isCount(change.value)) && isListOf(change.marks, isCount);

/** @param {any} save @returns {save is Save} */
function isSave(save) {
  return (
    [save?.puzzle, save?.title].every((text) => typeof text === "string") &&
    [save.position, save.milliseconds, save.hints, save.saved].every(isCount) &&
    [save.revealed, save.paused, save.finished].every((flag) => typeof flag === "boolean") &&
    isListOf(save.moves, (move) => isListOf(move, isChange)) &&
    save.position <= save.moves.length
  );
}

/** @param {Save} save @param {Puzzle} puzzle */
function fits(save, { text, givens, low, high }) {
  const inRange = (/** @type {number | null} */ value) => value === null || (value >= low && value <= high);
  const legal = (/** @type {Change} */ { variable, value, marks }) =>
    givens[variable] === null && inRange(value) && marks.every(inRange);
  return save.puzzle === text && save.moves.flat().every(legal);
}

/** @param {Puzzle} puzzle */
export function loadGame(puzzle) {
  /** @param {any} save @returns {save is Save} */
  const isSound = (save) => isSave(save) && fits(save, puzzle);
  return storage.read(gamePrefix + puzzle.text, isSound);
}

/** Refiles a game that an earlier version spelled otherwise. @param {string} text @param {Puzzle} puzzle */
export function respell(text, puzzle) {
  const save = text !== puzzle.text && storage.read(gamePrefix + text, isSave);
  if (!save || loadGame(puzzle)?.moves.length) return;
  saveGame({ ...save, puzzle: puzzle.text });
  forgetGame(text);
}

/** @param {Save} save */
export function saveGame(save) {
  storage.write(gamePrefix + save.puzzle, save);
}

/** @param {string} puzzle */
export function forgetGame(puzzle) {
  storage.remove(gamePrefix + puzzle);
}

/** Returns every saved game, the latest first. */
export function savedGames() {
  const saves = storage.names(gamePrefix).flatMap((name) => storage.read(name, isSave) ?? []);
  return saves.sort((a, b) => b.saved - a.saved);
}

/** Returns the text of the puzzle that was played last. */
export function currentGame() {
  return savedGames().at(0)?.puzzle;
}

/** Reports whether another tab has written a puzzle's game. @param {StorageEvent} event @param {Puzzle} puzzle */
export function concerns(event, puzzle) {
  return event.key === storage.prefix + gamePrefix + puzzle.text && event.newValue !== null;
}

/** @returns {BestTimes} */
export function bestTimes() {
  /** @param {any} record @returns {record is {best: BestTimes}} */
  const isProgress = (record) => isTableOf(record.best, isCount);
  return storage.read("progress", isProgress)?.best ?? {};
}

/** Keeps a level's time if it is the best so far. @param {number | string} level @param {number} milliseconds */
export function recordTime(level, milliseconds) {
  const best = bestTimes();
  storage.write("progress", { best: { ...best, [level]: Math.min(best[level] ?? Infinity, milliseconds) } });
}

export function exportSaves() {
  const [games, best] = [savedGames(), bestTimes()]; // first, because reading sets damaged records aside
  const aside = Object.fromEntries(storage.names(storage.asidePrefix).map((name) => [name, storage.readText(name)]));
  return JSON.stringify({ format: fileFormat, version: storage.version, best, games, aside });
}

/**
 * Merges an exported file: the better time and the later game win. It returns
 * the number of games taken, and changes nothing if the file is not sound.
 * @param {string} text
 */
export function importSaves(text) {
  const file = storage.parse(text);
  if (file?.format !== fileFormat) throw new Error("That is not a file of saved games.");
  if (file.version !== storage.version) throw new Error("That file was made by a newer version of Clausal.");
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  if (!isListOf(file.games, isSave) || !isTableOf(file.best, isCount) || !isTableOf(file.aside, isText)) {
    throw new Error("That file is damaged. Nothing was imported.");
  }

  // A game that was only looked at must not win over one that was played.
  const played = savedGames().filter((save) => save.moves.length > 0);
  const here = new Map(played.map((save) => [save.puzzle, save.saved]));
  const later = /** @type {Save[]} */ (file.games).filter(
    (save) => !here.has(save.puzzle) || (save.moves.length > 0 && save.saved > (here.get(save.puzzle) ?? 0)),
  );
  later.forEach(saveGame);
  for (const [level, milliseconds] of Object.entries(file.best)) recordTime(level, milliseconds);
  for (const [name, damaged] of Object.entries(file.aside)) {
    if (name.startsWith(storage.asidePrefix)) storage.writeText(name, damaged);
  }
  return later.length;
}
