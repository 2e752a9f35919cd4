// Line numbers and marks for the lab's text area. They lie on a layer behind
// it, so that the text stays a plain field with its own undo.

import { element, find } from "../dom.js";

/** @typedef {{line: number, lastLine?: number, column?: number}} Span */

export const field = find("#source", HTMLTextAreaElement);
const layer = find("#source-marks");

/** @type {Span[]} */
let spans = [];

/** Underlines the word at a column, or the end of the line if there is none. @param {string} text @param {number} column */
function underlined(text, column) {
  const before = [...text].slice(0, column - 1).join("");
  const word = /^([\p{L}\p{N}_]+|.)/u.exec(text.slice(before.length))?.[0] ?? " ";
  return [before, element("mark", {}, word)];
}

/** Draws only the lines in sight, because a file may have very many. */
function draw() {
  const height = parseFloat(getComputedStyle(field).lineHeight);
  const first = Math.floor(field.scrollTop / height);
  const lines = field.value.split("\n", first + Math.ceil(field.clientHeight / height) + 1).slice(first);
  const rows = lines.map((text, i) => {
    const number = first + i + 1;
    const span = spans.find(({ line, lastLine = line }) => line <= number && number <= lastLine);
    const code = element("span", {}, ...(span?.column ? underlined(text, span.column) : []));
    code.style.marginLeft = `${-field.scrollLeft}px`;
    return element("div", { className: span ? "faulty" : "" }, element("small", {}, String(number)), code);
  });
  layer.style.translate = `0 ${first * height - field.scrollTop}px`;
  layer.replaceChildren(...rows);
}

/** @param {Span[]} faulty */
export function markLines(faulty) {
  spans = faulty;
  draw();
}

/** Puts the caret at a place, and brings it into sight. @param {Span} span */
export function goTo({ line, column = 1 }) {
  const lines = field.value.split("\n", line);
  const start = [...lines.slice(0, -1), [...lines[lines.length - 1]].slice(0, column - 1).join("")].join("\n").length;
  field.focus();
  field.setSelectionRange(start, start);
  field.scrollTop = (line - 3) * parseFloat(getComputedStyle(field).lineHeight);
}

field.addEventListener("scroll", draw);
new ResizeObserver(draw).observe(field);
