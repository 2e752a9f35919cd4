// The lab's address, which holds its source and all that is chosen about it.

/** @import { Source } from "./source.js" */
import { find } from "../dom.js";
import { linkTo } from "../links.js";
import { isTableOf, isText } from "../saves/format.js";
import { parse } from "../storage.js";
import { source, sourceOf } from "./source.js";

/** The selects that an address keeps, by id, each with the value that goes without saying. */
const choices = { encoding: "extended", amo: "", cardinality: "", solver: "learning" };
/** Browsers refuse a page that rewrites its address much more often than this, in milliseconds. */
const interval = 150;
/** Browsers take longer addresses, but get slow. A longer text is only in storage. */
const longestText = 200_000;

/** Where one is in the lab: the open tab, and its step if it has steps. */
export const place = { tab: "edit", step: 0 };

/** The fragment that the lab last read or wrote. Any other means that the user has gone elsewhere. */
let own = "";
let resting = false;

export function labAddress() {
  const chosen = Object.entries(choices).map(([id, usual]) => [id, find(`#${id}`, HTMLSelectElement).value, usual]);
  return linkTo("lab", source.text, {
    from: source.from,
    params: Object.keys(source.params).length > 0 ? JSON.stringify(source.params) : "",
    number: source.number > 1 ? String(source.number) : "",
    tab: place.tab === "edit" ? "" : place.tab,
    ...Object.fromEntries(chosen.filter(([, value, usual]) => value !== usual)),
    step: place.step > 0 ? String(place.step) : "",
  });
}

function rewrite() {
  const fragment = source.text.length > longestText ? "#lab" : labAddress();
  if (location.hash !== own || fragment === own) return;
  history.replaceState(null, "", fragment);
  own = location.hash;
}

/** Makes the address say what is on screen. */
export function updateAddress() {
  if (resting) return;
  rewrite();
  resting = true;
  setTimeout(() => {
    resting = false;
    rewrite();
  }, interval);
}

/** Starts a new entry in the history, so that Back returns to what is in the lab now. */
export function newEntry() {
  rewrite();
  history.pushState(null, "", location.hash);
}

/**
 * Makes the choices that an address names. It returns the address's source, or
 * null for a bare #lab, which leaves everything as it was.
 * @param {URLSearchParams} address
 * @returns {Source | null}
 */
export function followAddress(address) {
  own = location.hash;
  resting = false;
  const text = address.get("lab");
  if (!text && address.size === 1) return null;
  for (const [id, usual] of Object.entries(choices)) {
    const select = find(`#${id}`, HTMLSelectElement);
    select.value = address.get(id) ?? usual;
    if (select.selectedIndex < 0) select.value = usual;
  }
  place.tab = address.get("tab") ?? "edit";
  place.step = Math.trunc(Number(address.get("step"))) || 0;
  const params = parse(address.get("params") ?? "{}");
  const number = Math.trunc(Number(address.get("number"))) || 1;
  return text ? sourceOf({ text, from: address.get("from") ?? "", params: isTableOf(params, isText) ? params : {}, number }) : null;
}
