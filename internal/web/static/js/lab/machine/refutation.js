// What the search has proved: the clauses learnt so far, and at the end why there is no solution.

/** @import { Clause, Meanings, Trace } from "../../types.js" */
import { count, element } from "../../dom.js";
import { glossary, spell } from "../bench.js";
import { trailAt } from "./trail.js";

/** How many learnt clauses are listed during the search. */
const mostListed = 30;

/** @param {number | string} number @param {number[]} literals @param {string} reason @param {Meanings} meanings */
function line(number, literals, reason, meanings, remark = "") {
  const clause = element("code", {}, spell({ literals }, meanings), element("small", {}, remark), glossary(literals, meanings));
  return element("li", {}, element("span", {}, String(number)), clause, element("span", {}, reason));
}

/**
 * Returns the clauses that the last conflict needs, in order. Each learnt one
 * follows from those before it by unit propagation, and so does the empty clause.
 * @param {Trace} trace
 */
function neededClauses(trace) {
  const { events, clauses } = trace;
  const facts = new Map(trailAt(trace, events.length).map(({ literal, clause }) => [literal, clause]));
  const needed = new Set([events[events.length - 1].clause]);
  for (const number of needed) {
    const { literals, from = [] } = clauses[number];
    for (const other of [...from, ...literals.flatMap((literal) => facts.get(-literal) ?? [])]) needed.add(other);
  }
  return [...needed].sort((a, b) => a - b).map((number) => clauses[number]);
}

/** @param {Clause} clause @param {Meanings} meanings */
const lineOf = ({ number, literals, from, rule }, meanings) => line(number, literals, rule, meanings, from && `from ${from.join(", ")}`);

/** Lists the latest clauses that were learnt before a position. @param {Trace} trace @param {number} position */
export function learntList({ events, clauses, meanings }, position) {
  const learnt = events.slice(0, position).filter(({ kind }) => kind === "learn").slice(-mostListed).map(({ clause }) => clauses[clause]);
  if (learnt.length === 0) return element("p", { className: "quiet" }, "At a conflict, its implication graph is drawn here.");
  const lines = learnt.reverse().map((clause) => lineOf(clause, meanings));
  return element("ol", { className: "listing", ariaLabel: "Learnt clauses" }, ...lines);
}

/** Returns a summary, and the lines of the argument. @param {Trace} trace @returns {[string, HTMLElement[]]} */
export function refutationOf(trace) {
  const { events, meanings } = trace;
  if (events.some(({ kind }) => kind === "backtrack")) return closedBranches(trace);
  const needed = neededClauses(trace);
  const learnt = needed.filter(({ from }) => from).length;
  const summary =
    `It needs ${count(needed.length - learnt, "clause")} of the formula${learnt > 0 ? `, and ${count(learnt, "learnt clause")}` : ""}. ` +
    (learnt > 0 ? "Each learnt clause, and then the empty clause, follows from those above it by unit propagation." : "Unit propagation on them reaches the empty clause.");
  const lines = needed.map((clause) => lineOf(clause, meanings));
  return [summary, [...lines, line("⊥", [], `clause ${events[events.length - 1].clause} has no literal left`, meanings)]];
}

/** Without learning, the argument is the search tree: each branch ends in a conflict. @param {Trace} trace @returns {[string, HTMLElement[]]} */
function closedBranches({ events, meanings }) {
  /** @type {number[]} */
  const guesses = [];
  /** @type {HTMLElement[]} */
  const lines = [];
  for (const { kind, literal, clause, depth } of events) {
    if (kind === "guess") guesses[depth - 1] = literal;
    if (kind !== "conflict") continue;
    const negated = guesses.slice(0, depth).map((guess) => -guess);
    lines.push(line(depth > 0 ? lines.length + 1 : "⊥", negated, `or else clause ${clause} has no literal left`, meanings));
  }
  return [`All ${count(lines.length, "branch", "branches")} of the search end in a conflict. Each line says that the guesses of one cannot all hold.`, lines];
}
