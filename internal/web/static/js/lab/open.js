// Files that are chosen or dropped: a text for the lab, or data for its model.

/** @import { Source } from "./source.js" */
import { call, describe } from "../api.js";
import { base64 } from "../files.js";
import { isMarkedAsModel, isModel, source, sourceOf } from "./source.js";

const dataName = /\.(csv|tsv|xlsx|json|col)$/i;

/** @param {File[]} files @returns {Promise<Source["files"]>} */
export async function dataOf(files) {
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await base64(file)])));
}

/**
 * Returns the source that some files make: a new one, or the lab's own with more data.
 * A CSV file may also hold puzzles, so it is data only beside a model.
 * @param {File[]} files @param {AbortSignal} signal
 * @returns {Promise<Source>}
 */
export async function sourceFrom(files, signal) {
  const [data, texts] = [true, false].map((isData) => files.filter(({ name }) => dataName.test(name) === isData));
  if (texts.length === 0 && isModel()) return { ...source, files: { ...source.files, ...(await dataOf(data)) } };
  if (texts.length === 0 && (data.length > 1 || /\.xlsx$/i.test(data[0].name))) throw new Error("Data needs a model: open that first, or together with it.");
  if (texts.length > 1) throw new Error("The lab takes one text at a time, with any number of files of data.");
  const file = texts[0] ?? data.pop();
  const from = file.name.endsWith(".clausal") ? "model" : "";
  const { source: text, fault } = await call("read", { data: await base64(file), from, any: true }, signal);
  if (!text) throw new Error(fault && describe(fault));
  const next = sourceOf({ text, from: isMarkedAsModel(text) ? "" : from, files: await dataOf(data) });
  // A model that comes alone, and does not work alone, is most likely a new draft for the same data.
  return data.length === 0 && fault && isModel(next) ? { ...next, files: source.files } : next;
}

/** Returns a dropped file, or the tables in a dropped folder. @param {DataTransferItem} item @returns {Promise<File[]>} */
async function filesIn(item) {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return [item.getAsFile() ?? []].flat();
  /** @type {FileSystemEntry[]} */
  const members = await new Promise((resolve, reject) => /** @type {FileSystemDirectoryEntry} */ (entry).createReader().readEntries(resolve, reject));
  const tables = members.filter(({ isFile, name }) => isFile && /^[^.~].*\.[ct]sv$/i.test(name));
  if (tables.length === 0) throw new Error(`The folder ${entry.name} has no .csv or .tsv file.`);
  return Promise.all(tables.map((table) => new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (table).file(resolve, reject))));
}

/** Lets files be dropped anywhere on an element, which has the class "over" meanwhile. @param {HTMLElement} area @param {(files: Promise<File[]>) => void} dropped */
export function onDrop(area, dropped) {
  const hasFiles = (/** @type {DragEvent} */ event) => Boolean(event.dataTransfer?.types.includes("Files"));
  area.addEventListener("dragover", (event) => area.classList.toggle("over", hasFiles(event)) && event.preventDefault());
  area.addEventListener("dragleave", () => area.classList.remove("over"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("over");
    if (!hasFiles(event)) return;
    event.preventDefault();
    dropped(Promise.all([...(event.dataTransfer?.items ?? [])].map(filesIn)).then((lists) => lists.flat()));
  });
}
