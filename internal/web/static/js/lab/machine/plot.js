// Draws an implication graph.

/** @import { Meanings } from "../../types.js" */
/** @import { Vertex } from "./graph.js" */
import { svgElement } from "../../dom.js";
import { spellLiteral } from "../bench.js";

/** Sizes in the picture's own units, in which a letter of a label is this wide. */
const letter = 7.8;
const [boxHeight, rowHeight, laneHeight, gap, margin] = [22, 36, 12, 28, 22];
/** The picture shrinks to fit, but only so far. Then it scrolls. */
const [leastScale, mostScale] = [0.72, 1.5];

/**
 * A vertex's place, or a lane in which its arrows pass a column without going behind a label.
 * @typedef {object} Box
 * @property {Vertex} vertex
 * @property {string} label Empty for a lane.
 * @property {number} x Of its centre.
 * @property {number} y
 * @property {number} width
 */

/** Returns a box for each vertex and each lane, by column. @param {Vertex[]} vertices @param {Meanings} meanings */
function boxesOf(vertices, meanings) {
  /** @type {Box[][]} */
  const columns = [];
  for (const vertex of vertices) {
    const { event, column } = vertex;
    const furthest = Math.min(column, ...vertices.filter(({ causes }) => causes.includes(vertex)).map((effect) => effect.column + 1));
    for (let i = furthest; i <= column; i++) {
      const label = i < column ? "" : event.literal ? spellLiteral(event.literal, meanings) : "conflict";
      (columns[i] ??= []).push({ vertex, label, x: 0, y: 0, width: 0 });
    }
  }
  return columns;
}

/** Reports whether a line joins a box to one in the next column. @param {Box} from @param {Box} to */
const leads = (from, to) => (to.label ? to.vertex.causes.includes(from.vertex) : to.vertex === from.vertex);

/** Places the columns from the right, each in the order of the boxes that it leads to. It returns the size of it all. @param {Box[][]} columns */
function arrange(columns) {
  const heightOf = (/** @type {Box[]} */ boxes) => boxes.reduce((sum, { label }) => sum + (label ? rowHeight : laneHeight), 0);
  const height = Math.max(3 * rowHeight, ...columns.map(heightOf));
  let right = 0;
  columns.forEach((column, index) => {
    for (const box of column) {
      const next = (columns[index - 1] ?? []).filter((other) => leads(box, other));
      box.y = next.reduce((sum, { y }) => sum + y / next.length, 0);
    }
    column.sort((a, b) => a.y - b.y);
    const width = Math.max(...column.map(({ label }) => label.length)) * letter + 12;
    const stretch = height / heightOf(column);
    column.forEach((box, i) => Object.assign(box, { x: right - width / 2, y: (heightOf(column.slice(0, i)) + heightOf([box]) / 2) * stretch, width }));
    right -= width + gap;
  });
  return { width: -right - gap, height };
}

/** @param {Box} from @param {Box} to @param {boolean} crosses Whether it crosses the cut. */
function arrow(from, to, crosses) {
  const [start, end] = [from.x + from.width / 2, to.x - to.width / 2];
  const tip = to.label ? "m-5 -3l5 3l-5 3" : `h${to.width}`;
  const d = `M${start} ${from.y}C${start + gap / 2} ${from.y} ${end - gap * 0.7} ${to.y} ${end} ${to.y}${tip}`;
  return svgElement("path", { d, class: crosses ? "arrow crossing" : "arrow" });
}

/** @param {Box} box @param {Meanings} meanings */
function node({ vertex: { event, beyond, learnt, abridged }, x, y, width, label }, meanings) {
  const kinds = ["vertex", event.kind, beyond && "beyond", learnt && "learnt"].filter(Boolean);
  return svgElement(
    "g",
    { class: kinds.join(" "), transform: `translate(${x} ${y})` },
    svgElement("title", {}, meanings[event.literal]?.text ?? label),
    svgElement("rect", { x: -width / 2, y: -boxHeight / 2, width, height: boxHeight, rx: event.kind === "guess" ? 0 : 8 }),
    svgElement("text", { y: 4.5 }, label),
    event.literal ? svgElement("text", { class: "level", x: width / 2, y: -boxHeight / 2 - 1.5 }, `@${event.depth}`) : "",
    abridged ? svgElement("path", { class: "arrow abridged", d: `M${-width / 2} 0h-12` }) : "",
  );
}

/** @param {HTMLElement} frame @param {Vertex[]} vertices @param {Meanings} meanings */
export function plot(frame, vertices, meanings) {
  const columns = boxesOf(vertices, meanings);
  const { width, height } = arrange(columns);
  const boxes = columns.flat().filter(({ label }) => label);
  const cutColumn = Math.max(-1, ...vertices.filter(({ beyond }) => beyond).map(({ column }) => column));
  const arrows = columns.slice(1).flatMap((column, i) =>
    column.flatMap((from) => columns[i].filter((to) => leads(from, to)).map((to) => arrow(from, to, i <= cutColumn && !from.vertex.beyond))),
  );
  const edges = boxes.filter(({ vertex }) => vertex.beyond).map((box) => box.x - box.width / 2);
  const x = Math.min(...edges) - gap / 2;
  const cut =
    edges.length > 0
      ? [
          svgElement("rect", { class: "side", x, y: -margin, width: margin - x, height: height + 2 * margin }),
          svgElement("path", { class: "cut", d: `M${x} -6V${height + margin}` }),
          svgElement("text", { class: "cut", x, y: -10 }, "cut"),
        ]
      : [];

  const [wide, high] = [width + 2 * margin, height + 2 * margin];
  const scale = Math.max(leastScale, Math.min(mostScale, (frame.clientWidth - 2) / wide, (frame.clientHeight - 2) / high));
  const size = { viewBox: `${-width - margin} ${-margin} ${wide} ${high}`, width: wide * scale, height: high * scale };
  const nodes = boxes.map((box) => node(box, meanings));
  frame.replaceChildren(svgElement("svg", { ...size, role: "img", "aria-label": "The implication graph" }, ...cut, ...arrows, ...nodes));
  const centre = edges.length > 0 ? (x + width + margin) * scale - frame.clientWidth / 4 : frame.scrollWidth;
  frame.scrollTo(centre, (frame.scrollHeight - frame.clientHeight) / 2);
}
