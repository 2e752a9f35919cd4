// The way to the API, which alone knows the rules. It runs on a server or, on the static site, in workers.

/** @import { Fault, Routes } from "./types.js" */
import { onClick } from "./dom.js";
import { report, showWork, withdraw } from "./notice.js";

/**
 * Takes a request to the API, and gives the JSON of each reply to `hear`. Any but the last are interim answers.
 * @typedef {(route: string, body: string, hear: (reply: string) => void, signal?: AbortSignal) => Promise<void>} Send
 */

/** @type {Promise<{send: Send}>} */
const host = document.querySelector('meta[name="clausal-program"]') ? import("./host/workers.js") : import("./host/server.js");

const away = "The server is away, so that could not be done.";

/** The request did not reach the server. */
export class AwayError extends Error {}

/** The user has pressed Stop. */
export class StoppedError extends Error {}

/** @param {Fault} fault */
export function describe({ message, file, line, column }) {
  const place = [file, line && `${file ? "line" : "Line"} ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message;
}

/** Reads a reply. An integer that a number would round becomes a BigInt. @param {string} text */
function parse(text) {
  /** @param {string} _ @param {unknown} value @param {{source: string}} [context] Older browsers lack it. */
  const exact = (_, value, context) => {
    if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    return context ? BigInt(context.source) : `about ${value.toPrecision(15)}`;
  };
  return /\d{16}/.test(text) ? JSON.parse(text, exact) : JSON.parse(text);
}

/**
 * @template {keyof Routes} Name
 * @param {Name} route
 * @param {Routes[Name][0]} request
 * @param {AbortSignal} [signal]
 * @param {(answer: Routes[Name][1]) => void} [improved] Hears of the best answer so far.
 * @returns {Promise<Routes[Name][1]>}
 */
export async function call(route, request, signal, improved) {
  const { send } = await host;
  /** @type {any} */
  let answer;
  const hear = (/** @type {string} */ text) => {
    if (signal?.aborted) return;
    const reply = parse(text);
    if (reply.interim) improved?.(reply.interim);
    else answer = reply;
  };
  const cause = await send(route, JSON.stringify(request), hear, signal).catch((error) => error);
  signal?.throwIfAborted();
  if (!answer) throw new AwayError(away, { cause });
  withdraw(away);
  if (answer.error) throw new Error(describe(answer.error));
  return answer;
}

/** Reads the first puzzle of a text. @param {string} text @param {AbortSignal} [signal] */
export async function readPuzzle(text, signal) {
  const { puzzle, fault } = await call("read", { text }, signal);
  if (!puzzle) throw new Error(fault && describe(fault));
  if (puzzle.tables) throw new Error("That has no board to play on. Open it in the lab.");
  return puzzle;
}

/** The work that somebody awaits. @type {Set<AbortController>} */
const stoppable = new Set();
onClick("#stop", () => stoppable.forEach((controller) => controller.abort(new StoppedError("Stopped."))));

/** Work of which only the latest matters: asking again cancels what was asked before. */
export class Question {
  #controller = new AbortController();
  #awaited;

  /** @param {{awaited?: boolean}} options The page shows that it is working only if somebody awaits the answer. */
  constructor({ awaited = true } = {}) {
    this.#awaited = awaited;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(error: unknown) => void} [failed] Hears of every failure, and of Stop, but not of a cancellation.
   */
  async ask(work, failed = report) {
    this.cancel();
    const controller = this.#controller;
    const { signal } = controller;
    const done = this.#awaited ? showWork() : undefined;
    if (this.#awaited) stoppable.add(controller);
    try {
      await work(signal);
    } catch (error) {
      if (controller === this.#controller) failed(error);
    } finally {
      stoppable.delete(controller);
      done?.();
    }
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

/** Waits, unless cancelled. @param {number} milliseconds @param {AbortSignal} signal */
export async function wait(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
