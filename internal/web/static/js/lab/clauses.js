// The CNF beside the problem: from a clause to its cells, and from a cell or a rule to its clauses.

/** @import { Choice, Clause, Listing, Meanings, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, Question, wait } from "../api.js";
import { byVariable, toned } from "../board/scene.js";
import { count, element, find, onClick } from "../dom.js";
import { messageOf } from "../notice.js";
import { compilation, deselect, glossary, selected, show, spell } from "./bench.js";
import { decodedValues, offerExchange } from "./exchange.js";
import { chosenRule, chooseRule, listRules, onRulePointed } from "./rules.js";

const pageSize = 100;
/** How long, in milliseconds, the pointer must rest on a cell or a rule. */
const pointerRest = 60;

const list = find("#clause-list");
const caption = find("#clauses-caption");
const listing = new Question();

/** @type {Puzzle} */
let problem;
/** The compilation that the view belongs to. */
let subject = "";
/** @type {{variable: number | null, rule: number | null, offset: number}} */
let view = { variable: null, rule: null, offset: 0 };

/** @param {typeof view} next */
function turnTo(next, delay = 0) {
  view = next;
  const load = async (/** @type {AbortSignal} */ signal) => {
    await wait(delay, signal);
    showPage(await call("clauses", { ...compilation(problem), ...view, limit: pageSize }, signal));
  };
  listing.ask(load, (error) => clear(messageOf(error)));
}

function clear(reason = "") {
  for (const part of [find("#sizes"), list]) part.replaceChildren();
  caption.textContent = reason;
}

/** @param {Listing} page */
function showPage({ sizes, matches, clauses, meanings, rules, note }) {
  const figures = Object.entries(sizes).map(([name, size]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, size.toLocaleString("en"))),
  );
  find("#sizes").replaceChildren(...figures);
  listRules(rules, subject);

  const { variable, rule, offset } = view;
  const about = variable !== null ? ` about ${problem.variables[variable].name}` : rule !== null ? ` of “${rules[rule].name}”` : "";
  const range = matches > pageSize ? `${offset + 1} to ${offset + clauses.length} of ` : "";
  caption.textContent = range + count(matches, "clause") + about;
  find("#clauses-all", HTMLButtonElement).disabled = !about;
  find("#clauses-back", HTMLButtonElement).disabled = offset === 0;
  find("#clauses-next", HTMLButtonElement).disabled = offset + pageSize >= matches;
  const remarks = note ? [element("li", { className: "note" }, note)] : [];
  list.replaceChildren(...remarks, ...clauses.map((clause, i) => row(clause, meanings, i === 0)));
  list.scrollTop = 0;
  show({ values: decodedValues(), tones: toned("reason", rule === null ? [] : clauses.flatMap((clause) => clause.variables)) });
}

/** @param {Clause} clause @param {Meanings} meanings @param {boolean} first */
function row(clause, meanings, first) {
  const light = () => lightUp(clause, meanings);
  return element(
    "li",
    { tabIndex: first ? 0 : -1, onpointerenter: light, onfocus: light },
    element("span", {}, String(clause.number)),
    element("code", {}, spell(clause, meanings), element("small", {}, [...clause.literals, 0].join(" ")), glossary(clause.literals, meanings)),
    element("span", {}, clause.rule),
  );
}

/** Shows the cells of a clause's rule, and within them the clause's own literals. @param {Clause} clause @param {Meanings} meanings */
function lightUp(clause, meanings) {
  const tones = toned("reason", clause.variables);
  /** @type {[Choice[], Choice[]]} */
  const [offered, denied] = [[], []];
  for (const { variable, is, isNot } of clause.literals.map((literal) => meanings[literal])) {
    if (variable === undefined) continue;
    tones.set(variable, "target");
    if (isNot !== undefined) denied.push({ variable, value: isNot });
    if (is !== undefined) offered.push({ variable, value: is });
  }
  show({ values: decodedValues(), marks: byVariable(offered), struck: byVariable(denied), tones });
}

/** Lists the clauses of a cell, or else of a rule. @param {number | null} variable @param {number | null} rule */
function focusOn(variable, rule) {
  if (variable !== null) rule = null;
  if (variable !== view.variable || rule !== view.rule) turnTo({ variable, rule, offset: 0 }, pointerRest);
}

list.addEventListener("keydown", (event) => {
  const item = document.activeElement;
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});
list.addEventListener("pointerleave", () => subject && show({ values: decodedValues() }));
onRulePointed((rule) => focusOn(rule === null ? selected() : null, rule));
onClick("#clauses-back", () => turnTo({ ...view, offset: Math.max(0, view.offset - pageSize) }));
onClick("#clauses-next", () => turnTo({ ...view, offset: view.offset + pageSize }));
onClick("#clauses-all", () => {
  chooseRule(null);
  deselect();
});

/** @type {Panel} */
export const clausesPanel = {
  open(next) {
    problem = next;
    const before = subject;
    subject = JSON.stringify(compilation(problem));
    offerExchange(problem, subject !== before);
    if (subject !== before) listRules([], "");
    const same = subject === before && view.variable === selected() && view.rule === chosenRule();
    turnTo(same ? view : { variable: selected(), rule: selected() === null ? chosenRule() : null, offset: 0 });
  },
  close() {
    listing.cancel();
    clear();
  },
  point: (variable) => focusOn(variable, chosenRule()),
};
