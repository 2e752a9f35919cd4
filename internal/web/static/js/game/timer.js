// The game's clock.

/** Adds up the time for which it runs. */
export class Timer {
  #banked;
  /** @type {number | null} */
  #since = null;

  constructor(milliseconds = 0) {
    this.#banked = milliseconds;
  }

  get milliseconds() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** @param {boolean} running */
  run(running) {
    this.#banked = this.milliseconds;
    this.#since = running ? performance.now() : null;
  }
}

/** Returns a time as 4:07 or 1:04:07. @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
