// The way to the server, which alone knows the rules.

/** @import { Fault, Routes } from "./types.js" */
import { report, showWork, withdraw } from "./notice.js";

const away = "The server is away, so that could not be done.";

/** The request did not reach the server. */
export class AwayError extends Error {}

/** @param {Fault} fault */
export function describe({ message, line, column }) {
  if (!line) return message;
  return `Line ${line}${column ? `, column ${column}` : ""}: ${message}`;
}

/**
 * @template {keyof Routes} Name
 * @param {Name} route
 * @param {Routes[Name][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Name][1]>}
 */
export async function call(route, request, signal) {
  const headers = { "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    answer = await response.json();
  } catch (cause) {
    throw new AwayError(away, { cause });
  }
  signal?.throwIfAborted();
  withdraw(away);
  if (!response.ok) throw new Error(describe(answer.error));
  return answer;
}

/** Reads the first puzzle of a text. @param {string} text @param {AbortSignal} [signal] */
export async function readPuzzle(text, signal) {
  const { puzzle, fault } = await call("read", { text }, signal);
  if (!puzzle) throw new Error(fault && describe(fault));
  if (puzzle.tables) throw new Error("That has no board to play on. Open it in the lab.");
  return puzzle;
}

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
   * @param {(error: unknown) => void} [failed] Hears of every failure but a cancellation.
   */
  async ask(work, failed = report) {
    this.cancel();
    const { signal } = this.#controller;
    const done = this.#awaited ? showWork() : undefined;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) failed(error);
    } finally {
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
