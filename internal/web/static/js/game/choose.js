// The dialogs that start a game: a random one, or one that is pasted or opened.

/** @import { Catalog } from "../types.js" */
import { call, describe } from "../api.js";
import { Dialog } from "../dialogs.js";
import { addOptions, count, find } from "../dom.js";
import { base64, onFile } from "../files.js";
import { linkIn, linkTo } from "../links.js";

const kind = find("#new-kind", HTMLSelectElement);
const level = find("#new-difficulty", HTMLSelectElement);
const size = find("#new-size", HTMLSelectElement);
const text = find("#open-text", HTMLTextAreaElement);
const number = find("#open-number", HTMLInputElement);
const choice = find("#open-choice");

const newDialog = new Dialog("new", async (signal) => {
  const request = { kind: kind.value, size: Number(size.value), difficulty: level.value };
  location.hash = linkTo("play", (await call("generate", request, signal)).puzzle);
});

/** @type {Catalog["offers"]} */
let offers = [];

/** Refills a list of choices. The chosen one stays if it can. @param {HTMLSelectElement} select @param {string[]} values @param {string} usual */
function offer(select, values, usual) {
  const wanted = [select.value, usual].find((value) => values.includes(value));
  select.replaceChildren(...values.map((value) => new Option(value || "any", value, false, value === wanted)));
}

/** Offers only the sizes and difficulties that can be made of the chosen kind. */
function narrowChoices() {
  const ofKind = offers.filter((game) => game.kind === kind.value);
  offer(size, ofKind.map((game) => String(game.size)), "9");
  offer(level, ["", ...(ofKind.find((game) => String(game.size) === size.value)?.difficulties ?? [])], "");
}

/** Starts a random classic game. @param {string} difficulty */
export function playRandom(difficulty) {
  kind.selectedIndex = 0;
  size.replaceChildren();
  narrowChoices();
  level.value = difficulty;
  newDialog.open();
  find("#new-form", HTMLFormElement).requestSubmit();
}

/** The puzzle whose warnings the dialog shows. */
let warnedOf = "";

/** @param {{text: string} | {data: string}} input @param {AbortSignal} signal @returns {Promise<string | undefined>} */
async function open(input, signal) {
  const answer = await call("read", { ...input, any: true, number: choice.hidden ? 1 : number.valueAsNumber }, signal);
  text.value = answer.source ?? text.value;
  const link = linkIn(text.value);
  const [ownAddress] = link.match(/#(play|lab|level)=.*/) ?? [];
  if (ownAddress) {
    location.hash = ownAddress;
    return undefined;
  }
  if (link && link !== text.value) return open({ text: (text.value = link) }, signal);
  if (answer.count > 1 && choice.hidden) {
    choice.hidden = false;
    Object.assign(number, { max: answer.count, value: 1, disabled: false });
    return `This holds ${count(answer.count, "puzzle")}. Choose one.`;
  }
  if (!answer.puzzle) return answer.fault && describe(answer.fault);
  if (answer.puzzle.tables) {
    location.hash = linkTo("lab", text.value); // it has no board to play on
    return undefined;
  }
  if (answer.warnings.length > 0 && warnedOf !== answer.puzzle.text) {
    warnedOf = answer.puzzle.text;
    return `${answer.warnings.join(" ")} Press Open to play it all the same.`;
  }
  location.hash = linkTo("play", answer.puzzle.text);
  return undefined;
}

function forgetChoice() {
  choice.hidden = number.disabled = true;
  warnedOf = "";
}

/** @param {Catalog} catalog */
export function setUpChoosing(catalog) {
  offers = catalog.offers;
  addOptions("#new-kind", catalog.kinds);
  narrowChoices();
  for (const select of [kind, size]) select.addEventListener("change", narrowChoices);

  const openDialog = new Dialog("open", (signal) => open({ text: text.value }, signal));
  text.addEventListener("input", forgetChoice);
  onFile("#open-file", (file) => {
    forgetChoice();
    openDialog.run(async (signal) => open({ data: await base64(file) }, signal));
  });
}
