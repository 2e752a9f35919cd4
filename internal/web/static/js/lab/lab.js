// The lab page: it reads what is typed, and hands the problem to the open panel.

/** @import { Catalog, Fault, Puzzle } from "../types.js" */
/** @import { Panel } from "./bench.js" */
/** @import { Source } from "./source.js" */
import { AwayError, call, describe, Question, StoppedError, wait } from "../api.js";
import { share } from "../dialogs.js";
import { addOptions, button, element, find, onClick } from "../dom.js";
import { onFile } from "../files.js";
import { linkTo } from "../links.js";
import { messageOf, remark, report, withdrawRemark } from "../notice.js";
import { isAllStored } from "../storage.js";
import { followAddress, labAddress, newEntry, place, updateAddress } from "./address.js";
import { board, lay, selected, sheet, wipe } from "./bench.js";
import { clausesPanel } from "./clauses.js";
import { field } from "./editor.js";
import { dropEntries, holdEntries, onGivensTyped, takeGivens } from "./givens.js";
import { gradeFile, graderPanel, setUpGrader } from "./grader.js";
import { machinePanel } from "./machine/machine.js";
import { dataOf, onDrop, sourceFrom } from "./open.js";
import { reasoningPanel } from "./reasoning.js";
import { offerNumber, offerParams, setUpSettings, showSettings } from "./settings.js";
import { amend, loadSource, replace, source } from "./source.js";
import { setUpTabs } from "./tabs.js";
import { judge, showFault, verdictPanel, withdrawVerdict } from "./verdict.js";

/** @type {Record<string, Panel>} */
const panels = { edit: verdictPanel, clauses: clausesPanel, steps: reasoningPanel, machine: machinePanel, grader: graderPanel };
let panel = verdictPanel;
/** What the text says. It is null while the text is being read, or has a fault. @type {Puzzle | null} */
let problem = null;
/** Whether the last reading failed only because the server was away. */
let isUnread = false;

const page = find("#lab-page");
const reading = new Question();
const fetching = new Question();
/** How long, in milliseconds, typing must rest before it is read. */
const typingRest = 120;
/** Some browsers open no longer address. */
const longestLink = 1_000_000;

const showTab = setUpTabs(find("#tabs"), (tab) => {
  withdrawRemark();
  Object.assign(place, { tab, step: null });
  if (isUnread) reread();
  else reopen();
});

function reopen() {
  panel.close();
  if (!Object.hasOwn(panels, place.tab)) place.tab = "edit";
  panel = panels[place.tab];
  page.dataset.tab = place.tab;
  showTab(place.tab);
  find("#lab-play", HTMLButtonElement).disabled = !problem || Boolean(problem.tables);
  if (problem) {
    lay(problem);
    panel.open(problem);
  }
  updateAddress();
}

/** Cancels every question about the old source, and asks about the new one. */
function reread(delay = 0) {
  fetching.cancel();
  holdEntries();
  problem = null;
  isUnread = false;
  if (field.value !== source.text) field.value = source.text;
  withdrawVerdict();
  wipe();
  showSettings();
  reopen();
  const read = async (/** @type {AbortSignal} */ signal) => {
    await wait(delay, signal);
    const answer = await call("read", { ...source, any: true }, signal);
    offerNumber(answer.count);
    if (answer.params || answer.puzzle) offerParams(answer.params ?? []); // a typo does not take the fields away
    if (!answer.puzzle) return fail(answer.fault);
    adopt(answer.puzzle);
    if (takeGivens(answer.puzzle)) return undefined;
    return judge(answer.puzzle, answer.warnings, signal);
  };
  reading.ask(read, (error) => {
    isUnread = error instanceof AwayError;
    const remedy = error instanceof StoppedError ? button("Try again", reread) : "";
    (problem ? showFault : fail)({ message: messageOf(error) }, remedy);
  });
}

