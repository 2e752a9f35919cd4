// The game that is being played: it takes moves, saves after each, and judges a full board.

/** @import { Level } from "../types.js" */
/** @import { Game } from "./game.js" */
import { AwayError, call, Question, readPuzzle, wait } from "../api.js";
import { find, say } from "../dom.js";
import { report } from "../notice.js";
import { respell, savedGames } from "../saves/games.js";
import { recall, remember } from "../storage.js";
import { listFlagged } from "./check.js";
import { closeHint, isHinting } from "./hint.js";
import { automaticCandidates } from "./options.js";
import { Session } from "./session.js";
import { board, message, plainScene, setZoom, showClock, showFinish, showHeading, showPosition } from "./table.js";

/** The page is hidden, and so takes no input, until there is one. @type {Session} */
export let session;
export let playing = false;
let levelCount = 0;

export const aboutPosition = new Question();
const aboutPuzzle = new Question({ awaited: false });
const aboutCandidates = new Question({ awaited: false });

/** Returns the text of the puzzle that was open last, in this tab or else in any. */
export function currentGame() {
  return session?.puzzle.text ?? recall("current") ?? savedGames().at(0)?.puzzle;
}

/** Opens a puzzle where it was left. @param {string} text @param {Level[]} levels @param {AbortSignal} signal */
export async function enterGame(text, levels, signal) {
  const known = session?.puzzle.text === text; // then the server is not needed
  const puzzle = known ? session.puzzle : await readPuzzle(text, signal);
  leaveGame();
  respell(text, puzzle);
  if (known) {
    session.load();
  } else {
    session = new Session(puzzle, levels.find((level) => level.puzzle === puzzle.text));
    board.selection.set([]);
  }
  remember("current", puzzle.text);
  levelCount = levels.length;
  playing = true;
  board.load(puzzle);
  setZoom(false);
  showHeading(session);
  changed();
  aboutPuzzle.ask(appraise, () => {}); // only a head start: whatever needs the solution asks again
}

export function leaveGame() {
  if (!playing) return;
  playing = false;
  for (const question of [aboutPosition, aboutPuzzle, aboutCandidates]) question.cancel();
  runClock();
  session.save();
}

/** Warns of an improper puzzle, and rates a proper one. @param {AbortSignal} signal */
async function appraise(signal) {
  const { verdict } = await session.solution(signal);
  if (verdict === "unique") {
    session.difficulty ||= (await call("rate", { puzzle: session.puzzle.text }, signal)).difficulty;
    showHeading(session);
  } else if (!message.hasChildNodes()) {
    say(message, "warn", `This puzzle has ${verdict === "none" ? "no solution" : "several solutions"}`, "The lab shows why.");
  }
}

function runClock() {
  session.timer.run(playing && !session.paused && !session.finished && !document.hidden);
}

/** Shows the game as it stands, without whatever was said about an earlier position. */
export function refresh() {
  aboutPosition.cancel();
  closeHint();
  if (message.contains(document.activeElement)) board.focus();
  message.replaceChildren();
  runClock();
  showPosition(session);
  if (session.finished) showFinish(session, levelCount);
  else if (session.paused) return;
  else if (session.mayBeSolved) aboutPosition.ask(judge);
  else if (session.flagged.size > 0) listFlagged(session);
  if (automaticCandidates.checked) updateCandidates();
}

export function changed() {
  session.save();
  refresh();
}

function updateCandidates() {
  /** @param {number[][] | null} candidates */
  const adopt = (candidates) => {
    session.candidates = candidates;
    if (!isHinting()) showPosition(session);
  };
  aboutCandidates.ask(async (signal) => adopt((await call("candidates", session.position, signal)).candidates), () => adopt(null));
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
  signal.throwIfAborted();
  if (wrong.some((variable) => session.game.open.includes(variable))) {
    return say(message, "warn", "Full, but not right yet", "Check marks the wrong entries.");
  }
  session.finish();
  return changed();
}

/** Takes up what another tab has played. A tab that slept has heard nothing of it. */
export function catchUp() {
  if (!playing || !session.outdated) return;
  if (session.catchUp()) refresh();
  else runClock();
}

/** @param {(game: Game) => void} move */
export function play(move) {
  catchUp();
  const { game } = session;
  const before = game.values;
  move(game);
  if (game.values === before) return;
  session.finished &&= String(game.values) === String(before);
  session.moved(before);
  changed();
}

export function togglePause() {
  catchUp();
  if (session.finished) return;
  session.paused = !session.paused;
  changed();
  if (session.paused) find("#resume").focus();
  else board.focus();
}

/** Paper gets what the player has written, with no hint, check or curtain over it. @param {boolean} printing */
function dressForPrint(printing) {
  if (!playing) return;
  if (printing) board.show(plainScene(session));
  else refresh();
}

document.addEventListener("visibilitychange", () => {
  if (!playing) return;
  catchUp();
  runClock();
  session.save();
});
addEventListener("blur", () => playing && session.save()); // for another window, which may open the same game
addEventListener("pageshow", catchUp);
addEventListener("storage", catchUp);
addEventListener("beforeprint", () => dressForPrint(true));
matchMedia("print").addEventListener("change", ({ matches }) => dressForPrint(matches));
addEventListener("afterprint", () => dressForPrint(false));
setInterval(() => playing && showClock(session), 250);
