// One cell of a board: what it shows, and what a screen reader hears of it.

/** @import { Puzzle } from "../types.js" */
/** @import { Tone } from "./scene.js" */
import { element } from "../dom.js";
import { colourNames, marksOf, slicesOf } from "./marks.js";

/**
 * One cell's part of a scene.
 * @typedef {object} Look
 * @property {number | null} value
 * @property {number[]} marks
 * @property {number[]} struck
 * @property {number[]} noted
 * @property {number[]} centre
 * @property {number[]} corner
 * @property {number[]} colours
 * @property {Tone | undefined} tone
 * @property {boolean} duplicate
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
    const key = JSON.stringify([look, this.#given]);
    if (key === this.#shown) return; // a large board changes in few cells at a time
    this.#shown = key;

    const { node } = this;
    const { name, helper, clues } = this.#puzzle.variables[this.variable];
    const caged = clues.some((clue) => clue.startsWith("cage"));
    const marks = look.value === null ? marksOf(look, this.#puzzle, caged || !this.#puzzle.layout.drawing) : [];
    const classes = {
      cell: true,
      helper,
      given: this.#given,
      peer: look.peer,
      duplicate: look.duplicate,
      same: look.value !== null && look.value === look.echo,
      caged,
      bare: look.value === null && marks.length === 0,
      named: [...name].length > 1,
    };
    node.className = Object.entries(classes).flatMap(([word, holds]) => (holds ? word : [])).join(" ");
    if (look.tone) node.dataset.tone = look.tone;
    else delete node.dataset.tone;
    node.style.backgroundImage = slicesOf(look.colours);
    node.ariaSelected = String(look.selected);
    node.ariaLabel = this.#speak(look);
    node.replaceChildren(element("span", { className: "value" }, String(look.value ?? "")), ...marks);
    if (!this.#puzzle.layout.drawing) node.append(element("span", { className: "label" }, name));
  }

  get #given() {
    return this.#puzzle.givens[this.variable] !== null;
  }

  /** @param {Look} look */
  #speak({ value, marks, centre, corner, struck, colours, duplicate, tone }) {
    const { name, clues } = this.#puzzle.variables[this.variable];
    /** @param {string} kind @param {number[]} values */
    const list = (kind, values) => value === null && values.length > 0 && `${kind} ${values.join(" ")}`;
    const parts = [
      this.#puzzle.layout.drawing ? `row ${this.row}, column ${this.column}` : name,
      String(value ?? "empty"),
      this.#given && "given",
      list("marks", [...marks, ...centre]),
      list("corner marks", corner),
      list("not", struck),
      ...colours.map((colour) => colourNames[colour]),
      duplicate && "duplicate",
      tone && spokenTones[tone],
      ...clues,
    ];
    return parts.filter(Boolean).join(", ");
  }
}
