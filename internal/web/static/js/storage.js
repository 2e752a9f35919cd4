// The browser's storage, with a version on every record. A record that cannot
// be read is moved aside, so that nothing is ever written over it.

import { notify } from "./notice.js";

export const version = 3;
export const asidePrefix = "aside:";
const prefix = "clausal:";

/** Reports whether a record or a file has a version that this page reads. @param {any} record */
export function isReadable(record) {
  return [1, 2, version].includes(record?.version);
}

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

export const isAllStored = () => unsaved.size === 0;

/** @param {string} start */
export function names(start) {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return [...new Set([...stored, ...unsaved.keys()])].filter((name) => name.startsWith(start));
}

/** Returns a name that no record has, in this tab or another. @param {string} start */
export function newName(start) {
  return `${start}${Date.now()}:${Math.random().toString(36).slice(2)}`;
}

/** @param {string} name */
export function readText(name) {
  return unsaved.get(name) ?? attempt((storage) => storage.getItem(prefix + name)) ?? null;
}

/** Reports whether the text was stored. @param {string} name @param {string} text */
function writeText(name, text) {
  unsaved.set(name, text);
  if (untouchable.has(name)) return false;
  attempt((storage) => {
    storage.setItem(prefix + name, text);
    unsaved.delete(name);
  });
  return !unsaved.has(name);
}

/** @param {object} record */
export function textOf(record) {
  return JSON.stringify({ ...record, version });
}

/** Reports whether the record was stored. @param {string} name @param {object} record */
export function write(name, record) {
  return writeText(name, textOf(record));
}

/**
 * Makes all of the changes or, if one finds no room, none. It reports which.
 * @param {Map<string, string | null>} changes A text for each name, or null to remove the record.
 */
export function writeAll(changes) {
  if ([...changes.keys()].some((name) => untouchable.has(name))) return false;
  /** @type {[string, string | null][]} */
  const undo = [];
  /** @param {string} name @param {string | null} text */
  const put = (name, text) => (text === null ? localStorage.removeItem(prefix + name) : localStorage.setItem(prefix + name, text));
  try {
    for (const [name, text] of changes) {
      const before = localStorage.getItem(prefix + name);
      put(name, text);
      undo.unshift([name, before]);
    }
  } catch {
    for (const [name, text] of undo) put(name, text); // in reverse order, so each fits as it did before
    return false;
  }
  for (const name of changes.keys()) unsaved.delete(name);
  return true;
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
  if (isReadable(record) && isSound(record)) return record;
  setAside(name, text);
  return null;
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

addEventListener("beforeunload", (event) => {
  // The browser then asks before it closes a tab that holds the only copy of something.
  if (!isAllStored()) event.preventDefault();
});
