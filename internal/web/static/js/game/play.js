// The play page: it turns clicks and keys into moves, and saves after each.

/** @import { Level } from "../types.js" */
/** @import { Game } from "./game.js" */
import { AwayError, call, Question, readPuzzle, wait } from "../api.js";
import { erases, fillPad, Typist } from "../board/entry.js";
import { Dialog, linkTo, share } from "../dialogs.js";
import { find, onClick, say } from "../dom.js";
import { report } from "../notice.js";
import { check, hint } from "./help.js";
import { concerns, loadGame, respell } from "./saves.js";
import { Session } from "./session.js";
import { board, message, pad, showClock, showFinish, showHeading, showPosition } from "./table.js";

/** The page is hidden, and so takes no input, until there is one. @type {Session} */
let session;
let playing = false;
let pencil = false;
let levelCount = 0;
/** The position before the last digit typed, which a second digit goes back to. */
let beforeDigit = 0;

const typist = new Typist();
const aboutPosition = new Question();
const aboutPuzzle = new Question();

/** Opens a puzzle where it was left. @param {string} text @param {Level[]} levels @param {AbortSignal} signal */
export async function enterGame(text, levels, signal) {
  const known = session?.puzzle.text === text; // then the server is not needed
  const puzzle = known ? session.puzzle : await readPuzzle(text, signal);
  leaveGame();
  respell(text, puzzle);
  const level = levels.find((other) => other.puzzle === puzzle.text);
  session = known ? session.again(loadGame(puzzle)) : new Session(puzzle, level, loadGame(puzzle));
  levelCount = levels.length;
  playing = true;
  board.select(null);
  board.load(puzzle);
  fillPad(pad, puzzle, (value) => enter(value, pencil));
  showHeading(session);
  changed();
  aboutPuzzle.ask(warnIfImproper, () => {}); // only a head start: whatever needs the solution asks again
}

export function leaveGame() {
  if (!playing) return;
  playing = false;
  aboutPosition.cancel();
  aboutPuzzle.cancel();
  runClock();
  session.save();
}

/** @param {AbortSignal} signal */
async function warnIfImproper(signal) {
  const { verdict } = await session.solution(signal);
  if (verdict === "unique" || message.hasChildNodes()) return;
  const solutions = verdict === "none" ? "no solution" : "several solutions";
  say(message, "warn", `This puzzle has ${solutions}`, "The lab shows why.");
}

function runClock() {
  session.timer.run(playing && !session.paused && !session.finished && !document.hidden);
}

function refresh() {
  aboutPosition.cancel();
  if (message.contains(document.activeElement)) board.focus();
  message.replaceChildren();
  runClock();
  showPosition(session);
  if (session.finished) showFinish(session, levelCount);
}

function changed() {
  refresh();
  session.save();
  if (session.game.full && !session.finished && !session.paused) aboutPosition.ask(judge);
}

/** Judges a full board, as soon as that is possible. @param {AbortSignal} signal @returns {Promise<void>} */
async function judge(signal) {
  let wrong;
  try {
    wrong = await session.mistakes(signal);
  } catch (error) {
    if (signal.aborted || !(error instanceof AwayError)) throw error;
    report(error);
    await wait(2000, signal);
    return judge(signal);
  }
  if (wrong.length > 0) return say(message, "warn", "Full, but not right yet", "Check marks the wrong entries.");
  session.finish();
  return changed();
}

/** @param {(game: Game) => void} move */
function play(move) {
  const { game } = session;
  const before = game.values;
  move(game);
  if (game.values === before) return;
  session.finished &&= String(game.values) === String(before);
  changed();
}

/** @param {(game: Game, variable: number) => void} move */
function playSelected(move) {
  const variable = board.selected;
  if (variable === null) say(message, "plain", "Select a cell first");
  else if (!session.finished) play((game) => move(game, variable));
}

/** @param {number} value @param {boolean} asMark */
function enter(value, asMark) {
  playSelected((game, variable) => (asMark ? game.toggleMark(variable, value) : game.enter(variable, value)));
}

/** @param {(signal: AbortSignal) => Promise<void>} work */
function askUnlessFinished(work) {
  if (!session.finished) aboutPosition.ask(work);
}

function togglePause() {
  if (session.finished) return;
  session.paused = !session.paused;
  changed();
  if (session.paused) find("#resume").focus();
  else board.focus();
}

const restartDialog = new Dialog("restart", async () => {
  session = session.again(null);
  changed();
});

/** What each button does, by its id. @type {Record<string, () => void>} */
const actions = {
  undo: () => play((game) => game.goTo(game.position - 1)),
  redo: () => play((game) => game.goTo(game.position + 1)),
  erase: () => playSelected((game, variable) => game.erase(variable)),
  pencil() {
    pencil = !pencil;
    find("#pencil").ariaPressed = String(pencil);
    pad.classList.toggle("pencil", pencil);
  },
  candidates: () =>
    askUnlessFinished(async (signal) => {
      const { candidates } = await call("candidates", { puzzle: session.puzzle.text, values: session.game.values }, signal);
      play((game) => game.markAll(candidates));
    }),
  check: () => askUnlessFinished((signal) => check(session, signal)),
  hint: () => askUnlessFinished((signal) => hint(session, play, signal)),
  solve: () =>
    askUnlessFinished(async (signal) => {
      const { verdict, values } = await session.solution(signal);
      if (verdict === "none") return say(message, "bad", "This puzzle has no solution", "The lab shows why.");
      session.revealed = true;
      return play((game) => game.fill(values));
    }),
  pause: togglePause,
  resume: togglePause,
  restart: () => restartDialog.open(),
  share: () => share("play", session.puzzle.text),
  print: () => print(),
  study: () => (location.hash = linkTo("lab", session.puzzle.text)),
};

/** @type {Record<string, string | undefined>} */
const shortcuts = {
  n: "pencil", a: "candidates", c: "check", h: "hint", p: "pause",
  "ctrl+z": "undo", "ctrl+y": "redo", "ctrl+shift+z": "redo",
};

/** Reports whether the key meant something. @param {KeyboardEvent} event */
function press(event) {
  const control = event.ctrlKey || event.metaKey;
  const action = shortcuts[(control ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "") + event.key.toLowerCase()];
  if (session.paused && action !== "pause") return false;
  const typed = control ? null : typist.read(event, session.puzzle);
  if (action) {
    actions[action]();
  } else if (typed) {
    if (typed.replaces) play((game) => game.goTo(beforeDigit));
    beforeDigit = session.game.position;
    enter(typed.value, pencil !== typed.shifted);
  } else if (!control && erases(event, session.puzzle)) {
    actions.erase();
  } else {
    return !control && board.move(event.key);
  }
  return true;
}

for (const [id, action] of Object.entries(actions)) onClick(`#${id}`, action);
addEventListener("pointerdown", () => typist.reset());
addEventListener("keydown", (event) => {
  if (playing && !event.altKey && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
});
document.addEventListener("visibilitychange", () => {
  if (!playing) return;
  runClock();
  session.save();
});
addEventListener("storage", (event) => {
  if (!playing || !concerns(event, session.puzzle)) return;
  session = session.again(loadGame(session.puzzle)); // the same game is open in another tab
  refresh();
});
setInterval(() => playing && showClock(session), 250);
