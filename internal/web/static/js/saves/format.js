// What a saved game holds, how to tell a sound one, and how an older one is read.

/** @import { Choice, Puzzle } from "../types.js" */
import { colourNames } from "../board/marks.js";

/**
 * What a cell holds after a move. A list that is left out is empty.
 * @typedef {object} Change
 * @property {number} variable
 * @property {number | null} value
 * @property {number[]} marks The centre marks.
 * @property {number[]} [corner]
 * @property {number[]} [colours]
 * @property {number[]} [struck] Automatic candidates that the player has taken out.
 * @property {boolean} [shown] Solve put the value there.
 */

/**
 * @typedef {object} Save
 * @property {string} puzzle
 * @property {string} title
 * @property {string} [difficulty]
 * @property {Change[][]} moves
 * @property {number} position
 * @property {number} milliseconds
 * @property {number} hints
 * @property {number[]} [hinted] The variables to which those hints led.
 * @property {number[]} [flagged] The entries that Check has marked as wrong.
 * @property {Choice[]} [removed] The candidates that hints have taken out.
 * @property {boolean} revealed Solve was used, even if it was then undone.
 * @property {boolean} paused
 * @property {boolean} finished
 * @property {number} [started] When the clock was last set to zero, which tells a game from its restart.
 * @property {number} saved When the last move was made, in milliseconds since 1970.
 * @property {number} [version]
 */

/** @param {any} n */
export const isCount = (n) => Number.isSafeInteger(n) && n >= 0;
/** @param {any} text */
export const isText = (text) => typeof text === "string";
/** @param {any} list @param {(item: any) => boolean} isItem */
export const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);
/** @param {any} table @param {(item: any) => boolean} isItem */
export const isTableOf = (table, isItem) => table?.constructor === Object && Object.values(table).every(isItem);

/** @param {any} change */
function isChange(change) {
  return (
    isCount(change?.variable) &&
    (change.value === null || Number.isSafeInteger(change.value)) &&
    [change.marks, change.corner ?? [], change.struck ?? []].every((list) => isListOf(list, Number.isSafeInteger)) &&
    isListOf(change.colours ?? [], (colour) => isCount(colour) && colour < colourNames.length)
  );
}

/** @param {any} save @returns {save is Save} */
export function isSave(save) {
  return (
    [save?.puzzle, save?.title, save?.difficulty ?? ""].every(isText) &&
    [save.position, save.milliseconds, save.hints, save.saved, save.started ?? 0].every(isCount) &&
    [save.hinted ?? [], save.flagged ?? []].every((list) => isListOf(list, isCount)) &&
    [save.revealed, save.paused, save.finished].every((flag) => typeof flag === "boolean") &&
    isListOf(save.removed ?? [], (choice) => isCount(choice?.variable) && Number.isSafeInteger(choice.value)) &&
    isListOf(save.moves, (move) => isListOf(move, isChange)) &&
    save.position <= save.moves.length
  );
}

/** Reports whether every move could have been made in the puzzle. @param {Save} save @param {Puzzle} puzzle */
export function fits({ moves, removed = [], flagged = [] }, { variables, givens, low, high }) {
  if ([...removed.map(({ variable }) => variable), ...flagged].some((variable) => variable >= givens.length)) return false;
  return moves.flat().every(({ variable, value, marks, corner = [], struck = [] }) => {
    const written = [value ?? [], marks, corner, struck].flat();
    if (givens[variable] !== null) return variable < givens.length && written.length === 0; // a given takes only colours
    return variables[variable].helper || written.every((digit) => digit >= low && digit <= high); // a carry need not be a digit
  });
}

/**
 * Brings a save up to date. Versions 1 and 2 have no `hinted`, `flagged` or `started`,
 * which count as none. Version 1 had no way to say that Solve filled the cells,
 * but there a game in which Solve was used could end in no other way.
 * @param {Save} save
 * @returns {Save}
 */
export function upgrade({ version, ...save }) {
  if (version !== 1 || !save.revealed || !save.finished) return save;
  const moves = save.moves.map((move, i) => (i === save.position - 1 ? move.map((change) => ({ ...change, shown: true })) : move));
  return { ...save, moves };
}
