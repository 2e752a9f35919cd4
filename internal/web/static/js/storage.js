// The browser's storage, with a version on every record. A record that cannot
// be read is moved aside, so that nothing is ever written over it.

import { notify } from "./notice.js";

export const version = 1;
export const prefix = "clausal:";
export const asidePrefix = "aside:";

/** Runs an operation on storage, which may be full or turned off. @template T @param {(storage: Storage) => T} use */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    notify("This browser cannot save: its storage is full or turned off. Export your games from the Levels page.");
    return undefined;
  }
}

/** Records that could not be stored. They last until the tab closes, and can be exported. @type {Map<string, string>} */
const unsaved = new Map();
/** Damaged records for which there was no room aside. @type {Set<string>} */
const untouchable = new Set();

/** @param {string} start */
export function names(start) {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return [...new Set([...stored, ...unsaved.keys()])].filter((name) => name.startsWith(start));
}

/** @param {string} name */
export function readText(name) {
  return unsaved.get(name) ?? attempt((storage) => storage.getItem(prefix + name)) ?? null;
}

/** Reports whether the text was stored. @param {string} name @param {string} text */
export function writeText(name, text) {
  unsaved.set(name, text);
  if (untouchable.has(name)) return false;
  attempt((storage) => {
    storage.setItem(prefix + name, text);
    unsaved.delete(name);
  });
  return !unsaved.has(name);
}

/** @param {string} name */
export function remove(name) {
  unsaved.delete(name);
  attempt((storage) => storage.removeItem(prefix + name));
}

/**
 * Returns a record, or null if there is none that is sound.
 * @template T
 * @param {string} name
 * @param {(record: any) => record is T} isSound
 */
export function read(name, isSound) {
  const text = readText(name);
  if (text === null) return null;
  const record = parse(text);
  if (record?.version === version && isSound(record)) return record;
  setAside(name, text);
  return null;
}

/** @param {string} name @param {object} record */
export function write(name, record) {
  writeText(name, JSON.stringify({ ...record, version }));
}

/** Returns null for a text that is not JSON. @param {string} text @returns {any} */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} text */
function setAside(name, text) {
  if (untouchable.has(name)) return;
  if (!writeText(`${asidePrefix}${Date.now()}:${name}`, text)) {
    untouchable.add(name);
    return;
  }
  remove(name);
  notify("A save was damaged, or made by a newer version. It is set aside, and Export includes it.");
}

/** Reads a setting that is one string. @param {string} name */
export function recall(name) {
  /** @param {any} record @returns {record is {value: string}} */
  const isSetting = (record) => typeof record.value === "string";
  return read(name, isSetting)?.value;
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  write(name, { value });
}
