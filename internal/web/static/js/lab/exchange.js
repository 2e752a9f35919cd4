// The trip through another solver: the DIMACS file goes out, and its answer comes back.

/** @import { Puzzle, Values } from "../types.js" */
import { call, Question } from "../api.js";
import { Dialog } from "../dialogs.js";
import { find, onClick } from "../dom.js";
import { download } from "../files.js";
import { compilation, show } from "./bench.js";

const outcome = find("#decoded");
const downloading = new Question();

/** @type {Puzzle} */
let problem;
/** @type {Values | null} */
let decoded = null;

/** Returns a decoded answer, or else the givens. */
export const decodedValues = () => decoded ?? problem.givens;

/** @param {Values | null} values @param {string} remark */
function showOutcome(values, remark) {
  decoded = values;
  outcome.textContent = remark;
  find("#lab-page").classList.toggle("decoded", values !== null);
  show({ values: decodedValues() });
}

/** @param {Puzzle} next @param {boolean} isNew Whether its formula is another than before, so that no earlier answer holds. */
export function offerExchange(next, isNew) {
  problem = next;
  if (isNew) showOutcome(null, "");
  else show({ values: decodedValues() });
}

onClick("#download", () =>
  downloading.ask(async (signal) => {
    const request = compilation(problem);
    const name = [problem.kind, request.encoding].filter(Boolean).join("-");
    download(`${name}.cnf`, (await call("dimacs", request, signal)).dimacs);
  }),
);

new Dialog("decode", async (signal) => {
  showOutcome(null, "");
  const { values, solvable } = await call("decode", { ...compilation(problem), answer: find("#answer", HTMLTextAreaElement).value }, signal);
  if (values) showOutcome(values, "✓ Decoded, and checked against the rules.");
  else if (solvable) showOutcome(null, "✕ The solver says that there is no solution, but there is one. Its answer is wrong, or is for another file.");
  else showOutcome(null, `The solver says that there is no solution${solvable === false ? ", and ours agrees." : ". Ours could not tell in the time allowed."}`);
});
