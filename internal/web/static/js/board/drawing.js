// Paints the server's drawing of a board as SVG. Colours come from the theme.

/** @import { Drawing, Layout, Shape } from "../types.js" */

/** Lines drawn for print look heavy on a board as tall as the screen. */
const screenWeight = 0.7;

/** @param {string} tag @param {Record<string, string | number | undefined>} attributes */
function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  return node;
}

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

/** Paints a drawing over paper that is cut to its cells. @param {Drawing} drawing @param {Layout["slots"]} slots */
export function draw({ bounds: { x, y, width, height }, shapes }, slots) {
  const paper = svgElement("path", { class: "paper", d: slots.map((s) => `M${s.column} ${s.row}h-1v-1h1z`).join("") });
  const svg = svgElement("svg", { viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": "true" });
  svg.append(paper, ...shapes.map(paint));
  return svg;
}
