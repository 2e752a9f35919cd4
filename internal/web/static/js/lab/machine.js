// The machine's view: it replays the server's trace of a DPLL search.

/** @import { Puzzle, Trace, TraceEvent } from "../types.js" */
/** @import { Scene } from "../board/board.js" */
/** @import { Panel } from "./bench.js" */
/** @import { Film } from "./player.js" */
import { call } from "../api.js";
import { toned } from "../board/board.js";
import { count, element, find, say } from "../dom.js";
import { board, compilation } from "./bench.js";
import { Player } from "./player.js";

const player = new Player(find("#machine-panel"), "Next guess or conflict");

const endings = {
  satisfiable: "Every clause is satisfied: this is a solution.",
  unsatisfiable: "No guess is left to take back: there is no solution.",
  unknown: "The trace stops here, at its limit. A solver that learns from its conflicts would go on.",
};

/** Returns the assignments that stand after some events. @param {TraceEvent[]} events */
function trailAfter(events) {
  /** @type {TraceEvent[]} */
  const trail = [];
  for (const event of events) {
    while (trail.length > 0 && trail[trail.length - 1].depth > event.depth) trail.pop();
    if (event.kind !== "conflict") trail.push(event);
  }
  return trail;
}

/** @param {Trace} trace @param {number} position @returns {Scene} */
function sceneAt({ candidates, events, clauses, meanings }, position) {
  const values = candidates.map((domain) => (domain.length === 1 ? domain[0] : null));
  const marks = [...candidates];
  /** @type {number[][]} */
  const struck = [];
  const event = events[position - 1];
  const tones = toned("reason", []);

  for (const literal of clauses[event?.clause]?.literals ?? []) {
    const { variable } = meanings[literal];
    if (variable !== undefined) tones.set(variable, event.kind === "conflict" ? "wrong" : "reason");
  }
  for (const step of trailAfter(events.slice(0, position))) {
    const { variable, is, isNot } = meanings[step.literal];
    if (variable === undefined) continue;
    if (is !== undefined) values[variable] = is;
    if (isNot !== undefined) marks[variable] = marks[variable].filter((mark) => mark !== isNot);
    if (step === event && isNot !== undefined) struck[variable] = [isNot];
    if (step === event) tones.set(variable, "target");
    if (step.kind === "guess" && tones.get(variable) !== "wrong") tones.set(variable, "guess");
  }
  return { values, marks, struck, tones };
}

/** Shows an event's clause, with its false literals struck out. @param {Trace} trace @param {TraceEvent} event */
function clauseOf({ clauses, meanings }, event) {
  const parts = clauses[event.clause].literals.flatMap((literal) => [
    " ∨ ",
    element("span", { className: `literal ${literal === event.literal}` }, meanings[literal].text),
  ]);
  return element("p", { className: "clause" }, ...parts.slice(1));
}

/** @param {Trace} trace @param {TraceEvent} event @returns {["plain" | "warn" | "bad", string, ...(string | Node)[]]} */
function narrate(trace, event) {
  const literal = trace.meanings[event.literal]?.text;
  const clause = trace.clauses[event.clause];
  const source = `Clause ${clause?.number} (${clause?.rule})`;
  switch (event.kind) {
    case "propagate":
      return ["plain", "Unit propagation", `${source} has one literal left, so ${literal}.`, clauseOf(trace, event)];
    case "guess":
      return ["warn", "Guess", `No clause is down to one literal. Try ${literal}, at depth ${event.depth}.`];
    case "conflict":
      return ["bad", "Conflict", `${source} has no literal left.`, clauseOf(trace, event)];
    case "backtrack":
      return ["warn", "Backtrack", `The last guess failed, so ${literal}. All that followed from it is undone.`];
  }
}

/** @param {Trace} trace */
function overview({ events }) {
  const tally = (/** @type {string} */ kind) => events.filter((event) => event.kind === kind).length;
  return (
    `DPLL makes ${count(tally("propagate"), "unit propagation")} and ${count(tally("guess"), "guess", "guesses")} here, ` +
    `and meets ${count(tally("conflict"), "conflict")}.`
  );
}

/** @param {Trace} trace @returns {Film} */
function filmOf(trace) {
  const { events, clauses, meanings } = trace;
  return {
    length: events.length,
    show(position, message) {
      board.show(sceneAt(trace, position));
      const ending = position === events.length ? endings[trace.verdict] : "";
      if (position === 0) {
        say(message, "plain", "As a SAT solver would", overview(trace), ending);
      } else {
        const [mood, heading, ...parts] = narrate(trace, events[position - 1]);
        say(message, mood, heading, ...parts, ending);
      }
    },
    caption(position) {
      const { kind, literal, clause, depth } = events[position - 1];
      return [`${kind} ${meanings[literal]?.text ?? ""}`, clauses[clause]?.rule ?? `depth ${depth}`];
    },
    isLandmark: (position) => events[position - 1].kind !== "propagate",
  };
}

/** @type {Panel} */
export const machinePanel = {
  encodes: true,
  /** @param {Puzzle} puzzle */
  open: (puzzle) => player.load(async (signal) => filmOf(await call("trace", compilation(puzzle), signal))),
  close: () => player.unload(),
};
