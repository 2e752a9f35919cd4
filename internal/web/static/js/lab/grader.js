// Grades someone's own encoding, and puts the counterexample on the bench.

/** @import { Catalog, Grade, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, Question } from "../api.js";
import { toned } from "../board/scene.js";
import { addOptions, button, element, find, onClick, say } from "../dom.js";
import { base64, onFile } from "../files.js";
import { messageOf } from "../notice.js";
import { handedOn, onLeaving } from "../tab.js";
import { lay, requestFor, show } from "./bench.js";

const page = find("#lab-page");
const report = find("#grade-report");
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
/** The last result, and its reference. @type {{result: Grade, against: string} | null} */
let graded = null;
/** Whether a file is to be graded as soon as the lab has a problem. */
let isWaiting = false;

/** Returns the request's reference: the exercise that is chosen, or else the problem in the lab. */
function reference() {
  if (exercise.value) return { puzzle: "", exercise: exercise.value };
  return problem && { ...requestFor(problem), exercise: "" };
}

/** A student's encoding of Sudoku is mostly meant for no one puzzle. This offers its bare rules. */
function offerBareRules() {
  const name = `sudoku-${problem?.high}`;
  if (exercise.value || problem?.kind !== "sudoku" || ![...exercise.options].some(({ value }) => value === name)) return "";
  return button(`Grade against the bare rules, ${name}`, () => {
    exercise.value = name;
    grade();
  }, "plain");
}

function forget() {
  grading.cancel();
  [graded, isWaiting] = [null, false];
  report.replaceChildren();
  page.classList.remove("graded");
  if (problem) lay(problem);
}

/** @param {File | null} next */
export function gradeFile(next) {
  file = next;
  find("#pasting").hidden = file !== null;
  find("#own-file").hidden = file === null;
  find("#own-file-name").textContent = file?.name ?? "";
  if (file) grade();
  else forget();
}

function grade() {
  forget();
  const against = reference();
  isWaiting = !against;
  if (!against) {
    say(report, "bad", "Not graded", "There is no reference: the text in the Problem tab has a fault, or is still being read.");
    return;
  }
  say(report, "plain", "Grading…");
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const submission = { data: await base64(file ?? new Blob([pasted.value])), dataFrom: file?.name.endsWith(".clausal") ? "model" : "" };
    const result = await call("grade", { ...against, numbering: numbering.value.trim(), ...submission }, signal);
    graded = { result, against: JSON.stringify(against) };
    showResult(result, 0);
  };
  grading.ask(ask, (error) => say(report, "bad", "Not graded", messageOf(error), offerBareRules()));
}

/** @param {Grade} result @param {number} index Which counterexample goes on the bench. */
function showResult(result, index) {
  const { verdict, notes, rules = [], counterexamples } = result;
  const example = counterexamples.at(index);
  page.classList.add("graded"); // the bench no longer shows what the badge is about
  lay(result.puzzle);
  if (example) {
    const values = example.candidates.map((held) => (held.length === 1 ? held[0] : null));
    show({ values, marks: example.candidates, held: example.candidates, tones: toned("wrong", example.variables) });
  }

  const [mood, heading] = verdicts[verdict] ?? ["warn", "Undecided"];
  const subject = `${file ? file.name : "The pasted text"}, against ${exercise.value || "the problem in the lab"}.`;
  const other = counterexamples.length > 1 ? button("Show the other counterexample", () => showResult(result, 1 - index)) : null;
  const focused = report.contains(document.activeElement);
  const missing = rules.filter(({ implied }) => implied === false).map(({ rule }) => rule);
  const small = [subject, ...(missing.length > 0 ? [`Rules that do not follow from it: ${missing.join("; ")}.`] : []), ...notes].map((note) => element("p", { className: "quiet" }, note));
  say(report, mood, heading, other ?? "", example?.text.replace(/^too \w+: it/, "It") ?? "", ...small, example ? offerBareRules() : "");
  if (focused) other?.focus();
}

/** @param {Catalog} catalog */
export function setUpGrader(catalog) {
  addOptions("#exercise", catalog.exercises);
}

pasted.value = handedOn("pasted");
onLeaving("pasted", () => pasted.value);
onClick("#grade", grade);
onClick("#own-file-remove", () => gradeFile(null));
onFile("#cnf-file", gradeFile);
for (const input of [pasted, exercise, numbering]) input.addEventListener("input", forget);

/** @type {Panel} */
export const graderPanel = {
  open(next) {
    problem = next;
    if (isWaiting) grade();
    else if (graded?.against === JSON.stringify(reference())) showResult(graded.result, 0);
  },
  close() {
    problem = null;
    grading.cancel();
    report.replaceChildren();
    page.classList.remove("graded");
  },
};
