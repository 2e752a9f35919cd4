// What the page says wherever one is: trouble, a way back, and that it is working.

import { find, onClick } from "./dom.js";

const bar = find("#notice");
const undoButton = find("#notice-undo");
/** How long, in milliseconds, work may take before the page admits to it. */
const noticeable = 300;
let longWork = 0;
/** Whether the bar is about what is on screen, and so must go with it. */
let passing = false;

/** Shows a text until it is dismissed. @param {string} text */
export function notify(text) {
  bar.hidden = passing = false;
  undoButton.hidden = true;
  find("#notice-text").textContent = text;
}

/** Shows a text until its subject changes. @param {string} text @param {() => unknown} [undo] */
export function remark(text, undo) {
  notify(text);
  passing = true;
  undoButton.hidden = !undo;
  undoButton.onclick = () => {
    bar.hidden = true;
    undo?.();
  };
}

export function withdrawRemark() {
  if (passing) bar.hidden = true;
}

/** Hides the bar if it still shows this text. @param {string} text */
export function withdraw(text) {
  if (find("#notice-text").textContent === text) bar.hidden = true;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  remark(messageOf(error));
}

/** Shows "Working…" if the function that it returns is not called soon. */
export function showWork() {
  let shown = false;
  const tally = (/** @type {number} */ change) => (find("#working").hidden = (longWork += change) === 0);
  const timer = setTimeout(() => {
    shown = true;
    tally(1);
  }, noticeable);
  return () => {
    clearTimeout(timer);
    if (shown) tally(-1);
  };
}

onClick("#notice-close", () => (bar.hidden = true));
