// Paints the server's drawing of a board as SVG. Colours come from the theme.

/** @import { Drawing, Layout, Shape } from "../types.js" */
import { svgElement } from "../dom.js";

/** Lines drawn for print look heavy on a board as tall as the screen. */
const screenWeight = 0.7;

/** @param {Shape} shape */
function outline({ kind, points, radius, size = 0, bold, anchor }) {
  const [[x, y]] = points;
  switch (kind) {
    case "line":
      return svgElement("polyline", { points: points.join(" "), "stroke-linecap": "round", "stroke-linejoin": "round" });
    case "polygon":
      return svgElement("polygon", { points: points.join(" ") });
    case "circle":
      return svgElement("circle", { cx: x, cy: y, r: radius });
    case "text": // scaled, because browsers round or refuse a font size below one unit
      return svgElement("text", {
        transform: `translate(${x} ${y}) scale(${size / 100})`,
        "font-size": 100,
        "font-weight": bold ? 700 : 400,
        "text-anchor": anchor,
      });
  }
}

/** @param {Shape} shape */
function paint(shape) {
  const node = outline(shape);
  const colour = (/** @type {string | undefined} */ role) => (role ? `var(--draw-${role}, var(--ink))` : "none");
  Object.assign(node.style, {
    fill: colour(shape.fill),
    stroke: colour(shape.stroke),
    strokeWidth: (shape.width ?? 0) * (shape.stroke === "ink" ? screenWeight : 1),
    strokeDasharray: shape.dash ?? "none",
  });
  node.textContent = shape.text ?? "";
  return node;
}

/** The room, in cells, for the numbers of the rows and columns. */
const labelRoom = 0.34;

/** Returns a drawing's bounds with its labels. @param {Drawing} drawing */
export function boundsOf({ bounds: { x, y, width, height } }) {
  return { x: x - labelRoom, y: y - labelRoom, width: width + labelRoom, height: height + labelRoom };
}

/** Numbers the rows and columns, beyond any clue that stands outside the grid. @param {Drawing} drawing @param {Layout} layout */
function labels({ bounds: { x, y } }, { rows, columns }) {
  const size = 0.27;
  /** @param {number} n @param {number} across @param {number} down */
  const label = (n, across, down) =>
    paint({ kind: "text", points: [[across, down + size * 0.36]], text: String(n), size, anchor: "middle", fill: "label" });
  return svgElement(
    "g",
    { class: "labels" },
    ...Array.from({ length: columns }, (_, i) => label(i + 1, i + 0.5, y - labelRoom / 2)),
    ...Array.from({ length: rows }, (_, i) => label(i + 1, x - labelRoom / 2, i + 0.5)),
  );
}

/** Paints a drawing over paper that is cut to its cells. @param {Drawing} drawing @param {Layout} layout */
export function draw(drawing, layout) {
  const { x, y, width, height } = boundsOf(drawing);
  const paper = svgElement("path", { class: "paper", d: layout.slots.map((s) => `M${s.column} ${s.row}h-1v-1h1z`).join("") });
  const svg = svgElement("svg", { viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": "true" });
  svg.append(paper, ...drawing.shapes.map(paint), labels(drawing, layout));
  return svg;
}
