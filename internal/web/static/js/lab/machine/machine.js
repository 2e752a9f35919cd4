// The machine's view: our SAT solver's search on the formula, an event at a time.

/** @import { Trace } from "../../types.js" */
/** @import { Panel } from "../bench.js" */
/** @import { Film } from "../player.js" */
import { call } from "../../api.js";
import { chosen, element, find, say } from "../../dom.js";
import { compilation, show } from "../bench.js";
import { Player } from "../player.js";
import { graphOf } from "./graph.js";
import { narrate, overview } from "./narration.js";
import { plot } from "./plot.js";
import { learntList, refutationOf } from "./refutation.js";
import { levelsOf, sceneOf, trailAt } from "./trail.js";

const player = new Player(find("#machine-panel"), "Next guess or conflict");
const frame = find("#graph");

/** How many events after its conflict each kind comes. Only these have a graph. @type {Record<string, number | undefined>} */
const sinceConflict = { conflict: 0, learn: 1, backtrack: 1, backjump: 2 };

/** Shows the graph of the conflict that is being dealt with, or else the clauses learnt so far. @param {Trace} trace @param {number} position */
function showAnalysis(trace, position) {
  const { events, clauses, meanings } = trace;
  const since = sinceConflict[events[position - 1]?.kind];
  if (since === undefined) {
    frame.replaceChildren(learntList(trace, position));
    frame.scrollTo(0, 0); // to the latest, wherever a graph has left it
    return;
  }
  const at = position - since;
  const learnt = since > 0 && events[at].kind === "learn" ? clauses[events[at].clause] : undefined;
  plot(frame, graphOf(trace, trailAt(trace, at), events[at - 1], learnt), meanings);
}

/** @param {Trace} trace @param {HTMLElement} message */
function showEnding(trace, message) {
  if (trace.verdict === "unsatisfiable") {
    const [summary, lines] = refutationOf(trace);
    say(message, "bad", "Refutation: there is no solution", summary);
    frame.replaceChildren(element("ol", { className: "listing", ariaLabel: "The refutation" }, ...lines));
    frame.scrollTo(0, frame.scrollHeight);
  } else if (trace.solution) {
    show({ values: trace.solution });
    say(message, "good", "Satisfied", "Every clause is satisfied: this is a solution.", trace.note ?? "");
  } else {
    say(message, "warn", "To be continued", "The trace stops here, at its limit. The solver would go on.");
  }
}

/** The film has a step for each event, and one more for the ending. @param {Trace} trace @param {boolean} learns @returns {Film} */
function filmOf(trace, learns) {
  const { events } = trace;
  return {
    length: events.length + 1,
    show(position, message) {
      const [trail, event] = [trailAt(trace, position), events[position - 1]];
      show(sceneOf(trace, trail, event));
      find("#trail").replaceChildren(...levelsOf(trace, trail, event));
      if (position <= events.length) say(message, ...(position === 0 ? overview(trace, learns) : narrate(trace, position)));
      showAnalysis(trace, position); // after the words, because the graph takes the room that they leave
      if (position > events.length) showEnding(trace, message);
    },
    isLandmark: (position) => events[position - 1].kind !== "propagate",
  };
}

/** @type {Panel} */
export const machinePanel = {
  open(problem) {
    const request = { ...compilation(problem), learn: chosen("#solver") === "learning" };
    player.load(request, async (signal) => filmOf(await call("trace", request, signal), request.learn));
  },
  close() {
    player.unload();
    find("#trail").replaceChildren();
  },
  press: (event) => player.press(event),
};
