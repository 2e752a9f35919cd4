// Shows the unknowns of a model or of formulas, in a table for each name.

/** @import { Puzzle, Table } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */
import { count, element } from "../dom.js";

/** More cells than this in one table are more than anybody reads. */
export const mostCells = 2500;

export class Sheet {
  #root;
  /** @type {{node: HTMLElement, variable: number, table: Table}[]} */
  #cells = [];

  /** @type {Puzzle | undefined} */
  #problem;
  /** @type {number | null} */
  selected = null;

  /** Hears of the variable under the pointer, and of null when the selection is all that is left. @type {(variable: number | null) => void} */
  onPoint = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("pointerleave", () => this.onPoint(null));
  }

  /** @param {number | null} chosen */
  choose(chosen) {
    this.selected = chosen;
    for (const { node, variable } of this.#cells) node.classList.toggle("selected", variable === chosen);
    this.onPoint(null);
  }

  /** Selects the next cell or the one before, and reports whether the key meant that. @param {KeyboardEvent} event */
  move({ key }) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && this.#cells[this.#cells.findIndex(({ variable }) => variable === this.selected) + step];
    if (!next) return false;
    this.choose(next.variable);
    next.node.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** @param {Puzzle} problem */
  load(problem) {
    if (problem === this.#problem) return;
    const { tables = [], variables } = problem;
    [this.#problem, this.#cells, this.selected] = [problem, [], null];
    let room = mostCells;
    const shown = tables.filter(({ rows, columns }) => (room -= Math.min(rows.length * columns.length, mostCells / 2)) >= 0);
    const rest = tables.length > shown.length ? [element("p", { className: "quiet" }, `And ${count(tables.length - shown.length, "more name")}.`)] : [];
    this.#root.replaceChildren(...shown.map((table) => this.#draw(table, variables)), ...rest);
  }

  /** @param {Scene} scene */
  show({ values, marks, held, tones }) {
    for (const { node, variable, table } of this.#cells) {
      const value = values[variable] ?? null;
      const spell = (/** @type {number} */ each) => table.words?.[each] ?? String(each);
      const open = marks?.[variable]?.length;
      const inGrid = table.atom && table.rows.length * table.columns.length > 1; // where words would hide the pattern
      const faulty = held?.[variable] && (held[variable].map(spell).join(", ") || "none");
      node.textContent = value === null ? (faulty ?? "") : inGrid ? "·●"[value] : spell(value);
      node.ariaLabel = value === null ? (faulty ?? (open ? `one of ${marks[variable].map(spell).join(", ")}` : "open")) : spell(value);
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
      const variable = first + offset;
      const node = element(tag, { title: variables[variable].name });
      node.onpointerenter = () => this.onPoint(variable);
      node.onclick = () => this.choose(variable === this.selected ? null : variable);
      node.dataset.name = node.title;
      this.#cells.push({ node, variable, table });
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
