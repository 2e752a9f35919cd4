// Entering values: the number pad, and digits typed on a keyboard.

/** @import { Puzzle } from "../types.js" */
import { button } from "../dom.js";
import { markColumns } from "./marks.js";

/** Two digits this close together, in milliseconds, are one number. */
const together = 900;

/** @param {HTMLElement} pad @param {Puzzle} puzzle @param {(value: number) => void} enter */
export function fillPad(pad, puzzle, enter) {
  const values = Array.from({ length: puzzle.high - puzzle.low + 1 }, (_, i) => puzzle.low + i);
  pad.style.setProperty("--pad-columns", String(markColumns(puzzle)));
  pad.replaceChildren(...values.map((value) => Object.assign(button(String(value), () => enter(value)), { value })));
}

/** @param {KeyboardEvent} event @param {Puzzle} puzzle */
export function erases({ key }, { low }) {
  return key === "Backspace" || key === "Delete" || key === "." || (key === "0" && low > 0);
}

/** Joins typed digits into the values of a large grid. */
export class Typist {
  #last = { digit: 0, time: 0 };

  /** Makes the next digit start a new number. */
  reset() {
    this.#last = { digit: 0, time: 0 };
  }

  /**
   * Returns the value that a key enters, if any, and whether it replaces the
   * one from the key before.
   * @param {KeyboardEvent} event
   * @param {{low: number, high: number}} range
   */
  read({ key, code, shiftKey, ctrlKey, timeStamp }, { low, high }) {
    // Some layouts need Shift for their digits, so Shift counts only where it hides one.
    const plain = /^\d$/.test(key);
    const before = this.#last;
    if (key === "Shift" || key === "Control") return null;
    this.reset();
    if (!plain && !((shiftKey || ctrlKey) && /^Digit\d$/.test(code))) return null;

    const digit = Number(plain ? key : code.at(-1));
    const joined = before.digit * 10 + digit;
    const shifted = shiftKey && !plain;
    if (before.digit > 0 && timeStamp - before.time < together && joined <= high) {
      return { value: joined, shifted, replaces: true };
    }
    if (digit < low || digit > high) return null;
    this.#last = { digit, time: timeStamp };
    return { value: digit, shifted, replaces: false };
  }
}
