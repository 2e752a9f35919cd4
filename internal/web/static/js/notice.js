// The bar that reports trouble, on whichever page it happens.

import { find, onClick } from "./dom.js";

const bar = find("#notice");

/** @param {string} text */
export function notify(text) {
  bar.hidden = false;
  find("#notice-text").textContent = text;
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
  notify(messageOf(error));
}

onClick("#notice-close", () => (bar.hidden = true));
