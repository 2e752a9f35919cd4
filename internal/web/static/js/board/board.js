// A board that shows any puzzle.

/** @import { Layout, Puzzle } from "../types.js" */
/** @import { Scene } from "./scene.js" */
import { element } from "../dom.js";
import { Cell } from "./cell.js";
import { boundsOf, draw } from "./drawing.js";
import { markColumns } from "./marks.js";
import { peersOf } from "./scene.js";
import { Selection } from "./selection.js";

export class Board {
  #root;
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Scene} */
  #scene = { values: [] };

  onSelect = () => {};
  /** Hears of the variable under the pointer. @type {(variable: number | null) => void} */
  onPoint = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.selection = new Selection(root, () => {
      this.show();
      this.onSelect();
    });
    root.classList.add("board");
    root.addEventListener("pointerleave", () => this.onPoint(null));
  }

  /** The selected variable, if there is just one. */
  get selected() {
    const { variables } = this.selection;
    return variables.length === 1 ? variables[0] : null;
  }

  /** Lays out a puzzle. @param {Puzzle} puzzle */
  load(puzzle) {
    if (puzzle === this.#puzzle) return;
    const focused = this.#root.contains(document.activeElement);
    const { layout } = puzzle;
    this.#puzzle = puzzle;
    this.#cells = layout.slots.map((slot) => new Cell(puzzle, slot));
    for (const { node, variable } of this.#cells) node.addEventListener("pointerenter", () => this.onPoint(variable));
    this.selection.load(this.#cells);
    this.#measure(puzzle);
    this.#root.classList.toggle("tiles", !layout.drawing);
    this.#root.replaceChildren(...(layout.drawing ? [draw(layout.drawing, layout)] : []), this.#grid(layout));
    this.show({ values: puzzle.givens });
    if (focused) this.focus();
  }

  /** @param {Scene} scene */
  show(scene = this.#scene) {
    this.#scene = scene;
    const lit = scene.lit ? this.selected : null;
    const peers = lit !== null && this.#puzzle?.layout.drawing ? peersOf(this.#puzzle, lit) : new Set([this.selected]);
    const echo = lit === null ? null : scene.values[lit];
    for (const cell of this.#cells) {
      const own = (/** @type {number[][] | undefined} */ lists) => lists?.[cell.variable] ?? [];
      const value = scene.values[cell.variable] ?? null;
      const [marks, centre, corner] = [scene.marks, scene.centre, scene.corner].map(own);
      cell.node.tabIndex = cell === (this.selection.cursor ?? this.#cells[0]) ? 0 : -1;
      cell.show({
        value,
        marks,
        centre,
        corner,
        struck: own(scene.struck),
        noted: own(scene.noted),
        colours: own(scene.colours),
        tone: scene.tones?.get(cell.variable),
        duplicate: scene.duplicates?.has(cell.variable) ?? false,
        selected: this.selection.cells.has(cell),
        peer: peers.has(cell.variable),
        echo: [value, ...marks, ...centre, ...corner].includes(echo) ? echo : null,
      });
    }
  }

  focus() {
    (this.selection.cursor ?? this.#cells[0])?.node.focus({ preventScroll: true });
  }

  /** Scrolls a box that the board is too large for, to some cells or else the first of them. @param {number[]} variables @param {HTMLElement} box */
  scrollTo(variables, box) {
    const places = variables.flatMap((variable) => this.#cells.find((cell) => cell.variable === variable)?.node.getBoundingClientRect() ?? []);
    if (places.length === 0) return;
    const view = box.getBoundingClientRect();
    /** @param {"left" | "top"} start @param {"right" | "bottom"} end */
    const offset = (start, end) => {
      const [from, to] = [Math.min(...places.map((place) => place[start])), Math.max(...places.map((place) => place[end]))];
      const middle = to - from <= view[end] - view[start] ? from + to : places[0][start] + places[0][end];
      return (middle - view[start] - view[end]) / 2;
    };
    box.scrollBy(offset("left", "right"), offset("top", "bottom"));
  }

  /** Hands the board's proportions to the style sheet. @param {Puzzle} puzzle */
  #measure(puzzle) {
    const { rows, columns, drawing } = puzzle.layout;
    const room = Math.max(columns, 6); // a short sum should not become huge
    const { x, y, width, height } = drawing ? boundsOf(drawing) : { x: (columns - room) / 2, y: 0, width: room, height: rows };
    const across = markColumns(puzzle);
    const down = Math.ceil((puzzle.high - puzzle.low + 1) / across);
    const sizes = { rows, columns, width, height, left: -x, top: -y, "mark-columns": across, "mark-rows": down };
    for (const [name, size] of Object.entries(sizes)) this.#root.style.setProperty(`--${name}`, String(size));
  }

  /** @param {Layout} layout */
  #grid({ columns, signs, lines }) {
    const rows = [...new Set(this.#cells.map((cell) => cell.row))].map((row) => {
      const nodes = this.#cells.filter((cell) => cell.row === row).map((cell) => cell.node);
      return element("div", { role: "row", ariaRowIndex: String(row) }, ...nodes);
    });
    /** @param {string} className @param {string} area */
    const ornament = (className, area, text = "") => {
      const node = element("span", { className, ariaHidden: "true" }, text);
      node.style.gridArea = area;
      return node;
    };
    return element(
      "div",
      { className: "cells", role: "grid", ariaLabel: this.#puzzle?.summary, ariaMultiSelectable: String(this.selection.several) },
      ...rows,
      ...signs.map(({ row, column, text }) => ornament("sign", `${row} / ${column}`, text)),
      ...lines.map((row) => ornament("line", `${row} / 1 / span 1 / span ${columns}`)),
    );
  }
}
