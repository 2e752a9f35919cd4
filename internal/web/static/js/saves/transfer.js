// The file that carries saved games and best times to another browser.

/** @import { Save } from "./format.js" */
import { call } from "../api.js";
import * as storage from "../storage.js";
import { fits, isListOf, isSave, isTableOf, isText, upgrade } from "./format.js";
import { Changes, keptCopies, savedGames } from "./games.js";
import { isProgress, loadProgress, progressName, progressWith } from "./times.js";

const format = "clausal-saves";

export function exportSaves() {
  // These come first, because reading sets damaged records aside.
  const sound = { ...loadProgress(), games: savedGames(), copies: keptCopies().map(({ save }) => save) };
  const aside = Object.fromEntries(storage.names(storage.asidePrefix).map((name) => [name, storage.readText(name)]));
  return JSON.stringify({ format, version: storage.version, ...sound, aside });
}

/** @param {string} cause */
const damaged = (cause) => new Error(`That file is damaged${cause}. Nothing was imported.`);

/**
 * Checks each game's moves against its puzzle, and returns the games as they would be saved today.
 * @param {Save[]} saves @param {number} version @param {AbortSignal} signal
 */
async function verified(saves, version, signal) {
  const sound = [];
  for (const save of saves) {
    const { puzzle } = await call("read", { text: save.puzzle }, signal);
    if (!puzzle) throw damaged(`: the puzzle of “${save.title}” cannot be read`);
    if (!fits(save, puzzle)) throw damaged(`: “${save.title}” has a move that its puzzle does not allow`);
    sound.push(upgrade({ ...save, puzzle: puzzle.text, version }));
  }
  return sound;
}

/**
 * Merges an exported file. It changes nothing unless all of the file is sound, and all of it finds room.
 * @param {string} text @param {AbortSignal} signal
 */
export async function importSaves(text, signal) {
  const file = storage.parse(text);
  if (file?.format !== format) throw new Error("That is not a file of saved games.");
  if (!storage.isReadable(file)) throw new Error("That file was made by a newer version of Clausal.");
  const { version, games, copies = [], aside } = file;
  if (!isListOf(games, isSave) || !isListOf(copies, isSave) || !isProgress(file) || !isTableOf(aside, isText)) throw damaged("");
  const [soundGames, soundCopies] = [await verified(games, version, signal), await verified(copies, version, signal)];

  const changes = new Changes();
  for (const save of soundGames) changes.merge(save);
  for (const save of soundCopies) changes.keep(save);
  changes.records.set(progressName, storage.textOf(progressWith(file)));
  for (const [name, record] of Object.entries(aside)) {
    if (name.startsWith(storage.asidePrefix)) changes.records.set(name, record);
  }
  changes.commit();
  return changes;
}
