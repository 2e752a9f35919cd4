// Colours, line numbers and marks for the lab's text area. They lie on a layer behind it,
// which wraps as it does, so that the text stays a plain field with its own undo.

import { element, find } from "../dom.js";
import { isModel } from "./source.js";
import { partsOf } from "./syntax.js";

/** @typedef {{line: number, lastLine?: number, column?: number}} Span */

export const field = find("#source", HTMLTextAreaElement);
const layer = find("#source-marks");

/** A longer text would make typing slow, so it goes without the layer. */
const [mostLines, mostCharacters] = [3000, 200_000];

/** The rows on the layer, by what they show. An edit then makes only those that it changes. @type {Map<string, HTMLElement[]>} */
let drawn = new Map();

/** @param {string} text @param {"model" | "other"} language */
const coloured = (text, language) => partsOf(text, language).map(([part, className]) => (className ? element("span", { className }, part) : part));

/** Underlines the word at a column, or the end of the line if there is none. @param {string} text @param {number} column */
function underlined(text, column) {
  const before = [...text].slice(0, column - 1).join("");
  const word = /^([\p{L}\p{N}_]+|.)/u.exec(text.slice(before.length))?.[0] ?? " ";
  return [before, element("mark", {}, word), text.slice(before.length + word.length)];
}

/** Draws the text, with marks on the lines at fault. @param {Span[]} faulty */
export function markLines(faulty) {
  const lines = field.value.split("\n", mostLines + 1);
  layer.hidden = lines.length > mostLines || field.value.length > mostCharacters;
  const [spare, language] = [drawn, isModel() ? /** @type {const} */ ("model") : /** @type {const} */ ("other")];
  drawn = new Map();
  const rows = (layer.hidden ? [] : lines).map((text, i) => {
    const span = faulty.find(({ line, lastLine = line }) => line <= i + 1 && i + 1 <= lastLine);
    const key = [language, Boolean(span), span?.column, text].join();
    const row =
      spare.get(key)?.shift() ??
      element("div", { className: span ? "faulty" : "" }, element("small", {}, ""), ...(span?.column ? underlined(text, span.column) : coloured(text, language)));
    const number = find("small", HTMLElement, row);
    if (number.textContent !== String(i + 1)) number.textContent = String(i + 1);
    (drawn.get(key) ?? drawn.set(key, []).get(key))?.push(row);
    return row;
  });
  for (const unused of spare.values()) unused.forEach((row) => row.remove());
  let next = layer.firstChild;
  for (const row of rows) {
    if (row === next) next = row.nextSibling;
    else layer.insertBefore(row, next);
  }
}

/** Puts the caret at a place, and brings it into sight. @param {Span} span */
export function goTo({ line, column = 1 }) {
  const lines = field.value.split("\n", line);
  const start = [...lines.slice(0, -1), [...lines[lines.length - 1]].slice(0, column - 1).join("")].join("\n").length;
  field.setSelectionRange(start, start);
  field.focus();
  layer.children[line - 1]?.scrollIntoView({ block: "nearest" });
}
