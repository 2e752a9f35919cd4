// The lab's address, which holds its source and all that is chosen about it.

/** @import { Source } from "./source.js" */
import { find } from "../dom.js";
import { linkTo } from "../links.js";
import { isTableOf, isText } from "../saves/format.js";
import { parse } from "../storage.js";
import { handedOn, isReload, onLeaving } from "../tab.js";
import { source, sourceOf } from "./source.js";

/** The selects that an address keeps, by id, each with the value that goes without saying. */
const choices = { encoding: "extended", amo: "", cardinality: "", solver: "learning" };
/** Browsers refuse a page that rewrites its address much more often than this, in milliseconds. */
const interval = 150;
/** Browsers take longer addresses, but get slow. A longer text is only in storage. */
const longestText = 200_000;

/** Where one is in the lab: the open tab, and its step if it has steps. No step means wherever that tab was left. @type {{tab: string, step: number | null}} */
export const place = { tab: "edit", step: 0 };

/** The fragment that the lab last read or wrote. Any other means that the user has gone elsewhere. */
let own = "";
let resting = false;

/** @param {Record<string, string>} table */
const spell = (table) => (Object.keys(table).length > 0 ? JSON.stringify(table) : "");

export function labAddress() {
  const chosen = Object.entries(choices).map(([id, usual]) => [id, find(`#${id}`, HTMLSelectElement).value, usual]);
  return linkTo("lab", source.text, {
    from: source.from,
    params: spell(source.params),
    files: spell(source.files),
    number: source.number > 1 ? String(source.number) : "",
    tab: place.tab === "edit" ? "" : place.tab,
    ...Object.fromEntries(chosen.filter(([, value, usual]) => value !== usual)),
    step: place.step ? String(place.step) : "",
  });
}

const wantedFragment = () => (source.text.length + spell(source.files).length > longestText ? "#lab" : labAddress());

// The address lags behind the keys, and a reload must not go by an old one.
const latest = isReload && handedOn("address");
if (latest && location.hash.startsWith("#lab")) history.replaceState(null, "", latest);
onLeaving("address", () => (own && location.hash === own ? wantedFragment() : ""));

function rewrite() {
  const fragment = wantedFragment();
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
  resting = false; // Back does nothing between two entries that are alike, so this one must change at once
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
  const [params, files] = ["params", "files"].map((name) => parse(address.get(name) ?? "{}")).map((table) => (isTableOf(table, isText) ? table : {}));
  const number = Math.trunc(Number(address.get("number"))) || 1;
  return text ? sourceOf({ text, from: address.get("from") ?? "", params, files, number }) : null;
}
