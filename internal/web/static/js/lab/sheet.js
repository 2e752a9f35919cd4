// Shows the unknowns of a model or of formulas, in a table for each name.

/** @import { Puzzle, Table } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */
import { count, element } from "../dom.js";

/** More cells than this in one table are more than anybody reads. */
const mostCells = 2500;

export class Sheet {
  #root;
  /** @type {{node: HTMLElement, variable: number, table: Table}[]} */
  #cells = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {Puzzle} problem */
  load({ tables = [], variables }) {
    this.#cells = [];
    let room = mostCells;
    const shown = tables.filter(({ rows, columns }) => (room -= Math.min(rows.length * columns.length, mostCells / 2)) >= 0);
    const rest = tables.length > shown.length ? [element("p", { className: "quiet" }, `And ${count(tables.length - shown.length, "more name")}.`)] : [];
    this.#root.replaceChildren(...shown.map((table) => this.#draw(table, variables)), ...rest);
  }

  /** @param {Scene} scene */
  show({ values, marks, tones }) {
    for (const { node, variable, table } of this.#cells) {
      const value = values[variable] ?? null;
      const spell = (/** @type {number} */ each) => table.words?.[each] ?? String(each);
      const open = marks?.[variable]?.length;
      const inGrid = table.atom && table.rows.length * table.columns.length > 1; // where words would hide the pattern
      node.textContent = value === null ? "" : inGrid ? "·●"[value] : spell(value);
      node.ariaLabel = value === null ? (open ? `one of ${marks[variable].map(spell).join(", ")}` : "open") : spell(value);
      node.classList.toggle("word", !inGrid && Boolean(table.words));
      node.classList.toggle("false", table.atom && value === 0);
      node.dataset.tone = tones?.get(variable) ?? "";
    }
  }

  /** @param {Table} table @param {Puzzle["variables"]} variables */
  #draw(table, variables) {
    const { name, rows, columns, first } = table;
    /** @param {"td" | "dd"} tag @param {number} offset */
    const cell = (tag, offset) => {
      const node = element(tag, { title: variables[first + offset].name });
      node.dataset.name = node.title;
      this.#cells.push({ node, variable: first + offset, table });
      return node;
    };
    const across = columns.slice(0, mostCells);
    const down = rows.slice(0, mostCells / across.length);
    const left = rows.length * columns.length - down.length * across.length;
    const caption = element("figcaption", {}, name, left > 0 ? ` (without the last ${count(left, "entry", "entries")})` : "");
    if (rows.length === 1) {
      const pairs = across.map((label, i) => element("div", {}, element("dt", {}, label), cell("dd", i)));
      return element("figure", {}, caption, element("dl", {}, ...pairs));
    }
    const head = element("tr", {}, element("th"), ...across.map((label) => element("th", { scope: "col" }, label)));
    const body = down.map((label, i) =>
      element("tr", {}, element("th", { scope: "row" }, label), ...across.map((_, j) => cell("td", i * columns.length + j))),
    );
    return element("figure", {}, caption, element("table", {}, head, ...body));
  }
}
