// The problem's rules, each with its number of clauses. Pointing at one asks
// for its clauses, and a click keeps them listed.

/** @import { Listing } from "../types.js" */
import { element, find } from "../dom.js";
import { source } from "./source.js";

const list = find("#rule-list");

/** @type {number | null} */
let chosen = null;
/** The compilation whose rules are listed. */
let listed = "";
/** @type {(rule: number | null) => void} */
let pointed = () => {};

export const chosenRule = () => chosen;

/** @param {typeof pointed} listener */
export function onRulePointed(listener) {
  pointed = listener;
}

/** @param {number | null} rule */
export function chooseRule(rule) {
  chosen = rule;
  list.querySelectorAll("button").forEach((each, i) => (each.ariaPressed = String(i === rule)));
  pointed(rule);
}

/** A rule with no name is called by its line, which says little without the text. @param {string} name */
function withText(name) {
  const line = Number(/^line (\d+)$/.exec(name)?.[1]);
  return line ? `${name}: ${source.text.split("\n", line).at(-1)?.trim()}` : name;
}

/** @param {Listing["rules"]} rules @param {string} subject Tells one compilation from another. */
export function listRules(rules, subject) {
  if (subject === listed) return;
  listed = subject;
  chosen = null;
  const rows = rules.map(({ name, clauses }, i) => {
    const actions = { onpointerenter: () => pointed(i), onfocus: () => pointed(i), onclick: () => chooseRule(chosen === i ? null : i) };
    const parts = [element("span", {}, withText(name)), element("b", {}, clauses.toLocaleString("en"))];
    return element("li", {}, element("button", { ariaPressed: "false", ...actions }, ...parts));
  });
  list.replaceChildren(...rows);
}

list.addEventListener("pointerleave", () => listed && pointed(chosen));
