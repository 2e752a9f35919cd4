// What all dialogs share, and the two that any page uses: to share a link, and to confirm.

import { Question } from "./api.js";
import { find } from "./dom.js";
import { messageOf } from "./notice.js";

/** A modal form, found by its name: #NAME-dialog. */
export class Dialog {
  #dialog;
  #output;
  #question = new Question();

  /**
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<string | void>} submit
   *   The dialog closes after it, unless it fails or returns a remark.
   */
  constructor(name, submit) {
    this.#dialog = find(`#${name}-dialog`, HTMLDialogElement);
    this.#output = find("output", HTMLOutputElement, this.#dialog);
    this.#dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(submit);
    });
    this.#dialog.addEventListener("input", () => {
      this.#question.cancel(); // what it said, or was about to, was about other input
      this.#output.value = "";
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return; // the event is queued, and may come after a reopening
      this.#question.cancel();
      this.#output.value = "";
    });
  }

  open() {
    this.#dialog.showModal();
  }

  /** @param {(signal: AbortSignal) => Promise<string | void>} work */
  run(work) {
    this.#output.value = "Working…";
    const finish = async (/** @type {AbortSignal} */ signal) => {
      const remark = await work(signal);
      this.#output.value = remark ?? "";
      if (!remark) this.#dialog.close();
    };
    this.#question.ask(finish, (error) => (this.#output.value = messageOf(error)));
  }
}

const link = find("#share-link", HTMLInputElement);
const shareDialog = new Dialog("share", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    return "Copied.";
  } catch {
    return "The link is selected: copy it with Ctrl+C.";
  }
});

/** @param {string} fragment An address from its #, which no server sees. */
export function share(fragment) {
  link.value = new URL(fragment, location.href).href;
  shareDialog.open();
  link.select();
}

/** @type {() => void} */
let confirmed = () => {};
const confirmDialog = new Dialog("confirm", async () => confirmed());

/** Asks before something that cannot be taken back. @param {string} question @param {string} consequence @param {string} verb @param {() => unknown} action */
export function askFirst(question, consequence, verb, action) {
  find("#confirm-title").textContent = question;
  find("#confirm-text").textContent = consequence;
  find("#confirm-dialog .primary").textContent = verb;
  confirmed = action;
  confirmDialog.open();
}

/** Closes whichever dialog is open, since it was about what the page showed before. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.opens) find(`#${target.dataset.opens}`, HTMLDialogElement).showModal();
  if ("closes" in target.dataset) target.closest("dialog")?.close();
});
