// What the solver does at each step, in words.

/** @import { Trace, TraceEvent } from "../../types.js" */
import { count, element } from "../../dom.js";
import { glossary, spellLiteral } from "../bench.js";

/** @typedef {["plain" | "good" | "warn" | "bad", string, ...(string | Node)[]]} Words A mood, a heading and paragraphs. */

/** Shows an event's clause with its false literals struck out, and explains its extra variables. @param {Trace} trace @param {TraceEvent} event */
function clauseOf({ clauses, meanings }, event) {
  const { literals } = clauses[event.clause];
  const parts = literals.flatMap((literal) => {
    const state = event.kind === "learn" ? "learnt" : literal === event.literal;
    return [" ∨ ", element("span", { className: `literal ${state}` }, spellLiteral(literal, meanings))];
  });
  return [element("p", { className: "clause" }, ...parts.slice(1)), glossary(literals, meanings)];
}

/** @param {Trace} trace @param {number} position The number of events so far, at least 1. @returns {Words} */
export function narrate(trace, position) {
  const { events, clauses, meanings } = trace;
  const [event, before] = [events[position - 1], events[position - 2]];
  const literal = event.literal ? spellLiteral(event.literal, meanings) : "";
  const clause = clauses[event.clause];
  const source = `Clause ${clause?.number} (${clause?.rule})`;
  switch (event.kind) {
    case "propagate":
      return ["plain", "Unit propagation", `${source} has one literal left, so ${literal}.`, ...clauseOf(trace, event)];
    case "guess":
      return ["warn", "Guess", `No clause is down to one literal. Try ${literal}, which opens level ${event.depth}.`, glossary([event.literal], meanings)];
    case "conflict":
      return ["bad", "Conflict", `${source} has no literal left${event.depth > 0 ? "" : ", and no guess is to blame"}.`, ...clauseOf(trace, event)];
    case "backtrack":
      return ["warn", "Backtrack", `The last guess failed, so ${literal}. All that followed from it is undone.`, glossary([event.literal], meanings)];
    case "learn": {
      const text = `The literals whose arrows cross the cut cannot all hold, and clause ${clause.number} says so. Only one is of level ${before.depth}: the first UIP.`;
      return ["good", "Learnt clause", text, ...clauseOf(trace, event)];
    }
    case "backjump": {
      const why = event.depth > 0 ? "the deepest of the learnt clause's other literals" : "because the learnt clause has only one literal";
      return ["warn", "Backjump", `From level ${before.depth} back to level ${event.depth}, ${why}. There it will force the opposite of the UIP.`, ...clauseOf(trace, before)];
    }
  }
}

/** @param {Trace} trace @param {boolean} learns @returns {Words} */
export function overview({ events, note }, learns) {
  const tally = (/** @type {string} */ kind) => events.filter((event) => event.kind === kind).length;
  const work = `${count(tally("propagate"), "unit propagation")} and ${count(tally("guess"), "guess", "guesses")}`;
  const text = `${learns ? "With clause learning, the solver" : "DPLL"} makes ${work} here, and meets ${count(tally("conflict"), "conflict")}.`;
  return ["plain", "As a SAT solver would", text, note ?? "", "→ and ← take a step. ↓ and ↑ skip the propagations."];
}
