// The CNF beside the puzzle: from a clause to its cells, and from a cell to its clauses.

/** @import { Choice, Clause, Listing, Meanings, Puzzle, Values } from "../types.js" */
/** @import { Panel } from "./bench.js" */
import { call, Question, wait } from "../api.js";
import { byVariable, toned } from "../board/board.js";
import { Dialog } from "../dialogs.js";
import { count, element, find, onClick } from "../dom.js";
import { download } from "../files.js";
import { messageOf } from "../notice.js";
import { board, compilation, spell } from "./bench.js";

const pageSize = 100;
/** How long, in milliseconds, the pointer must rest on a cell. */
const pointerRest = 60;

const list = find("#clause-list");
const caption = find("#clauses-caption");
const listing = new Question();
const downloading = new Question();

/** @type {Puzzle} */
let puzzle;
/** What stands on the board: the givens, or a decoded answer. @type {Values} */
let values = [];
/** @type {{variable: number | null, offset: number}} */
let view = { variable: null, offset: 0 };

/** @param {typeof view} next */
function turnTo(next, delay = 0) {
  view = next;
  const load = async (/** @type {AbortSignal} */ signal) => {
    await wait(delay, signal);
    show(await call("clauses", { ...compilation(puzzle), ...view, limit: pageSize }, signal));
  };
  listing.ask(load, (error) => {
    find("#sizes").replaceChildren();
    list.replaceChildren();
    caption.textContent = messageOf(error);
  });
}

/** @param {Listing} page */
function show({ sizes, matches, clauses, meanings }) {
  const figures = Object.entries(sizes).map(([name, size]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, size.toLocaleString("en"))),
  );
  find("#sizes").replaceChildren(...figures);

  const { variable, offset } = view;
  const about = variable === null ? "" : ` about ${puzzle.variables[variable].name}`;
  const range = matches > pageSize ? `${offset + 1} to ${offset + clauses.length} of ` : "";
  caption.textContent = range + count(matches, "clause") + about;
  find("#clauses-all").hidden = variable === null;
  find("#clauses-back", HTMLButtonElement).disabled = offset === 0;
  find("#clauses-next", HTMLButtonElement).disabled = offset + pageSize >= matches;
  list.replaceChildren(...clauses.map((clause, i) => row(clause, meanings, i === 0)));
  list.scrollTop = 0;
}

/** @param {Clause} clause @param {Meanings} meanings @param {boolean} first */
function row(clause, meanings, first) {
  const light = () => lightUp(clause, meanings);
  return element(
    "li",
    { tabIndex: first ? 0 : -1, onpointerenter: light, onfocus: light },
    element("span", {}, String(clause.number)),
    element("code", {}, spell(clause, meanings), element("small", {}, [...clause.literals, 0].join(" "))),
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
  board.show({ values, marks: byVariable(offered), struck: byVariable(denied), tones });
}

list.addEventListener("keydown", (event) => {
  const item = document.activeElement;
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});
list.addEventListener("pointerleave", () => board.show({ values }));
onClick("#clauses-back", () => turnTo({ ...view, offset: Math.max(0, view.offset - pageSize) }));
onClick("#clauses-next", () => turnTo({ ...view, offset: view.offset + pageSize }));
onClick("#clauses-all", () => board.select(null));
onClick("#download", () =>
  downloading.ask(async (signal) => {
    const request = compilation(puzzle);
    download(`${puzzle.kind}-${request.encoding}.cnf`, (await call("dimacs", request, signal)).dimacs);
  }),
);

new Dialog("decode", async (signal) => {
  const answer = find("#answer", HTMLTextAreaElement).value;
  const decoded = await call("decode", { ...compilation(puzzle), answer }, signal);
  values = decoded.values ?? puzzle.givens;
  board.show({ values });
  find("#decoded").textContent = decoded.values ? "✓ Decoded, and checked against the rules." : "The solver says: no solution.";
});

/** @type {Panel} */
export const clausesPanel = {
  encodes: true,
  open(next) {
    puzzle = next;
    values = puzzle.givens;
    find("#decoded").textContent = "";
    turnTo({ variable: board.selected, offset: 0 });
  },
  close() {
    listing.cancel();
    list.replaceChildren();
  },
  point(variable) {
    if (puzzle && variable !== view.variable) turnTo({ variable, offset: 0 }, pointerRest);
  },
};
