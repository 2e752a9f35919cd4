// A board that shows any puzzle, and lets one select its cells by pointer or keys.

/** @import { Choice, Layout, Puzzle, Values } from "../types.js" */
/** @import { Tone } from "./cell.js" */
import { element } from "../dom.js";
import { Cell, markColumns } from "./cell.js";
import { draw } from "./drawing.js";

/**
 * What a board shows, by variable.
 * @typedef {object} Scene
 * @property {Values} values
 * @property {number[][]} [marks]
 * @property {number[][]} [struck]
 * @property {number[][]} [noted]
 * @property {Map<number, Tone>} [tones]
 */

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Tone} tone @param {number[]} variables @returns {Map<number, Tone>} */
export function toned(tone, variables) {
  return new Map(variables.map((variable) => [variable, tone]));
}

/** Groups choices into a list of values for each variable. @param {Choice[]} choices */
export function byVariable(choices) {
  /** @type {number[][]} */
  const lists = [];
  for (const { variable, value } of choices) (lists[variable] ??= []).push(value);
  return lists;
}

/** Returns the variables that share a unit with one. @param {Puzzle} puzzle @param {number} variable */
export function peersOf(puzzle, variable) {
  return new Set(puzzle.units.filter((unit) => unit.includes(variable)).flat());
}

export class Board {
  #root;
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Cell | undefined} */
  #selection;
  /** @type {Scene} */
  #scene = { values: [] };

  /** Whether a selection lights up its units and its value. */
  highlights = true;
  onSelect = () => {};
  /** Hears of the variable under the pointer. @type {(variable: number | null) => void} */
  onPoint = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("board");
    root.addEventListener("pointerleave", () => this.onPoint(null));
  }

  /** The selected variable. */
  get selected() {
    return this.#selection?.variable ?? null;
  }

  /** Lays out a puzzle. On a like board the selection keeps its place. @param {Puzzle} puzzle */
  load(puzzle) {
    if (puzzle === this.#puzzle) return;
    const before = puzzle.layout.slots.length === this.#cells.length ? this.#selection : undefined;
    const focused = this.#root.contains(document.activeElement);
    const { layout } = puzzle;
    this.#puzzle = puzzle;
    this.#cells = layout.slots.map((slot) => this.#newCell(puzzle, slot));
    this.#selection = this.#cells.find(({ row, column }) => row === before?.row && column === before.column);
    this.#measure(puzzle);
    this.#root.classList.toggle("tiles", !layout.drawing);
    this.#root.replaceChildren(...(layout.drawing ? [draw(layout.drawing, layout.slots)] : []), this.#grid(layout));
    this.show({ values: puzzle.givens });
    if (focused) this.focus();
  }

  /** @param {Scene} scene */
  show(scene = this.#scene) {
    this.#scene = scene;
    const { selected } = this;
    const lit = this.highlights && selected !== null && !scene.tones?.size; // a hint needs a quiet board
    const peers = lit && this.#puzzle?.layout.drawing ? peersOf(this.#puzzle, selected) : new Set([selected]);
    const echo = lit ? scene.values[selected] : null;
    for (const cell of this.#cells) {
      const value = scene.values[cell.variable] ?? null;
      const marks = scene.marks?.[cell.variable] ?? [];
      cell.node.tabIndex = cell === (this.#selection ?? this.#cells[0]) ? 0 : -1;
      cell.show({
        value,
        marks,
        struck: scene.struck?.[cell.variable] ?? [],
        noted: scene.noted?.[cell.variable] ?? [],
        tone: scene.tones?.get(cell.variable),
        selected: cell === this.#selection,
        peer: peers.has(cell.variable),
        echo: echo !== null && (value === echo || marks.includes(echo)) ? echo : null,
      });
    }
  }

  focus() {
    (this.#selection ?? this.#cells[0])?.node.focus({ preventScroll: true });
  }

  /** @param {number | null} variable */
  select(variable) {
    this.#select(this.#cells.find((cell) => cell.variable === variable));
  }

  /** Moves the selection, around the edges and over gaps. Reports whether the key was an arrow. @param {string} key */
  move(key) {
    const arrow = arrows[key];
    if (!arrow) return false;
    const from = this.#selection;
    if (from) {
      const [down, right] = arrow;
      const along = (/** @type {Cell} */ cell) => cell.row * down + cell.column * right;
      const line = this.#cells.filter((cell) => (down ? cell.column === from.column : cell.row === from.row));
      line.sort((a, b) => along(a) - along(b));
      this.#select(line.find((cell) => along(cell) > along(from)) ?? line[0]);
    } else {
      this.#select(this.#cells[0]);
    }
    this.#selection?.node.focus();
    return true;
  }

  /** @param {Cell | undefined} cell */
  #select(cell) {
    if (cell === this.#selection) return;
    this.#selection = cell;
    this.show();
    this.onSelect();
  }

  /** @param {Puzzle} puzzle @param {Layout["slots"][number]} slot */
  #newCell(puzzle, slot) {
    const cell = new Cell(puzzle, slot);
    cell.node.addEventListener("pointerdown", () => this.#select(cell));
    cell.node.addEventListener("focus", () => this.#select(cell));
    cell.node.addEventListener("pointerenter", () => this.onPoint(cell.variable));
    return cell;
  }

  /** Hands the board's proportions to the style sheet. @param {Puzzle} puzzle */
  #measure(puzzle) {
    const { rows, columns, drawing } = puzzle.layout;
    const room = Math.max(columns, 6); // a short sum should not become huge
    const { x, y, width, height } = drawing?.bounds ?? { x: (columns - room) / 2, y: 0, width: room, height: rows };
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
      { className: "cells", role: "grid", ariaLabel: this.#puzzle?.summary },
      ...rows,
      ...signs.map(({ row, column, text }) => ornament("sign", `${row} / ${column}`, text)),
      ...lines.map((row) => ornament("line", `${row} / 1 / span 1 / span ${columns}`)),
    );
  }
}
