// What all dialogs share, and the one that shares a link.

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

/** The puzzle goes after the #, which no server sees. @param {"play" | "lab"} page @param {string} text */
export function linkTo(page, text) {
  return `#${new URLSearchParams({ [page]: text })}`;
}

/** @param {"play" | "lab"} page @param {string} text */
export function share(page, text) {
  link.value = new URL(linkTo(page, text), location.href).href;
  shareDialog.open();
  link.select();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.opens) find(`#${target.dataset.opens}`, HTMLDialogElement).showModal();
  if ("closes" in target.dataset) target.closest("dialog")?.close();
});
