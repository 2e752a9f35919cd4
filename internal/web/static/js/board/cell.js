// One cell of a board: what it shows, and what a screen reader hears of it.

/** @import { Puzzle } from "../types.js" */
import { element } from "../dom.js";

/** @typedef {"wrong" | "reason" | "target" | "guess" | "open"} Tone */

/**
 * @typedef {object} Look
 * @property {number | null} value
 * @property {number[]} marks
 * @property {number[]} struck
 * @property {number[]} noted Marks that an argument is about.
 * @property {Tone | undefined} tone
 * @property {boolean} selected
 * @property {boolean} peer Shares a unit with the selection.
 * @property {number | null} echo The selection's value, if the cell holds or marks it.
 */

const spokenTones = {
  wrong: "wrong",
  reason: "part of the reason",
  target: "changed by this step",
  guess: "a guess",
  open: "differs between solutions",
};

export class Cell {
  #puzzle;
  #shown = "";

  /** @param {Puzzle} puzzle @param {Puzzle["layout"]["slots"][number]} slot */
  constructor(puzzle, { row, column, variable }) {
    this.#puzzle = puzzle;
    this.row = row;
    this.column = column;
    this.variable = variable;
    this.node = element("div", { role: "gridcell", ariaColIndex: String(column), tabIndex: -1 });
    this.node.style.gridArea = `${row} / ${column}`;
    this.node.dataset.name = puzzle.variables[variable].name;
  }

  /** @param {Look} look */
  show(look) {
    const key = JSON.stringify(look);
    if (key === this.#shown) return; // a large board changes in few cells at a time
    this.#shown = key;

    const { node } = this;
    const { name, helper, clues } = this.#puzzle.variables[this.variable];
    const marks = look.value === null ? this.#marks(look) : [];
    const classes = {
      cell: true,
      helper,
      given: this.#given,
      peer: look.peer,
      same: look.value !== null && look.value === look.echo,
      caged: clues.some((clue) => clue.startsWith("cage")),
      bare: look.value === null && marks.length === 0,
      named: [...name].length > 1,
    };
    node.className = Object.entries(classes).flatMap(([word, holds]) => (holds ? word : [])).join(" ");
    if (look.tone) node.dataset.tone = look.tone;
    else delete node.dataset.tone;
    node.ariaSelected = String(look.selected);
    node.ariaLabel = this.#speak(look);
    node.replaceChildren(element("span", { className: "value" }, String(look.value ?? "")));
    if (!this.#puzzle.layout.drawing) node.append(element("span", { className: "label" }, name));
    if (marks.length > 0) node.append(element("span", { className: "marks" }, ...marks));
  }

  get #given() {
    return this.#puzzle.givens[this.variable] !== null;
  }

  /** Each value has its own place in the cell, as on paper. @param {Look} look */
  #marks({ marks, struck, noted, echo }) {
    const columns = markColumns(this.#puzzle);
    return [...new Set([...marks, ...struck, ...noted])].map((value) => {
      const className = struck.includes(value) ? "struck" : noted.includes(value) ? "noted" : value === echo ? "same" : "";
      const mark = element("span", { className }, String(value));
      const place = value - this.#puzzle.low;
      mark.style.gridArea = `${Math.floor(place / columns) + 1} / ${(place % columns) + 1}`;
      return mark;
    });
  }

  /** @param {Look} look */
  #speak({ value, marks, struck, tone }) {
    const { name, clues } = this.#puzzle.variables[this.variable];
    const parts = [
      this.#puzzle.layout.drawing ? `row ${this.row}, column ${this.column}` : name,
      String(value ?? "empty"),
      this.#given && "given",
      value === null && marks.length > 0 && `marks ${marks.join(" ")}`,
      value === null && struck.length > 0 && `not ${struck.join(" ")}`,
      tone && spokenTones[tone],
      ...clues,
    ];
    return parts.filter(Boolean).join(", ");
  }
}

/** How many values stand side by side, in a cell's marks and on the pad. @param {Puzzle} puzzle */
export function markColumns({ low, high }) {
  return Math.ceil(Math.sqrt(high - low + 1));
}
