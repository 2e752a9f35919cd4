// Is the puzzle proper? The verdict shows on every tab, and its reasons on the first.

/** @import { Check, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call } from "../api.js";
import { toned } from "../board/board.js";
import { count, element, find, say } from "../dom.js";
import { board } from "./bench.js";

const findings = find("#findings");
const badges = { unique: "✓ Unique", several: "≈ Several solutions", none: "✕ No solution", error: "! No verdict", pending: "Checking…" };

/** @type {Check | null} */
let check = null;
let isOpen = false;

/** @param {keyof typeof badges} verdict */
function showBadge(verdict) {
  const badge = find("#verdict");
  badge.dataset.verdict = verdict;
  badge.textContent = badges[verdict];
}

export function withdrawVerdict() {
  check = null;
  showBadge("pending");
  findings.replaceChildren();
}

/** @param {string} text */
export function showFault(text) {
  const judged = ["unique", "several", "none"].includes(find("#verdict").dataset.verdict ?? "");
  if (!judged) showBadge("error");
  say(findings, "bad", judged ? "No details" : "No verdict", text);
}

/** @param {Puzzle} puzzle @param {string[]} remarks @param {AbortSignal} signal */
export async function judge(puzzle, remarks, signal) {
  const request = { puzzle: puzzle.text };
  showBadge((await call("solve", request, signal)).verdict); // the reasons can take much longer
  check = await call("check", request, signal);
  const { verdict, open, conflict, advice } = check;
  if (verdict === "unique") {
    say(findings, "good", "Exactly one solution", "It is shown on the board.", ...advice, ...remarks);
  } else if (verdict === "several") {
    const text = "They are dashed, and show values that they can take. The others are the same in every solution.";
    say(findings, "warn", `${count(open.length, puzzle.kind === "sudoku" ? "cell" : "unknown")} left open`, text, ...advice, ...remarks);
  } else {
    const clues = element("ul", { className: "chips" }, ...conflict.map(({ clue }) => element("li", {}, clue)));
    const [heading, text] =
      conflict.length > 0
        ? [count(conflict.length, "clue cannot hold", "clues clash"), "Remove any one, and the rest of these can be met."]
        : ["The rules cannot be met", "No clue is to blame."];
    say(findings, "bad", heading, ...advice, clues, text, ...remarks);
  }
  draw();
}

function draw() {
  if (!isOpen || !check) return;
  const { values, solutions, open, conflict } = check;
  const marks = values.map((_, variable) => [...new Set(solutions.map((solution) => solution[variable]))]);
  const clashing = conflict.flatMap(({ variables }) => variables);
  board.show({ values, marks, tones: new Map([...toned("open", open), ...toned("wrong", clashing)]) });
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
