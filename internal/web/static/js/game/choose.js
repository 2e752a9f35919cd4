// The dialogs that start a game: a random one, or one that is pasted or opened.

/** @import { Catalog } from "../types.js" */
import { call, describe } from "../api.js";
import { Dialog, linkTo } from "../dialogs.js";
import { addOptions, chosen, count, find } from "../dom.js";
import { base64, onFile } from "../files.js";
import { notify } from "../notice.js";

const size = find("#new-size", HTMLSelectElement);
const text = find("#open-text", HTMLTextAreaElement);
const number = find("#open-number", HTMLInputElement);
const choice = find("#open-choice");

const newDialog = new Dialog("new", async (signal) => {
  const request = { kind: chosen("#new-kind"), size: Number(size.value), difficulty: chosen("#new-difficulty") };
  location.hash = linkTo("play", (await call("generate", request, signal)).puzzle);
});

/** Starts a random classic game. @param {string} difficulty */
export function playRandom(difficulty) {
  find("#new-kind", HTMLSelectElement).selectedIndex = 0;
  find("#new-difficulty", HTMLSelectElement).value = difficulty;
  size.value = "9";
  newDialog.open();
  find("#new-form", HTMLFormElement).requestSubmit();
}

/** @param {{text: string} | {data: string}} input @param {AbortSignal} signal */
async function open(input, signal) {
  const answer = await call("read", { ...input, number: choice.hidden ? 1 : number.valueAsNumber }, signal);
  text.value = answer.source ?? text.value;
  if (answer.count > 1 && choice.hidden) {
    choice.hidden = false;
    Object.assign(number, { max: answer.count, value: 1, disabled: false });
    return `This holds ${count(answer.count, "puzzle")}. Choose one.`;
  }
  if (!answer.puzzle) return answer.fault && describe(answer.fault);
  if (answer.warnings.length > 0) notify(answer.warnings.join(" "));
  location.hash = linkTo("play", answer.puzzle.text);
  return undefined;
}

function forgetChoice() {
  choice.hidden = number.disabled = true;
}

/** @param {Catalog} catalog */
export function setUpChoosing({ kinds, sizes, difficulties }) {
  addOptions("#new-kind", kinds);
  addOptions("#new-size", sizes);
  addOptions("#new-difficulty", difficulties);
  size.value = "9";

  const openDialog = new Dialog("open", (signal) => open({ text: text.value }, signal));
  text.addEventListener("input", forgetChoice);
  onFile("#open-file", (file) => {
    forgetChoice();
    openDialog.run(async (signal) => open({ data: await base64(file) }, signal));
  });
}
