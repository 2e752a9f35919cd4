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

/** The widths of a digit and of the space between two numbers, for a height of 1. */
const [digitWidth, spaceWidth] = [0.64, 0.4];
/** Marks of this share of their cell need not spread over more rows. */
const ample = 0.3;

/**
 * Centre marks stand in as few rows as leave them legible, and shrink to fit their room.
 * @param {Look} look @param {Puzzle} puzzle @param {boolean} cramped
 */
function centre(look, { high }, cramped) {
  const { centre: values } = look;
  // The room, as a share of the cell. Between corner marks there is only one row of three.
  const [across, down] = [cramped ? 0.78 : 0.86, (cramped ? 0.64 : 0.86) / (look.corner.length > 0 ? 2.7 : 1)];
  const widthOf = (/** @type {number[]} */ row) => row.join("").length * digitWidth + (high > 9 ? (row.length - 1) * spaceWidth : 0);
  let best = { rows: /** @type {number[][]} */ ([]), size: 0 };
  for (let perRow = values.length; perRow > 0; perRow--) {
    const count = Math.ceil(values.length / perRow);
    const even = Math.ceil(values.length / count);
    const rows = Array.from({ length: count }, (_, i) => values.slice(i * even, (i + 1) * even));
    const size = Math.min(across / Math.max(...rows.map(widthOf)), down / count);
    if (size > best.size && best.size < ample) best = { rows, size };
  }
  const lines = best.rows.map((row) => element("span", {}, ...row.map((value) => mark(value, look))));
  const node = element("span", { className: high > 9 ? "centre spaced" : "centre" }, ...lines);
  node.style.setProperty("--fit", String(best.size));
  return node;
}

/**
 * Returns a layer for each kind of mark that an empty cell has.
 * @param {Look} look @param {Puzzle} puzzle @param {boolean} cramped A cage's sum or a letter takes the top of the cell.
 */
export function marksOf(look, puzzle, cramped) {
  return [candidates(look, puzzle), corner(look), centre(look, puzzle, cramped)].filter((layer) => layer.hasChildNodes());
}

/** Returns a background with an equal slice for each colour. @param {number[]} colours Indices of colourNames. */
export function slicesOf(colours) {
  const share = 100 / colours.length;
  const slices = colours.map((colour, i) => `var(--colour-${colourNames[colour]}) ${i * share}% ${(i + 1) * share}%`);
  return slices.length > 0 ? `conic-gradient(from 30deg, ${slices.join(", ")})` : "";
}
