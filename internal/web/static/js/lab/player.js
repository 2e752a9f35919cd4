// Step, play and rewind through a list of steps, whatever they are.

import { Question } from "../api.js";
import { element, find, relabel, say } from "../dom.js";
import { messageOf } from "../notice.js";

/**
 * What a player plays. A position is the number of steps taken.
 * @typedef {object} Film
 * @property {number} length
 * @property {(position: number, message: HTMLElement) => void} show
 * @property {(position: number) => [string, string]} caption The step that leads there, and a note on it.
 * @property {(position: number) => boolean} isLandmark Whether that step is worth skipping to.
 */

/** How many of the latest steps are listed. */
const remembered = 30;

export class Player {
  #root;
  #slider;
  #message;
  #loading = new Question();
  /** @type {Film | null} */
  #film = null;
  #position = 0;
  /** @type {number | undefined} */
  #ticking;

  /** @param {HTMLElement} root @param {string} skipLabel */
  constructor(root, skipLabel) {
    root.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    this.#root = root;
    this.#slider = find("input", HTMLInputElement, root);
    this.#message = find(".message", HTMLElement, root);
    this.#control("landmark").textContent = skipLabel;

    const targets = {
      first: () => 0,
      back: () => this.#position - 1,
      forward: () => this.#position + 1,
      last: () => Infinity,
      landmark: () => this.#nextLandmark(),
    };
    for (const [name, target] of Object.entries(targets)) {
      this.#control(name).addEventListener("click", () => this.#jump(target()));
    }
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    this.#control("run").addEventListener("click", () => (this.#ticking ? this.#stop() : this.#start()));
  }

  /** @param {(signal: AbortSignal) => Promise<Film>} fetchFilm */
  load(fetchFilm) {
    say(this.#message, "plain", "Working…");
    const start = async (/** @type {AbortSignal} */ signal) => {
      this.#film = await fetchFilm(signal);
      this.#slider.max = String(this.#film.length);
      this.#seek(0);
    };
    this.#loading.ask(start, (error) => say(this.#message, "warn", "Nothing to step through", messageOf(error)));
  }

  unload() {
    this.#loading.cancel();
    this.#stop();
    this.#film = null;
    for (const part of this.#root.querySelectorAll(".position, .listing, .message")) part.replaceChildren();
  }

  /** @param {string} name */
  #control(name) {
    return find(`[data-go="${name}"]`, HTMLElement, this.#root);
  }

  #nextLandmark() {
    let position = this.#position + 1;
    while (this.#film && position < this.#film.length && !this.#film.isLandmark(position)) position++;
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

    const latest = Array.from({ length: Math.min(position, remembered) }, (_, ago) => {
      const cells = [String(position - ago), ...film.caption(position - ago)].map((text) => element("span", {}, text));
      return element("li", { ariaCurrent: ago === 0 ? "step" : null }, ...cells);
    });
    find(".listing", HTMLElement, this.#root).replaceChildren(...latest);
  }
}
