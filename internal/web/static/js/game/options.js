// The aids that a player can turn on and off. Each has a checkbox, #option-NAME.

import { find } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @param {string} name @param {boolean} usual */
function option(name, usual) {
  const box = find(`#option-${name}`, HTMLInputElement);
  box.checked = (recall(box.id) ?? String(usual)) === "true";
  box.addEventListener("change", () => remember(box.id, String(box.checked)));
  return box;
}

export const markDuplicates = option("duplicates", true);
export const automaticCandidates = option("candidates", false);
