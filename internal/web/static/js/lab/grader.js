// Grades someone's own encoding, and puts the counterexample on the bench.

/** @import { Catalog, Grade, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, Question } from "../api.js";
import { toned } from "../board/scene.js";
import { addOptions, button, element, find, onClick, say } from "../dom.js";
import { base64, onFile } from "../files.js";
import { messageOf } from "../notice.js";
import { lay, requestFor, show } from "./bench.js";

const page = find("#lab-page");
const report = find("#grade-report");
const drop = find("#drop");
const pasted = find("#own-cnf", HTMLTextAreaElement);
const exercise = find("#exercise", HTMLSelectElement);
const numbering = find("#numbering", HTMLInputElement);
const grading = new Question();

/** @type {Record<string, ["good" | "warn" | "bad", string] | undefined>} */
const verdicts = {
  equivalent: ["good", "Equivalent: it allows exactly the solutions"],
  vacuous: ["warn", "Equivalent, but only because neither has any solution"],
  "too-weak": ["bad", "Too weak: it allows what the rules forbid"],
  "too-strong": ["bad", "Too strong: it forbids a solution"],
  both: ["bad", "Both too weak and too strong"],
  "wrong-objective": ["bad", "The rules are right, but the objective differs"],
};

/** The lab's problem, while the panel is open on one. @type {Puzzle | null} */
let problem = null;
/** The file that takes the place of the pasted text. @type {File | null} */
let file = null;
/** The last result, and the lab's problem at that time. @type {{result: Grade, beside: string} | null} */
let graded = null;
/** The names of the exercises, such as sudoku-9. @type {string[]} */
let exercises = [];

const labProblem = () => (problem ? requestFor(problem) : { puzzle: "" });

/**
 * Returns the reference to ask for. Unless one is chosen, a file of our own names it.
 * Any other is held to the bare rules if the lab has a plain Sudoku, and else to the lab's problem.
 */
function reference() {
  if (exercise.value !== "suitable") return { exercise: exercise.value, byHeader: false };
  if (!problem) return { exercise: exercises[0], byHeader: true };
  const { high, summary } = problem;
  const isPlain = summary.startsWith(`${high}×${high} sudoku`) && exercises.includes(`sudoku-${high}`);
  return { exercise: isPlain ? `sudoku-${high}` : "", byHeader: true };
}

function forget() {
  grading.cancel();
  graded = null;
  report.replaceChildren();
  page.classList.remove("graded");
  if (problem) lay(problem);
}

/** @param {File | null} next */
function useFile(next) {
  file = next;
  find("#pasting").hidden = file !== null;
  find("#own-file").hidden = file === null;
  find("#own-file-name").textContent = file?.name ?? "";
  if (file) grade();
  else forget();
}

function grade() {
  forget();
  say(report, "plain", "Grading…");
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const submission = { data: await base64(file ?? new Blob([pasted.value])), dataFrom: file?.name.endsWith(".clausal") ? "model" : "" };
    const result = await call("grade", { ...labProblem(), ...reference(), numbering: numbering.value.trim(), ...submission }, signal);
    graded = { result, beside: JSON.stringify(labProblem()) };
    showResult(result, 0);
  };
  grading.ask(ask, (error) => say(report, "bad", "Not graded", messageOf(error)));
}

/** @param {Grade} result @param {number} index Which counterexample goes on the bench. */
function showResult(result, index) {
  const { verdict, notes, rules = [], counterexamples } = result;
  const example = counterexamples.at(index);
  page.classList.add("graded"); // the bench no longer shows what the badge is about
  lay(result.puzzle);
  if (example) {
    const values = example.candidates.map((held) => (held.length === 1 ? held[0] : null));
    show({ values, marks: example.candidates, tones: toned("wrong", example.variables) });
  }

  const [mood, heading] = verdicts[verdict] ?? ["warn", "Undecided"];
  const against = result.byHeader ? "the problem in its header" : reference().exercise || "the problem in the lab";
  const subject = `${file ? file.name : "The pasted text"}, against ${against}.`;
  const other = counterexamples.length > 1 ? button("Show the other counterexample", () => showResult(result, 1 - index)) : null;
  const focused = report.contains(document.activeElement);
  const missing = rules.filter(({ implied }) => implied === false).map(({ rule }) => rule);
  const small = [subject, ...(missing.length > 0 ? [`Rules that do not follow from it: ${missing.join("; ")}.`] : []), ...notes].map((note) => element("p", { className: "quiet" }, note));
  say(report, mood, heading, other ?? "", example?.text.replace(/^too \w+: it/, "It") ?? "", ...small);
  if (focused) other?.focus();
}

/** @param {Catalog} catalog */
export function setUpGrader(catalog) {
  exercises = catalog.exercises;
  addOptions("#exercise", exercises);
  keepPasted();
}

/** Lets the pasted text outlast a reload. It goes in the tab's own storage, where a large file takes no room from the games. */
function keepPasted() {
  const name = "clausal-pasted";
  try {
    pasted.value = sessionStorage.getItem(name) ?? "";
  } catch {
    return; // this browser keeps nothing
  }
  pasted.addEventListener("input", () => {
    try {
      sessionStorage.setItem(name, pasted.value);
    } catch {
      sessionStorage.removeItem(name); // an older text would mislead
    }
  });
}

onClick("#grade", grade);
onClick("#own-file-remove", () => useFile(null));
onFile("#cnf-file", useFile);
for (const input of [pasted, exercise, numbering]) input.addEventListener("input", forget);
// While the panel is open, a file may land anywhere in the lab.
page.addEventListener("dragover", (event) => {
  if (!drop.checkVisibility()) return;
  event.preventDefault();
  drop.classList.add("over");
});
page.addEventListener("dragleave", () => drop.classList.remove("over"));
page.addEventListener("drop", (event) => {
  drop.classList.remove("over");
  const dropped = event.dataTransfer?.files[0];
  if (!dropped || !drop.checkVisibility()) return;
  event.preventDefault();
  useFile(dropped);
});

/** @type {Panel} */
export const graderPanel = {
  open(next) {
    problem = next;
    if (graded?.beside === JSON.stringify(labProblem())) showResult(graded.result, 0);
  },
  close() {
    problem = null;
    grading.cancel();
    report.replaceChildren();
    page.classList.remove("graded");
  },
};
