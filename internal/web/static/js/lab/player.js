// Step, play and rewind through a list of steps, whatever they are.

import { Question } from "../api.js";
import { find, relabel, say } from "../dom.js";
import { messageOf } from "../notice.js";
import { place, updateAddress } from "./address.js";

/**
 * What a player plays. A position is the number of steps taken.
 * @typedef {object} Film
 * @property {number} length
 * @property {(position: number, message: HTMLElement) => void} show
 * @property {(position: number) => boolean} isLandmark Whether that step is worth skipping to.
 */

/** The control that each key works. A presenter's clicker sends the page keys. @type {Record<string, string | undefined>} */
const keys = {
  ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back",
  ArrowDown: "landmark", ArrowUp: "earlier", Home: "first", End: "last",
};

export class Player {
  #root;
  #slider;
  #message;
  #loading = new Question();
  /** @type {Film | null} */
  #film = null;
  #position = 0;
  /** The last film and what it is about, so that coming back to it finds the same place. @type {{subject: string, film: Film} | null} */
  #kept = null;
  /** @type {number | undefined} */
  #ticking;

  /** @param {HTMLElement} root @param {string} skipLabel */
  constructor(root, skipLabel) {
    root.prepend(find("#player", HTMLTemplateElement).content.cloneNode(true));
    this.#root = root;
    this.#slider = find("input", HTMLInputElement, root);
    this.#message = find(".message", HTMLElement, root);
    this.#control("landmark").textContent = skipLabel;

    const targets = {
      first: () => 0,
      back: () => this.#position - 1,
      forward: () => this.#position + 1,
      last: () => Infinity,
      landmark: () => this.#landmark(1),
      earlier: () => this.#landmark(-1),
    };
    for (const [name, target] of Object.entries(targets)) {
      this.#control(name).addEventListener("click", () => this.#jump(target()));
    }
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    this.#control("run").addEventListener("click", () => (this.#ticking ? this.#stop() : this.#start()));
  }

  /** @param {object} request Tells one film from another. @param {(signal: AbortSignal) => Promise<Film>} fetchFilm */
  load(request, fetchFilm) {
    const subject = JSON.stringify(request);
    const kept = this.#kept?.subject === subject ? this.#kept : null;
    const position = place.step ?? (kept ? this.#position : 0);
    say(this.#message, "plain", "Working…");
    const start = async (/** @type {AbortSignal} */ signal) => {
      this.#kept = kept ?? { subject, film: await fetchFilm(signal) };
      this.#film = this.#kept.film;
      this.#slider.max = String(this.#film.length);
      this.#seek(position);
    };
    this.#loading.ask(start, (error) => say(this.#message, "warn", "Nothing to step through", messageOf(error)));
  }

  unload() {
    this.#loading.cancel();
    this.#stop();
    this.#film = null;
    for (const part of this.#root.querySelectorAll(".position, .message, [data-shows]")) part.replaceChildren();
  }

  /** Reports whether the key meant something. @param {KeyboardEvent} event */
  press({ key, altKey, ctrlKey, metaKey, target }) {
    const name = keys[key];
    const choosing = target instanceof HTMLSelectElement && (name === "landmark" || name === "earlier");
    if (!name || choosing || altKey || ctrlKey || metaKey) return false;
    this.#control(name).click();
    return true;
  }

  /** @param {string} name */
  #control(name) {
    return find(`[data-go="${name}"]`, HTMLElement, this.#root);
  }

  /** @param {1 | -1} direction */
  #landmark(direction) {
    let position = this.#position + direction;
    while (this.#film && position > 0 && position < this.#film.length && !this.#film.isLandmark(position)) position += direction;
    return position;
  }

  #start() {
    if (this.#position === this.#film?.length) this.#seek(0);
    relabel(this.#control("run"), "pause", "Pause");
    this.#message.ariaLive = "off"; // speech could not keep up
    this.#tick();
  }

  #tick() {
    this.#seek(this.#position + 1);
    const interval = Number(find("select", HTMLSelectElement, this.#root).value);
    if (this.#film && this.#position < this.#film.length) this.#ticking = setTimeout(() => this.#tick(), interval);
    else this.#stop();
  }

  #stop() {
    clearTimeout(this.#ticking);
    this.#ticking = undefined;
    relabel(this.#control("run"), "run", "Play");
    this.#message.ariaLive = "polite";
  }

  /** @param {number} position */
  #jump(position) {
    this.#stop();
    this.#seek(position);
  }

  /** @param {number} target */
  #seek(target) {
    const film = this.#film;
    if (!film) return;
    const position = Math.max(0, Math.min(target, film.length));
    this.#position = this.#slider.valueAsNumber = position;
    find(".position", HTMLElement, this.#root).textContent = `Step ${position} of ${film.length}`;
    film.show(position, this.#message);
    place.step = position;
    updateAddress();
  }
}
