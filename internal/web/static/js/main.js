// Shows the page that the address names: #play, #level=3, #levels or #lab.
// #play and #lab may carry a puzzle, as in #lab=SEND%2BMORE%3DMONEY.

import "./theme.js";
import { call, Question } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { find } from "./dom.js";
import { setUpChoosing } from "./game/choose.js";
import { setUpPad } from "./game/controls.js";
import { showLevels } from "./game/levels.js";
import { currentGame, enterGame, leaveGame, session } from "./game/play.js";
import { enterLab, leaveLab, setUpLab } from "./lab/lab.js";
import { fieldsOf } from "./links.js";
import { messageOf, report, withdrawRemark } from "./notice.js";

/** @import { Catalog } from "./types.js" */

const navigation = new Question();
/** The address of what is on screen, to go back to if another cannot be opened. */
let shownAddress = "#levels";

/** @param {string} page */
function reveal(page) {
  closeDialogs();
  find("#loading").hidden = true;
  const arriving = find(`#${page}-page`).hidden;
  for (const name of ["play", "levels", "lab"]) {
    find(`#${name}-page`).hidden = name !== page;
    find(`nav a[href="#${name}"]`).ariaCurrent = name === page ? "page" : null;
  }
  const heading = find(`#${page}-page h1`);
  document.title = `${heading.textContent} · Clausal`;
  if (arriving) heading.focus();
}

/** @param {Catalog} catalog @param {AbortSignal} signal */
async function route(catalog, signal) {
  const address = fieldsOf(location.hash);
  const [[page, argument] = ["play", ""]] = address;
  withdrawRemark();
  leaveLab();
  if (page === "levels") {
    leaveGame();
    showLevels(catalog);
    reveal(page);
  } else if (page === "lab") {
    leaveGame();
    reveal(page);
    enterLab(address);
  } else {
    const named = page === "level" ? catalog.levels[Number(argument) - 1]?.puzzle : argument;
    if (page === "level" && !named) throw new Error(`There is no level ${argument}.`);
    await enterGame(named || currentGame() || catalog.levels[0].puzzle, catalog.levels, signal);
    setUpPad();
    history.replaceState(null, "", session.address); // a bare #play would later mean another puzzle
    reveal("play");
  }
  shownAddress = page === "lab" ? "#lab" : location.hash;
}

/** @param {Catalog} catalog */
function navigate(catalog) {
  navigation.ask(
    (signal) => route(catalog, signal),
    async (error) => {
      history.replaceState(null, "", shownAddress);
      await navigation.ask((signal) => route(catalog, signal));
      report(error);
    },
  );
}

try {
  const catalog = await call("catalog", {});
  setUpChoosing(catalog);
  setUpLab(catalog);
  addEventListener("hashchange", () => navigate(catalog));
  navigate(catalog);
} catch (error) {
  find("#loading").textContent = `Clausal could not be loaded: reload the page to try again. ${messageOf(error)}`;
}
