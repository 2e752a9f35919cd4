// The levels page: progress, saved games, export and import.

/** @import { Catalog, Level } from "../types.js" */
/** @import { Save } from "../saves/format.js" */
/** @import { Progress } from "../saves/times.js" */
import { Question } from "../api.js";
import { askFirst } from "../dialogs.js";
import { button, count, element, find, onClick } from "../dom.js";
import { download, onFile } from "../files.js";
import { linkTo } from "../links.js";
import { messageOf, remark, report } from "../notice.js";
import { deleteGame, keptCopies, restoreGame, savedGames } from "../saves/games.js";
import { loadProgress, spellHelp } from "../saves/times.js";
import { exportSaves, importSaves } from "../saves/transfer.js";
import { remove } from "../storage.js";
import { playRandom } from "./choose.js";
import { formatTime } from "./timer.js";

const outcome = find("#saves-message");
const importing = new Question();
let redraw = () => {};

/** @param {Level} level @param {Required<Progress>} progress @param {Save | undefined} save */
function levelTile({ number, rating }, { best, help }, save) {
  let [className, status] = ["", `rated ${rating.toFixed(1)}`];
  if (number in best) [className, status] = ["solved", `✓ ${formatTime(best[number])}`];
  else if (save?.moves.length) [className, status] = ["begun", "begun"];
  // A time of version 1 does not know its help, but the game that set it does.
  const used = help[number] ?? (save?.finished && save.milliseconds === best[number] ? save : undefined);
  const helped = spellHelp(used) && `with ${spellHelp(used)}`;
  const ariaLabel = [`Level ${number}`, status.replace("✓", "solved in"), helped].filter(Boolean).join(", ");
  const parts = [element("b", {}, String(number)), element("small", {}, status)];
  if (helped) parts.push(element("small", {}, used?.revealed ? "with Solve" : helped));
  return element("li", {}, element("a", { href: `#level=${number}`, className, ariaLabel }, ...parts));
}

/** Changes the saves, and shows them again. @param {() => void} change */
function alter(change) {
  try {
    change();
  } catch (error) {
    report(error);
  }
  redraw();
  find("#export").focus({ preventScroll: true });
}

/** @param {Save} save @param {Node | string} title @param {Record<string, () => void>} actions By their labels. */
function row(save, title, actions) {
  const time = [formatTime(save.milliseconds), spellHelp(save)].filter(Boolean).join(" with ");
  const state = save.finished ? "finished" : count(save.position, "move");
  const when = new Date(save.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const note = element("span", { className: "quiet" }, [save.difficulty, `${state}, ${time}`, when].filter(Boolean).join(" · "));
  const buttons = Object.entries(actions).map(([label, action]) => Object.assign(button(label, action), { ariaLabel: `${label} ${save.title}` }));
  return element("li", {}, element("span", {}, element("span", {}, title), note), ...buttons);
}

/** @param {Save} save */
function savedRow(save) {
  const trash = () => {
    deleteGame(savedGames().find(({ puzzle }) => puzzle === save.puzzle) ?? save); // another tab may have played on
    const copy = keptCopies().find((kept) => kept.save.puzzle === save.puzzle && kept.save.saved >= save.saved)?.save ?? save;
    remark(`“${save.title}” is now among the kept copies.`, () => alter(() => restoreGame(copy)));
  };
  return row(save, element("a", { href: linkTo("play", save.puzzle) }, save.title), { Delete: () => alter(trash) });
}

/** @param {{name: string, save: Save}} copy */
function copyRow({ name, save }) {
  return row(save, save.title, {
    Restore: () => alter(() => restoreGame(save)),
    Discard: () => askFirst("Discard this copy?", `This copy of “${save.title}” will be gone for good.`, "Discard", () => alter(() => remove(name))),
  });
}

/** @param {Catalog} catalog */
function draw({ levels, difficulties }) {
  const progress = loadProgress();
  const saves = new Map(savedGames().map((save) => [save.puzzle, save]));

  const bands = difficulties.map((difficulty) => {
    const tiles = levels
      .filter((level) => level.difficulty === difficulty)
      .map((level) => levelTile(level, progress, saves.get(level.puzzle)));
    const random = button("Random game", () => playRandom(difficulty));
    random.ariaLabel = `Random game, ${difficulty}`;
    const header = element("header", {}, element("h2", {}, difficulty), random);
    return element("section", { className: "band" }, header, element("ol", {}, ...tiles));
  });
  find("#level-list").replaceChildren(...bands);
  find("#progress").textContent = `${levels.filter(({ number }) => number in progress.best).length} of ${levels.length} solved`;

  for (const level of levels) saves.delete(level.puzzle);
  const none = element("li", { className: "quiet" }, "Random games, and puzzles that you open, are kept here.");
  find("#saved-list").replaceChildren(...(saves.size > 0 ? [...saves.values()].map(savedRow) : [none]));
  const copies = keptCopies();
  find("#copies").hidden = copies.length === 0;
  find("#copy-list").replaceChildren(...copies.map(copyRow));
}

/** @param {Catalog} catalog */
export function showLevels(catalog) {
  redraw = () => draw(catalog);
  outcome.textContent = "";
  redraw();
}

onClick("#export", () => download("clausal-saves.json", exportSaves()));
onFile("#import", (file) => {
  outcome.textContent = "Checking the file…";
  const merge = async (/** @type {AbortSignal} */ signal) => {
    const { placed, kept } = await importSaves(await file.text(), signal);
    const copies = kept > 0 ? ` ${count(kept, "other copy is", "other copies are")} kept below.` : "";
    outcome.textContent = `Imported ${count(placed, "game")} and the best times.${copies}`;
    redraw();
  };
  importing.ask(merge, (error) => (outcome.textContent = messageOf(error)));
});
for (const event of ["storage", "pageshow"]) addEventListener(event, () => find("#levels-page").hidden || redraw());
