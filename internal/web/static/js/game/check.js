// Check: it marks the wrong entries, and changes nothing.

/** @import { Session } from "./session.js" */
import { count, say } from "../dom.js";
import { message, showPosition } from "./table.js";

/** Names the entries that are still marked. @param {Session} session */
export function listFlagged({ flagged, puzzle }) {
  const names = [...flagged.keys()].map((variable) => puzzle.variables[variable].name);
  say(message, "bad", count(names.length, "wrong entry", "wrong entries"), `Marked with a cross: ${names.join(", ")}.`);
}

/** Marks the wrong entries, and reports whether there are any. @param {Session} session @param {AbortSignal} signal */
export async function markMistakes(session, signal) {
  const wrong = await session.mistakes(signal);
  signal.throwIfAborted();
  session.flagged = new Map(wrong.map((variable) => [variable, session.game.values[variable]]));
  session.save();
  showPosition(session);
  if (wrong.length > 0) listFlagged(session);
  return wrong.length > 0;
}

/** @param {Session} session @param {AbortSignal} signal */
export async function check(session, signal) {
  if (!(await markMistakes(session, signal))) say(message, "good", "No mistakes", `${count(session.game.empty.length, "cell")} to go.`);
}
