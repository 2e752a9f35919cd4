// Has the problem a solution? The verdict shows on every tab, and its reasons on the first.

/** @import { Answer, Check, Fault, Problem, Puzzle } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Panel } from "./bench.js" */
import { call, describe, StoppedError } from "../api.js";
import { toned } from "../board/scene.js";
import { button, count, element, find, say } from "../dom.js";
import { messageOf } from "../notice.js";
import { requestFor, show } from "./bench.js";
import { field, goTo, markLines } from "./editor.js";
import { outdateReport, showReport } from "./report.js";
import { isMarkedAsModel, source } from "./source.js";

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
  outdateReport();
  findings.replaceChildren();
  field.ariaInvalid = "false";
  markLines([]);
}

/** Says what is wrong, and marks the place if that is in the text. @param {Fault} fault */
function pointAt(fault) {
  const [line, column] = fault.file ? [] : [fault.line, fault.column];
  field.ariaInvalid = String(Boolean(line));
  markLines(line ? [{ line, column }] : []);
  return [describe(fault), line ? button("Go there", () => goTo({ line, column })) : ""];
}

/** @param {Fault} fault @param {Node | string} [remedy] */
export function showFault(fault, remedy = "") {
  const judged = !["pending", "error"].includes(badge.dataset.verdict ?? "");
  if (!judged) showBadge("error");
  showReport({});
  const [text, way] = pointAt(fault);
  const forced = source.from && fault.line && !fault.file && !isMarkedAsModel(source.text);
  const advice = forced ? `“Read as” has this text read as ${source.from === "model" ? "a model" : "formulas"}.` : "";
  say(findings, "bad", judged ? "No details" : "No verdict", text, advice, way, remedy);
}

/** @param {string[]} items */
const chips = (items) => element("ul", { className: "chips" }, ...items.map((item) => element("li", {}, item)));

/** @param {unknown[]} clashing */
const remedyFor = (clashing) => (clashing.length > 1 ? "Remove any one, and the rest of these can be met." : "");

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
        ? [count(conflict.length, "clue cannot hold", "clues clash"), remedyFor(conflict)]
        : ["The rules cannot be met", "No clue is to blame."];
    say(findings, "bad", heading, ...advice, chips(conflict.map(({ clue }) => clue)), text, ...remarks);
  }
  const clashing = conflict.flatMap(({ variables }) => variables);
  draw({ values, marks: possible, tones: new Map([...toned("open", open), ...toned("wrong", clashing)]) });
}

/** @param {Answer} answer @param {string[]} remarks @param {string} [ending] Why the search for a better solution has ended, or that it has not. */
function explainProblem(answer, remarks, ending = "The time ran out.") {
  const { verdict, values, objective, gap, conflict, fault } = answer;
  showBadge(verdict);
  showReport(answer);
  draw({ values });
  if (verdict !== "none") {
    const headings = {
      unique: "Exactly one solution",
      several: "One of several solutions",
      optimal: `The optimum is ${objective}`,
      found: `The best so far is ${objective}`,
    };
    const progress = verdict === "found" ? `Proved: ${gap}. ${ending}` : "";
    say(findings, progress || fault ? "warn" : "good", headings[verdict], progress, ...(fault ? pointAt(fault) : []), ...remarks);
    return;
  }
  const rules = conflict.map(({ name, line, instances }) => {
    const listed = instances.length > 8 ? [...instances.slice(0, 6), `and ${instances.length - 6} more`] : instances;
    return element("li", {}, button(name, () => goTo({ line }), "plain"), chips(listed.map((instance) => instance.replace(name, "").trim()).filter(Boolean)));
  });
  const [heading, text] =
    rules.length > 0
      ? [count(rules.length, "rule cannot hold", "rules clash"), remedyFor(conflict.flatMap(({ instances }) => (instances.length > 0 ? instances : [""])))]
      : ["No solution", "No rule is to blame: some unknown has no value to take."];
  say(findings, "bad", heading, element("ul", { className: "clashing" }, ...rules), text, ...remarks);
  markLines(conflict);
}

/** Shows each better solution as it comes. The last one stays, whatever ends the search. @param {Problem} request @param {string[]} remarks @param {AbortSignal} signal */
async function judgeProblem(request, remarks, signal) {
  /** @type {Answer | undefined} */
  let best;
  try {
    explainProblem(await call("answer", request, signal, (better) => explainProblem((best = better), remarks, "The search goes on.")), remarks);
  } catch (error) {
    if (!best || (signal.aborted && !(error instanceof StoppedError))) throw error;
    explainProblem(best, remarks, messageOf(error));
  }
}

/** @param {Puzzle} problem @param {string[]} remarks @param {AbortSignal} signal */
export async function judge(problem, remarks, signal) {
  const request = requestFor(problem);
  if (problem.tables) return judgeProblem(request, remarks, signal);
  showReport({});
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
