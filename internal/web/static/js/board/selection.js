// The selected cells of a board, and the pointer and arrow keys that change them.

/** @import { Cell } from "./cell.js" */

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Selection {
  /** The cell that the arrow keys move on from. @type {Cell | undefined} */
  cursor;
  /** @type {Set<Cell>} */
  cells = new Set();
  /** Whether more than one cell can be selected. */
  several = false;
  /** Whether a tap adds to the selection, as a click with Shift does. */
  adding = false;

  /** @type {Cell[]} */
  #all = [];
  #changed;
  /** What a drag does to the cells that it crosses. @type {"add" | "drop" | null} */
  #drag = null;

  /** @param {HTMLElement} root @param {() => void} changed */
  constructor(root, changed) {
    this.#changed = changed;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#sweep(event));
    root.addEventListener("focusin", ({ target }) => {
      const cell = this.#cellOf(target);
      if (cell && cell !== this.cursor) this.set([cell]);
    });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.#drag = null));
  }

  /** The selected variables, each once. */
  get variables() {
    return [...new Set([...this.cells].map((cell) => cell.variable))];
  }

  /** Takes the cells of a new layout. On a like board the cursor keeps its place. @param {Cell[]} all */
  load(all) {
    const before = all.length === this.#all.length ? this.cursor : undefined;
    this.#all = all;
    this.cursor = all.find(({ row, column }) => row === before?.row && column === before.column);
    this.cells = new Set(this.cursor ? [this.cursor] : []);
  }

  /** @param {Cell[]} cells */
  set(cells, cursor = cells.at(-1)) {
    this.cells = new Set(cells);
    this.cursor = cursor;
    this.#changed();
    // A tab that comes back focuses the same cell again, which must not count as a choice of it.
    if (this.#cellOf(document.activeElement)) cursor?.node.focus({ preventScroll: true });
  }

  /** @param {number | null} variable */
  choose(variable) {
    this.set(this.#all.filter((cell) => cell.variable === variable).slice(0, 1));
  }

  chooseNone() {
    this.set([], this.cursor);
  }

  chooseAll() {
    this.set(this.#all, this.cursor);
  }

  /** Moves the cursor, around the edges and over gaps. Reports whether the key was an arrow. @param {KeyboardEvent} event */
  move({ key, shiftKey, ctrlKey }) {
    const arrow = arrows[key];
    if (!arrow) return false;
    const from = this.cursor;
    let to = this.#all[0];
    if (from) {
      const [down, right] = arrow;
      const along = (/** @type {Cell} */ cell) => cell.row * down + cell.column * right;
      const line = this.#all.filter((cell) => (down ? cell.column === from.column : cell.row === from.row));
      line.sort((a, b) => along(a) - along(b));
      to = line.find((cell) => along(cell) > along(from)) ?? line[0];
    }
    this.set(this.several && (shiftKey || ctrlKey) ? [...this.cells, to] : [to]);
    to.node.focus();
    return true;
  }

  /** @param {EventTarget | null} target */
  #cellOf(target) {
    return target instanceof Node ? this.#all.find((cell) => cell.node.contains(target)) : undefined;
  }

  /** @param {PointerEvent} event */
  #press({ target, shiftKey, ctrlKey, metaKey }) {
    const cell = this.#cellOf(target);
    if (!cell) return;
    const extending = this.several && (this.adding || shiftKey || ctrlKey || metaKey);
    if (this.several) this.#drag = extending && this.cells.has(cell) ? "drop" : "add";
    if (extending) this.#touch(cell);
    else this.set([cell]);
  }

  /** @param {PointerEvent} event */
  #sweep({ clientX, clientY }) {
    const cell = this.#drag && this.#cellOf(document.elementFromPoint(clientX, clientY));
    if (!cell || cell === this.cursor) return;
    // Only the middle of a cell counts, so that a diagonal drag or a shaky tap takes no neighbour.
    const { x, y, width, height } = cell.node.getBoundingClientRect();
    if (Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < width * 0.45) this.#touch(cell);
  }

  /** @param {Cell} cell */
  #touch(cell) {
    const others = [...this.cells].filter((other) => other !== cell);
    this.set(this.#drag === "drop" ? others : [...others, cell], cell);
  }
}
