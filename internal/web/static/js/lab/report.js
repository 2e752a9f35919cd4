// What a model says of its solution: its picture, the tables of `show`, and the preferences that it breaks.

/** @import { Answer, Shown } from "../types.js" */
import { count, element, find } from "../dom.js";
import { mostCells } from "./sheet.js";

const root = find("#report");
const picture = element("img", { alt: "The picture that the model draws" });

/** @param {Shown} table */
function tableOf({ title, header, rows }) {
  const listed = rows.slice(0, Math.ceil(mostCells / (rows[0]?.length || 1)));
  const left = rows.length > listed.length ? ` (without the last ${count(rows.length - listed.length, "row")})` : "";
  const head = header ? [element("tr", {}, ...header.map((label) => element("th", { scope: "col" }, label)))] : [];
  const body = listed.map((row) => element("tr", {}, ...row.map((cell) => element("td", { className: typeof cell }, String(cell ?? "")))));
  return element("figure", {}, element("figcaption", {}, title + left), element("table", {}, ...head, ...body));
}

/** @param {NonNullable<Answer["broken"]>} broken */
function breachesOf(broken) {
  if (broken.length === 0) return element("p", { className: "quiet" }, "Every preference is met.");
  const rows = broken.map(({ rule, instance, cost }) => [rule, instance, cost]);
  const figure = tableOf({ title: count(broken.length, "broken preference"), header: ["rule", "instance", "cost"], rows });
  figure.className = "broken";
  return figure;
}

/** @param {Pick<Answer, "picture" | "shown" | "broken">} answer */
export function showReport({ picture: svg, shown = [], broken }) {
  // As an image, an SVG can run no script.
  if (svg) picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  root.replaceChildren(...(svg ? [picture] : []), ...shown.map(tableOf), ...(broken ? [breachesOf(broken)] : []));
  root.classList.toggle("whole", shown.length > 0); // which takes the place of every name
  root.classList.remove("outdated");
}

/** Dims the report until the next one, so that the page does not jump at each key. */
export function outdateReport() {
  root.classList.add("outdated");
}
