// The buttons and keys of the play page.

/** @import { Choice, Values } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Mode } from "./modes.js" */
import { call } from "../api.js";
import { erases, fillPad, Typist } from "../board/entry.js";
import { askFirst, share } from "../dialogs.js";
import { button, find, onClick, say } from "../dom.js";
import { linkTo } from "../links.js";
import { check } from "./check.js";
import { hintActions, isHinting, openHint } from "./hint.js";
import { erase, toggleMode, write } from "./modes.js";
import { aboutPosition, catchUp, changed, play, playing, refresh, session, togglePause } from "./play.js";
import { board, message, pad, showRemaining } from "./table.js";

const typist = new Typist();
/** The position before the last digit typed, which a second digit goes back to. */
let beforeDigit = 0;
/** The board as the minus key left it. A digit that follows at once is negative. @type {Values} */
let afterMinus = [];

export function setUpPad() {
  fillPad(pad, session.puzzle, (digit) => enter(digit));
  const needsMinus = session.puzzle.variables.some(({ range, borrows }) => range && range[0] < 0 && !borrows);
  if (needsMinus) pad.append(Object.assign(button("−", minus), { ariaLabel: "minus" }));
  showRemaining(session);
}

/** The values that the selection takes. A carry may go beyond the digits. */
function selectedRange() {
  const { low, high, variables } = session.puzzle;
  const [least, most] = variables[board.selected ?? -1]?.range ?? [low, high];
  return { low: Math.min(low, least), high: Math.max(high, most, -least) };
}

/** Makes the selected carry negative. */
function minus() {
  if (selectedRange().low >= 0) return;
  playSelected((game, [carry]) => game.enter([carry], -Math.abs(game.values[carry] || 1)));
  afterMinus = session.game.values;
}

/** @param {(game: Game, variables: number[]) => void} move */
function playSelected(move) {
  const { variables } = board.selection;
  if (session.finished) return;
  if (variables.length > 0) {
    play((game) => move(game, variables));
  } else {
    refresh();
    say(message, "plain", "Select a cell first");
  }
}

/** @param {number} digit @param {Mode} [mode] */
function enter(digit, mode) {
  playSelected((game, variables) => {
    const negative = game.values === afterMinus && Number(game.values[variables[0]]) < 0;
    afterMinus = [];
    if (negative) game.enter(variables, -digit);
    else write(game, variables, digit, mode);
  });
}

/** @param {(signal: AbortSignal) => Promise<void>} work */
function askUnlessFinished(work) {
  catchUp();
  if (session.finished) return;
  refresh();
  aboutPosition.ask(work);
}

/** @param {Choice[]} place */
function takeHint(place) {
  refresh(); // a hint may end with no value to enter
  if (place.length > 0) board.selection.choose(place[0].variable);
  play((game) => place.forEach(({ variable, value }) => game.enter([variable], value)));
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const { verdict, values } = await session.solution(signal);
  if (verdict === "none") return say(message, "bad", "This puzzle has no solution", "The lab shows why.");
  return play((game) => {
    session.revealed = true;
    game.reveal(values);
  });
}

function restart() {
  catchUp();
  session.restart();
  changed();
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const actions = {
  undo: () => play((game) => game.goTo(game.position - 1)),
  redo: () => play((game) => game.goTo(game.position + 1)),
  erase: () => playSelected(erase),
  several: () => (find("#several").ariaPressed = String((board.selection.adding = !board.selection.adding))),
  candidates: () =>
    askUnlessFinished(async (signal) => {
      const { candidates } = await call("candidates", session.position, signal);
      play((game) => game.markAll(candidates));
    }),
  check: () => askUnlessFinished((signal) => check(session, signal)),
  hint: () => (isHinting() ? hintActions.next() : askUnlessFinished((signal) => openHint(session, takeHint, signal))),
  solve: () =>
    askFirst("Show the solution?", "Undo takes it off the board, but your time will say that you looked.", "Solve", () => askUnlessFinished(solve)),
  pause: togglePause,
  resume: togglePause,
  restart: () => askFirst("Start again?", "This clears your entries, your marks and the clock. Best times stay.", "Restart", restart),
  share: () => share(linkTo("play", session.puzzle.text)),
  print: () => print(),
  study: () => (location.hash = linkTo("lab", session.puzzle.text)),
};

/** @type {Record<string, (() => void) | undefined>} */
const shortcuts = {
  a: actions.candidates,
  c: actions.check,
  h: actions.hint,
  p: actions.pause,
  m: actions.several,
  "-": minus,
  x: () => toggleMode("corner"),
  n: () => toggleMode("centre"),
  k: () => toggleMode("colour"),
  escape: () => (isHinting() ? refresh() : board.selection.chooseNone()),
  "ctrl+a": () => board.selection.chooseAll(),
  "ctrl+z": actions.undo,
  "ctrl+y": actions.redo,
  "ctrl+shift+z": actions.redo,
};

/** The keys that mean something only during a hint. @type {typeof shortcuts} */
const hintShortcuts = { "shift+h": hintActions.back, pageup: hintActions.back, pagedown: hintActions.next, s: hintActions.skip, end: hintActions.skip };

/** @param {KeyboardEvent} event */
function shortcutFor({ key, ctrlKey, metaKey, shiftKey }) {
  const name = `${ctrlKey || metaKey ? "ctrl+" : ""}${shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
  return (isHinting() && hintShortcuts[name]) || shortcuts[name];
}

/** Reports whether the key meant something. @param {KeyboardEvent} event */
function press(event) {
  const action = shortcutFor(event);
  if (session.paused && action !== actions.pause) return false;
  const typed = event.metaKey ? null : typist.read(event, selectedRange());
  if (action) {
    action();
  } else if (typed) {
    if (typed.replaces) play((game) => game.goTo(beforeDigit));
    beforeDigit = session.game.position;
    enter(typed.value, event.ctrlKey ? "centre" : typed.shifted ? "corner" : undefined);
  } else if (!event.ctrlKey && !event.metaKey && erases(event, session.puzzle)) {
    actions.erase();
  } else {
    return !event.metaKey && board.selection.move(event);
  }
  return true;
}

for (const [id, action] of Object.entries(actions)) onClick(`#${id}`, action);
find("#options-dialog").addEventListener("change", refresh);
addEventListener("pointerdown", () => typist.reset());
addEventListener("keydown", (event) => {
  if (playing && !event.altKey && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
});
