// The text in the lab, with how to read it. It is saved as it is typed, and a
// text that another one replaces goes on a shelf.

import { isTableOf, isText } from "../saves/format.js";
import * as storage from "../storage.js";

/**
 * @typedef {object} Source
 * @property {string} text
 * @property {string} from Its format, or "" to tell that from the text.
 * @property {Record<string, string>} params Values for a model's parameters.
 * @property {Record<string, string>} files Data for a model: the bytes of each file in base64, by its name.
 * @property {number} number Which of several puzzles, from 1.
 */

const recordName = "lab";
const shelfPrefix = "text:";
/** How many earlier texts are kept. They share the browser's storage with the games. */
const shelfRoom = 50;
/** How many characters of data they keep in all. Files can be added again, but a full storage would save no game. */
const dataRoom = 500_000;

/** @param {Partial<Source>} parts @returns {Source} */
export const sourceOf = ({ text = "", from = "", params = {}, files = {}, number = 1 }) => ({ text, from, params, files, number });

export let source = sourceOf({});
/** The record as this tab last read or wrote it. @type {string | null} */
let revision = null;
/** Texts that need no keeping, because the page has them anyway. @type {Set<string>} */
let examples = new Set();

/** Reports whether a text starts, after any comments, with the line that marks a model. @param {string} text */
export const isMarkedAsModel = (text) => /^\s*clausal\s+\d/.test(/^[^\S\n]*[^\s#].*/m.exec(text)?.[0] ?? "");

export const isModel = ({ from, text } = source) => from === "model" || (!from && isMarkedAsModel(text));

/** @param {string} name */
function readSource(name) {
  /** @param {any} record @returns {record is Partial<Source> & {value: string}} */
  const isSound = (record) => isText(record.value) && isText(record.from ?? "") && [record.params, record.files].every((table) => isTableOf(table ?? {}, isText));
  const record = storage.read(name, isSound);
  return record && sourceOf({ ...record, text: record.value });
}

/** @param {string} name @param {Source} kept */
const writeSource = (name, { text, ...rest }) => storage.write(name, { value: text, ...rest });

/** Takes up the text that was in the lab last, or else the first example. @param {string[]} exampleTexts */
export function loadSource(exampleTexts) {
  examples = new Set(exampleTexts);
  source = readSource(recordName) ?? sourceOf({ text: exampleTexts[0] });
  revision = storage.readText(recordName);
}

/** Returns the texts on the shelf, the latest first. */
export function earlierSources() {
  const names = storage.names(shelfPrefix).sort().reverse();
  return names.flatMap((name) => [readSource(name) ?? []].flat().map((kept) => ({ name, kept })));
}

/** @param {Source} kept */
const sizeOfData = ({ files }) => Object.values(files).reduce((sum, content) => sum + content.length, 0);

/** Reports whether the text was worth keeping. @param {Source | null} old */
function shelve(old) {
  if (!old?.text.trim() || (examples.has(old.text) && Object.keys({ ...old.params, ...old.files }).length === 0)) return false;
  const shelf = earlierSources();
  const others = shelf.filter(({ kept }) => JSON.stringify(kept) !== JSON.stringify(old)).slice(0, shelfRoom - 1);
  let data = sizeOfData(old);
  for (const { name, kept } of others) {
    data += sizeOfData(kept);
    if (data > dataRoom && sizeOfData(kept) > 0) writeSource(name, { ...kept, files: {} });
  }
  if (writeSource(storage.newName(shelfPrefix), old)) {
    for (const entry of shelf) if (!others.includes(entry)) storage.remove(entry.name);
  }
  return true;
}

/** Changes the source, as an edit does. @param {Partial<Source>} parts */
export function amend(parts) {
  source = { ...source, ...parts };
  if (storage.readText(recordName) !== revision) shelve(readSource(recordName)); // another tab's text
  writeSource(recordName, source);
  revision = storage.readText(recordName);
}

/** Puts another source in the lab. It returns the old one, if that went on the shelf. @param {Source} next */
export function replace(next) {
  const old = source;
  const losesData = Object.entries(old.files).some(([name, content]) => next.files[name] !== content);
  const shelved = (next.text !== old.text || losesData) && shelve(old);
  amend(next);
  return shelved ? old : null;
}
