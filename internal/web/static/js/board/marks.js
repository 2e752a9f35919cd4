// The small figures in a cell, and its colours.

/** @import { Puzzle } from "../types.js" */
/** @import { Look } from "./cell.js" */
import { element } from "../dom.js";

export const colourNames = ["grey", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"];

/** The places of corner marks, as row and column of three, in the order in which they fill. */
const rim = ["1 / 1", "1 / 3", "3 / 1", "3 / 3", "1 / 2", "3 / 2", "2 / 1", "2 / 3"];

/** How many values stand side by side, in a cell's candidates and on the pad. @param {Puzzle} puzzle */
export function markColumns({ low, high }) {
  return Math.ceil(Math.sqrt(high - low + 1));
}

/** @param {number} value @param {Look} look */
function mark(value, { struck, noted, echo }) {
  const className = struck.includes(value) ? "struck" : noted.includes(value) ? "noted" : value === echo ? "same" : "";
  return element("span", { className }, String(value));
}

/** Each candidate has its own place in the cell. @param {Look} look @param {Puzzle} puzzle */
function candidates(look, puzzle) {
  const columns = markColumns(puzzle);
  const nodes = [...new Set([...look.marks, ...look.struck, ...look.noted])].map((value) => {
    const node = mark(value, look);
    const place = value - puzzle.low;
    node.style.gridArea = `${Math.floor(place / columns) + 1} / ${(place % columns) + 1}`;
    return node;
  });
  return element("span", { className: "marks" }, ...nodes);
}

/** Corner marks go round the rim. If there are more than it has places, they share them. @param {Look} look */
function corner(look) {
  const places = rim.slice(0, look.corner.length).sort().map((area) => {
    const place = element("span");
    place.style.gridArea = area;
    return place;
  });
  look.corner.forEach((value, i) => places[Math.floor((i * places.length) / look.corner.length)].append(mark(value, look)));
  return element("span", { className: "corner" }, ...places);
}

/** Centre marks stand in short rows, and shrink only when those would not fit. @param {Look} look @param {Puzzle} puzzle */
function centre(look, { high }) {
  const marks = look.centre.map((value) => mark(value, look));
  // The room, in digits across and in rows, is less between corner marks.
  const [across, down] = [5.2, look.corner.length > 0 ? 1.3 : 2.7];
  const width = look.centre.join(high > 9 ? " " : "").length;
  const rows = Math.ceil(Math.sqrt(width / (look.corner.length > 0 ? 9 : 4)));
  const perRow = Math.ceil(marks.length / rows);
  const lines = Array.from({ length: rows }, (_, i) => element("span", {}, ...marks.slice(i * perRow, (i + 1) * perRow)));
  const node = element("span", { className: high > 9 ? "centre spaced" : "centre" }, ...lines);
  node.style.setProperty("--shrink", String(Math.min(1, (across * rows) / width, down / rows)));
  return node;
}

/** Returns a layer for each kind of mark that an empty cell has. @param {Look} look @param {Puzzle} puzzle */
export function marksOf(look, puzzle) {
  return [candidates(look, puzzle), corner(look), centre(look, puzzle)].filter((layer) => layer.hasChildNodes());
}

/** Returns a background with an equal slice for each colour. @param {number[]} colours Indices of colourNames. */
export function slicesOf(colours) {
  const share = 100 / colours.length;
  const slices = colours.map((colour, i) => `var(--colour-${colourNames[colour]}) ${i * share}% ${(i + 1) * share}%`);
  return slices.length > 0 ? `conic-gradient(from 30deg, ${slices.join(", ")})` : "";
}
