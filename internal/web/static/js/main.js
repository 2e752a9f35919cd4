// Shows the page that the address names: #play, #level=3, #levels or #lab.
// #play and #lab may carry a puzzle, as in #lab=SEND%2BMORE%3DMONEY.

import "./theme.js";
import { call, Question } from "./api.js";
import { find } from "./dom.js";
import { setUpChoosing } from "./game/choose.js";
import { showLevels } from "./game/levels.js";
import { enterGame, leaveGame } from "./game/play.js";
import { currentGame } from "./game/saves.js";
import { enterLab, leaveLab, setUpLab } from "./lab/lab.js";
import { report } from "./notice.js";

/** @import { Catalog } from "./types.js" */

const navigation = new Question();

/** @param {string} page */
function reveal(page) {
  const arriving = find(`#${page}-page`).hidden;
  for (const name of ["play", "levels", "lab"]) {
    find(`#${name}-page`).hidden = name !== page;
    find(`nav a[href="#${name}"]`).ariaCurrent = name === page ? "page" : null;
  }
  const heading = find(`#${page}-page h1`);
  document.title = `${heading.textContent} · Clausal`;
  if (arriving) heading.focus();
  history.replaceState(null, "", `#${page}`); // a reload resumes; it does not open the link again
}

/** @param {Catalog} catalog @param {AbortSignal} signal */
async function route(catalog, signal) {
  const [[page, argument] = ["play", ""]] = new URLSearchParams(location.hash.slice(1));
  if (page === "levels") {
    leaveGame();
    leaveLab();
    showLevels(catalog);
    reveal(page);
  } else if (page === "lab") {
    leaveGame();
    enterLab(argument);
    reveal(page);
  } else {
    const named = page === "level" ? catalog.levels[Number(argument) - 1]?.puzzle : argument;
    await enterGame(named || currentGame() || catalog.levels[0].puzzle, catalog.levels, signal);
    leaveLab();
    reveal("play");
  }
}

/** @param {Catalog} catalog */
function navigate(catalog) {
  navigation.ask(
    (signal) => route(catalog, signal),
    (error) => {
      report(error);
      const shown = document.querySelector("main > :not([hidden])");
      if (!shown) showLevels(catalog);
      reveal(shown?.id.replace("-page", "") ?? "levels");
    },
  );
}

navigation.ask(async () => {
  const catalog = await call("catalog", {});
  setUpChoosing(catalog);
  setUpLab(catalog);
  addEventListener("hashchange", () => navigate(catalog));
  navigate(catalog);
});
