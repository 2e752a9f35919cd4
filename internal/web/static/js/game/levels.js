// The levels page: progress, saved games, export and import.

/** @import { Catalog, Level } from "../types.js" */
/** @import { Save } from "./saves.js" */
import { linkTo } from "../dialogs.js";
import { button, count, element, find, onClick } from "../dom.js";
import { download, onFile } from "../files.js";
import { messageOf } from "../notice.js";
import { playRandom } from "./choose.js";
import { bestTimes, exportSaves, forgetGame, importSaves, savedGames } from "./saves.js";
import { formatTime } from "./timer.js";

let redraw = () => {};

/** @param {Level} level @param {number | undefined} best @param {Save | undefined} save */
function levelTile({ number, rating }, best, save) {
  let [className, status] = ["", `rated ${rating.toFixed(1)}`];
  if (best !== undefined) [className, status] = ["solved", `✓ ${formatTime(best)}`];
  else if (save?.moves.length) [className, status] = ["begun", "begun"];
  const ariaLabel = `Level ${number}, ${status.replace("✓", "solved in")}`;
  const parts = [element("b", {}, String(number)), element("small", {}, status)];
  return element("li", {}, element("a", { href: `#level=${number}`, className, ariaLabel }, ...parts));
}

/** @param {Save} save */
function savedRow({ puzzle, title, finished, milliseconds, saved }) {
  const state = `${finished ? "finished" : "in progress"}, ${formatTime(milliseconds)}`;
  const remove = button("Delete", () => {
    forgetGame(puzzle);
    redraw();
    find("#export").focus();
  });
  remove.ariaLabel = `Delete ${title}`;
  const note = element("span", { className: "quiet" }, `${state} · ${new Date(saved).toLocaleDateString()}`);
  return element("li", {}, element("span", {}, element("a", { href: linkTo("play", puzzle) }, title)), note, remove);
}

/** @param {Catalog} catalog */
export function showLevels(catalog) {
  redraw = () => showLevels(catalog);
  const { levels, difficulties } = catalog;
  const best = bestTimes();
  const saves = new Map(savedGames().map((save) => [save.puzzle, save]));

  const bands = difficulties.map((difficulty) => {
    const tiles = levels
      .filter((level) => level.difficulty === difficulty)
      .map((level) => levelTile(level, best[level.number], saves.get(level.puzzle)));
    const random = button("Random game", () => playRandom(difficulty));
    random.ariaLabel = `Random game, ${difficulty}`;
    const header = element("header", {}, element("h2", {}, difficulty), random);
    return element("section", { className: "band" }, header, element("ol", {}, ...tiles));
  });
  find("#level-list").replaceChildren(...bands);
  find("#progress").textContent = `${levels.filter(({ number }) => number in best).length} of ${levels.length} solved`;

  for (const level of levels) saves.delete(level.puzzle);
  const none = element("li", { className: "quiet" }, "Random games, and puzzles that you open, are kept here.");
  find("#saved-list").replaceChildren(...(saves.size > 0 ? [...saves.values()].map(savedRow) : [none]));
}

onClick("#export", () => download("clausal-saves.json", exportSaves()));
onFile("#import", async (file) => {
  const outcome = find("#saves-message");
  try {
    outcome.textContent = `Imported ${count(importSaves(await file.text()), "game")} and the best times.`;
    redraw();
  } catch (error) {
    outcome.textContent = messageOf(error);
  }
});
