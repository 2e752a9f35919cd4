// Has the problem a solution? The verdict shows on every tab, and its reasons on the first.

/** @import { Answer, Check, Fault, Puzzle } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Panel } from "./bench.js" */
import { call, describe } from "../api.js";
import { toned } from "../board/scene.js";
import { button, count, element, find, say } from "../dom.js";
import { requestFor, show } from "./bench.js";
import { field, goTo, markLines } from "./editor.js";
import { source } from "./source.js";

const findings = find("#findings");
const badge = find("#verdict");
const badges = {
  unique: "✓ Unique",
  several: "≈ Several solutions",
  optimal: "✓ Optimal",
  found: "≈ Best so far",
  none: "✕ No solution",
  error: "! No verdict",
  pending: "Checking…",
};

/** @type {Scene | null} */
let scene = null;
let isOpen = false;

/** @param {keyof typeof badges} verdict */
function showBadge(verdict) {
  badge.dataset.verdict = verdict;
  badge.textContent = badges[verdict];
}

/** @param {Scene | null} next */
function draw(next = scene) {
  scene = next;
  if (isOpen && scene) show(scene);
}

export function withdrawVerdict() {
  scene = null;
  showBadge("pending");
  findings.replaceChildren();
  field.ariaInvalid = "false";
  markLines([]);
}

/** A reader's advice names flags of the command line. These say what the page has in their place. */
const flags = {
  "--from": "Here, choose the format under “Read as”.",
  "no such param": "Here, empty its field below.",
  "-D ": "Here, type the value in its field below.",
};

/** Returns a fault in one line. Its message may go on to quote the text, which the editor shows anyway. @param {Fault} fault */
export function summarize(fault) {
  return describe(fault.line ? { ...fault, message: fault.message.split("\n")[0] } : fault);
}

/** @param {Fault} fault */
export function showFault(fault) {
  const { line, column } = fault;
  const judged = !["pending", "error"].includes(badge.dataset.verdict ?? "");
  if (!judged) showBadge("error");
  const text = summarize(fault);
  const advice = [Object.entries(flags).find(([flag]) => text.includes(flag))?.[1] ?? ""];
  if (source.from && line) advice.push(`“Read as” has this text read as ${source.from === "model" ? "a model" : "formulas"}.`);
  say(findings, "bad", judged ? "No details" : "No verdict", text, ...advice, line ? button("Go there", () => goTo({ line, column })) : "");
  field.ariaInvalid = String(Boolean(line));
  markLines(line ? [{ line, column }] : []);
}

/** @param {string[]} items */
const chips = (items) => element("ul", { className: "chips" }, ...items.map((item) => element("li", {}, item)));

/** @param {Puzzle} puzzle @param {Check} check @param {string[]} remarks */
function explainPuzzle({ kind }, { verdict, values, open, possible, complete, conflict, advice }, remarks) {
  if (verdict === "unique") {
    say(findings, "good", "Exactly one solution", "It is shown on the board.", ...advice, ...remarks);
  } else if (verdict === "several") {
    const which = complete ? "every value that they can take" : "the values found in the time allowed; they may take more";
    const text = `They are dashed, and show ${which}. The others are the same in every solution.`;
    say(findings, "warn", `${count(open.length, kind === "sudoku" ? "cell" : "unknown")} left open`, text, ...advice, ...remarks);
  } else {
    const [heading, text] =
      conflict.length > 0
        ? [count(conflict.length, "clue cannot hold", "clues clash"), "Remove any one, and the rest of these can be met."]
        : ["The rules cannot be met", "No clue is to blame."];
    say(findings, "bad", heading, ...advice, chips(conflict.map(({ clue }) => clue)), text, ...remarks);
  }
  const clashing = conflict.flatMap(({ variables }) => variables);
  draw({ values, marks: possible, tones: new Map([...toned("open", open), ...toned("wrong", clashing)]) });
}

/** @param {Answer} answer @param {string[]} remarks */
function explainProblem({ verdict, values, objective, conflict }, remarks) {
  showBadge(verdict);
  draw({ values });
  if (verdict !== "none") {
    const headings = {
      unique: "Exactly one solution",
      several: "One of several solutions",
      optimal: `The optimum is ${objective}`,
      found: `The best found in the time allowed is ${objective}`,
    };
    say(findings, verdict === "found" ? "warn" : "good", headings[verdict], ...remarks);
    return;
  }
  const rules = conflict.map(({ name, line, instances }) => {
    const listed = instances.length > 8 ? [...instances.slice(0, 6), `and ${instances.length - 6} more`] : instances;
    return element("li", {}, button(name, () => goTo({ line }), "plain"), chips(listed.map((instance) => instance.replace(name, "").trim()).filter(Boolean)));
  });
  const [heading, text] =
    rules.length > 0
      ? [count(rules.length, "rule cannot hold", "rules clash"), "Remove any one, and the rest of these can be met."]
      : ["No solution", "No rule is to blame: some unknown has no value to take."];
  say(findings, "bad", heading, element("ul", { className: "clashing" }, ...rules), text, ...remarks);
  markLines(conflict);
}

/** @param {Puzzle} problem @param {string[]} remarks @param {AbortSignal} signal */
export async function judge(problem, remarks, signal) {
  const request = requestFor(problem);
  if (problem.tables) return explainProblem(await call("answer", request, signal), remarks);
  showBadge((await call("solve", request, signal)).verdict); // the reasons can take much longer
  return explainPuzzle(problem, await call("check", { ...request, possible: true }, signal), remarks);
}

/** @type {Panel} */
export const verdictPanel = {
  open() {
    isOpen = true;
    draw();
  },
  close() {
    isOpen = false;
  },
};
