// Grades someone's own CNF, and puts the counterexample on the board.

/** @import { Grade, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, Question } from "../api.js";
import { toned } from "../board/board.js";
import { button, element, find, onClick, say } from "../dom.js";
import { base64, onFile } from "../files.js";
import { messageOf } from "../notice.js";
import { board } from "./bench.js";

const report = find("#grade-report");
const drop = find("#drop");
const exercise = find("#exercise", HTMLSelectElement);
const numbering = find("#numbering", HTMLInputElement);
const grading = new Question();

/** @type {Record<string, ["good" | "warn" | "bad", string] | undefined>} */
const verdicts = {
  equivalent: ["good", "Equivalent: it allows exactly the solutions"],
  "too-weak": ["bad", "Too weak: it allows what the rules forbid"],
  "too-strong": ["bad", "Too strong: it forbids a solution"],
  both: ["bad", "Both too weak and too strong"],
};

/** @type {Puzzle | undefined} */
let puzzle;

/** @param {Blob} file */
function grade(file) {
  say(report, "plain", "Grading…");
  if (puzzle) board.load(puzzle);
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const request = { exercise: exercise.value, numbering: numbering.value.trim(), puzzle: puzzle?.text ?? "", data: await base64(file) };
    show(await call("grade", request, signal), 0);
  };
  grading.ask(ask, (error) => say(report, "bad", "Not graded", messageOf(error)));
}

/** @param {Grade} result @param {number} index Which counterexample goes on the board. */
function show(result, index) {
  const { verdict, notes, counterexamples } = result;
  const example = counterexamples.at(index);
  board.load(result.puzzle);
  if (example) {
    const values = example.candidates.map((held) => (held.length === 1 ? held[0] : null));
    board.show({ values, marks: example.candidates, tones: toned("wrong", example.variables) });
  }

  const [mood, heading] = verdicts[verdict] ?? ["warn", "Undecided"];
  const other = counterexamples.length > 1 ? button("Show the other counterexample", () => show(result, 1 - index)) : null;
  const focused = report.contains(document.activeElement);
  say(report, mood, heading, example?.text.replace(/^too \w+: it/, "It") ?? "", other ?? "", ...notes.map((note) => element("p", { className: "quiet" }, note)));
  if (focused) other?.focus();
}

onClick("#grade", () => grade(new Blob([find("#own-cnf", HTMLTextAreaElement).value])));
onFile("#cnf-file", grade);
// While the panel is open, a file may land anywhere in the lab.
const lab = find("#lab-page");
lab.addEventListener("dragover", (event) => {
  if (!drop.checkVisibility()) return;
  event.preventDefault();
  drop.classList.add("over");
});
lab.addEventListener("dragleave", () => drop.classList.remove("over"));
lab.addEventListener("drop", (event) => {
  drop.classList.remove("over");
  const file = event.dataTransfer?.files[0];
  if (!file || !drop.checkVisibility()) return;
  event.preventDefault();
  grade(file);
});

/** @type {Panel} */
export const graderPanel = {
  open: (next) => (puzzle = next),
  close() {
    grading.cancel();
    report.replaceChildren();
  },
};