/** @param {Fault} fault @param {Node | string} [remedy] */
function fail(fault = { message: "" }, remedy) {
  page.classList.add("stale");
  dropEntries();
  showFault(fault, remedy);
  find("#lab-fault").textContent = `There is nothing to show here. ${describe(fault)}`;
}

/** @param {Puzzle} next */
function adopt(next) {
  problem = next;
  page.classList.remove("stale");
  page.dataset.kind = next.tables ? next.kind : "puzzle";
  const rules = next.tables ? [] : [next.title, ...next.rules].filter(Boolean);
  find("#lab-rules").replaceChildren(...rules.map((rule) => element("li", {}, rule)));
  reopen();
}

/** @param {Partial<Source>} parts */
function edit(parts, delay = typingRest) {
  withdrawRemark();
  amend(parts);
  place.step = 0;
  reread(delay);
}

/** Puts another text in the lab, and offers the way back. @param {Source} next */
function swap(next) {
  withdrawRemark();
  const isOtherText = next.text !== source.text;
  if (isOtherText) dropEntries();
  const old = replace(next);
  reread();
  if (!old) return;
  const howLong = isAllStored() ? "" : " This browser cannot save, so it lasts only until this tab closes.";
  remark(`The ${isOtherText ? "text" : "data"} that was here is kept, under “Start from”.${howLong}`, () => startFrom(old));
}

/** @param {Source} next */
function startFrom(next) {
  newEntry();
  place.step = 0;
  swap(next);
}

/** @param {URLSearchParams} address */
export function enterLab(address) {
  const named = followAddress(address);
  if (named) swap(named);
  else reread();
}

export function leaveLab() {
  reading.cancel();
  fetching.cancel();
  panel.close();
}

/** @param {Catalog} catalog */
export function setUpLab(catalog) {
  addOptions("#encoding", catalog.encodings);
  find("#encoding", HTMLSelectElement).value = "extended";
  addOptions("#amo", catalog.amo);
  addOptions("#cardinality", catalog.cardinalities);
  setUpGrader(catalog);
  setUpSettings(catalog, startFrom, edit);
  loadSource([...catalog.examples, ...catalog.problems].map(({ puzzle }) => puzzle));
}

onGivensTyped((fetchText) => {
  reading.cancel();
  withdrawVerdict();
  fetching.ask(
    async (signal) => edit({ text: await fetchText(signal) }, 0),
    (error) => {
      dropEntries();
      reread(); // which takes the entry off the board again
      remark(`That entry was not made. ${error instanceof AwayError ? "The server is away, and only the text can be edited." : messageOf(error)}`);
    },
  );
});

/** @param {File[] | Promise<File[]>} files */
const openFiles = (files) => fetching.ask(async (signal) => startFrom(await sourceFrom(await files, signal)));
onFile("#lab-file", (...files) => openFiles(files));
onFile("#data-file", (...files) => fetching.ask(async () => startFrom({ ...source, files: { ...source.files, ...(await dataOf(files)) } })));
onDrop(page, (files) => (panel === graderPanel ? files.then(([file]) => gradeFile(file), report) : openFiles(files)));
field.addEventListener("input", () => edit({ text: field.value }));
onClick("#lab-share", () => {
  const address = labAddress();
  if (address.length > longestLink) remark("This is more than a link can hold. Hand out the text and its data as files.");
  else share(address);
});
onClick("#lab-play", () => problem && (location.hash = linkTo("play", problem.text)));
find("#choices").addEventListener("change", () => {
  place.step = 0;
  reopen();
});
for (const chance of ["online", "focus"]) addEventListener(chance, () => isUnread && !page.hidden && reread());
addEventListener("keydown", (event) => {
  const free = !page.hidden && !event.defaultPrevented && !document.querySelector("dialog[open]");
  if (free && panel.press?.(event)) event.preventDefault();
});
board.onPoint = sheet.onPoint = (variable) => problem && panel.point?.(variable ?? selected());
board.onSelect = () => board.onPoint(null);
find("#sheet").addEventListener("keydown", (event) => panel.point && sheet.move(event) && event.preventDefault());
