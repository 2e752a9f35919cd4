// Draws an implication graph, in the direction in which it fits its frame better.

/** @import { Meanings } from "../../types.js" */
/** @import { Vertex } from "./graph.js" */
/** @import { Box, Layout } from "./layout.js" */
import { svgElement } from "../../dom.js";
import { spellLiteral } from "../bench.js";
import { boxHeight, layOut, leads } from "./layout.js";

const margin = 16;
/** The picture shrinks to fit, until its smallest letters have 10 pixels. Then it scrolls. */
const [leastScale, mostScale] = [0.84, 1.6];

/** Turns a layout's pair into x and y. @param {Layout} layout @param {number} along @param {number} across */
const onScreen = ({ downwards }, along, across) => (downwards ? [across, along] : [along, across]);

/** @param {Layout} layout */
const sizeOf = (layout) => onScreen(layout, layout.length + 2 * margin, layout.breadth + 3 * margin);

/** @param {Layout} layout @param {Box} from @param {Box} to @param {boolean} crosses Whether it crosses the cut. */
function arrow(layout, from, to, crosses) {
  const at = (/** @type {number} */ along, /** @type {number} */ across) => onScreen(layout, along, across).join(" ");
  const [start, end] = [from.along + from.length / 2, to.along - to.length / 2];
  const tip = to.label ? `m${at(-5, -3)}l${at(5, 3)}l${at(-5, 3)}` : `l${at(to.length, 0)}`;
  const curve = `C${at(start + layout.gap / 2, from.across)} ${at(end - layout.gap * 0.7, to.across)} ${at(end, to.across)}`;
  return svgElement("path", { d: `M${at(start, from.across)}${curve}${tip}`, class: crosses ? "arrow crossing" : "arrow" });
}

/** @param {Layout} layout @param {Box} box @param {Meanings} meanings */
function node(layout, { vertex: { event, beyond, learnt, abridged }, along, across, length, width, label }, meanings) {
  const kinds = ["vertex", event.kind, beyond && "beyond", learnt && "learnt"].filter(Boolean);
  return svgElement(
    "g",
    { class: kinds.join(" "), transform: `translate(${onScreen(layout, along, across)})` },
    svgElement("title", {}, meanings[event.literal]?.text ?? label),
    svgElement("rect", { x: -width / 2, y: -boxHeight / 2, width, height: boxHeight, rx: event.kind === "guess" ? 0 : 8 }),
    svgElement("text", { y: 4.5 }, label),
    event.literal ? svgElement("text", { class: "level", x: width / 2, y: -boxHeight / 2 - 3 }, `@${event.depth}`) : "",
    abridged ? svgElement("path", { class: "arrow abridged", d: `M${onScreen(layout, -length / 2, 0)}l${onScreen(layout, -12, 0)}` }) : "",
  );
}

/** Draws the cut, and shades the conflict's side of it. @param {Layout} layout @param {number} along */
function cut(layout, along) {
  const [x, y] = onScreen(layout, along, -2 * margin);
  const [width, height] = onScreen(layout, margin - along, layout.breadth + 3 * margin);
  return [
    svgElement("rect", { class: "side", x, y, width, height }),
    svgElement("path", { class: "cut", d: `M${onScreen(layout, along, -4)}L${onScreen(layout, along, layout.breadth + margin)}` }),
    svgElement("text", { class: "cut", transform: `translate(${onScreen(layout, along, -margin - 2)})`, y: 4.5 }, "cut"),
  ];
}

/** @param {HTMLElement} frame @param {Vertex[]} vertices @param {Meanings} meanings */
export function plot(frame, vertices, meanings) {
  frame.replaceChildren(); // so that it is measured without scroll bars
  const labelOf = (/** @type {Vertex} */ { event }) => (event.literal ? spellLiteral(event.literal, meanings) : "conflict");
  const fit = (/** @type {Layout} */ each) => Math.min((frame.clientWidth - 2) / sizeOf(each)[0], (frame.clientHeight - 2) / sizeOf(each)[1]);
  // Left to right is how textbooks draw it, so that wins whenever it fits at full size.
  // Downwards, the gaps are as wide as they can be without shrinking the picture.
  const [sideways, ...downwards] = [layOut(vertices, labelOf, false, 28), ...[44, 30, 18].map((gap) => layOut(vertices, labelOf, true, gap))];
  const enough = Math.min(1, Math.max(...downwards.map(fit)));
  const layout = [sideways, ...downwards].find((each) => fit(each) >= enough) ?? sideways;

  const { columns, gap, length } = layout;
  const lastBeyond = Math.max(-1, ...vertices.filter(({ beyond }) => beyond).map(({ column }) => column));
  const arrows = columns.slice(1).flatMap((column, i) =>
    column.flatMap((from) => columns[i].filter((to) => leads(from, to)).map((to) => arrow(layout, from, to, i <= lastBeyond && !from.vertex.beyond))),
  );
  const [edge] = columns[lastBeyond] ?? [];
  const cutAt = edge ? edge.along - edge.length / 2 - gap * 0.65 : 0;
  const nodes = columns.flat().filter(({ label }) => label).map((box) => node(layout, box, meanings));

  const scale = Math.max(leastScale, Math.min(mostScale, fit(layout)));
  const [width, height] = sizeOf(layout);
  const size = { viewBox: [...onScreen(layout, -length - margin, -2 * margin), width, height].join(" "), width: width * scale, height: height * scale };
  frame.append(svgElement("svg", { ...size, role: "img", "aria-label": "The implication graph" }, ...(edge ? cut(layout, cutAt) : []), ...arrows, ...nodes));

  // A picture that scrolls opens at the conflict, with as much as fits of what led to it.
  const [x, y] = onScreen(layout, length + 2 * margin, layout.breadth / 2 + 2 * margin);
  const [left, above] = onScreen(layout, 1, 0.5);
  frame.scrollTo(x * scale - frame.clientWidth * left, y * scale - frame.clientHeight * above);
}
