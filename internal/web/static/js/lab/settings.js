// The controls around the editor: examples, earlier texts, the format, parameters and the puzzle's number.

/** @import { Catalog, Param } from "../types.js" */
/** @import { Source } from "./source.js" */
import { button, element, find } from "../dom.js";
import { earlierSources, isModel, source, sourceOf } from "./source.js";

const example = find("#example", HTMLSelectElement);
const from = find("#from", HTMLSelectElement);
const number = find("#number", HTMLInputElement);
const params = find("#params");
const earlier = element("optgroup", { label: "Your earlier texts" });

/** What each option of the list of examples puts in the lab. @type {WeakMap<HTMLOptionElement, Source>} */
const offered = new WeakMap();

/** @type {(name: string) => void} */
let removeFile = () => {};

/** @param {string} name @param {Source} what */
function option(name, what) {
  const node = new Option(name);
  offered.set(node, what);
  return node;
}

/**
 * @param {Catalog} catalog
 * @param {(next: Source) => void} replaced Hears of another text being chosen.
 * @param {(parts: Partial<Source>) => void} amended Hears of a change to how the text is read.
 */
export function setUpSettings({ examples, problems }, replaced, amended) {
  removeFile = (name) => replaced({ ...source, files: Object.fromEntries(Object.entries(source.files).filter(([other]) => other !== name)) });
  const groups = { Puzzles: examples, Models: problems.filter((p) => p.kind === "model"), Formulas: problems.filter((p) => p.kind !== "model") };
  example.append(earlier);
  for (const [label, group] of Object.entries(groups)) {
    example.append(element("optgroup", { label }, ...group.map((each) => option(each.name, sourceOf({ text: each.puzzle })))));
  }
  example.addEventListener("change", () => {
    const choice = offered.get(example.selectedOptions[0]);
    if (choice) replaced(choice);
  });
  from.addEventListener("change", () => amended({ from: from.value }));
  number.addEventListener("input", () => amended({ number: typedNumber() }));
  params.addEventListener("input", () => {
    const filled = [...params.querySelectorAll("input")].filter((input) => input.value.trim());
    amended({ params: Object.fromEntries(filled.map((input) => [input.name, input.value])) });
  });
  addEventListener("storage", showSettings);
}

const typedNumber = () => Math.trunc(number.valueAsNumber) || 1;

/** Names a text by its first words. @param {string} text */
function nameOf(text) {
  const words = text.replace(/^(version:|clausal) 1\n/, "").replace(/\s+/g, " ").trim();
  return words.length > 40 ? `${words.slice(0, 39)}…` : words;
}

export function showSettings() {
  const shelf = earlierSources().map(({ kept }) => option(nameOf(kept.text), kept));
  earlier.replaceChildren(...shelf);
  earlier.hidden = shelf.length === 0;
  example.selectedIndex = Math.max(0, [...example.options].findIndex((each) => !shelf.includes(each) && offered.get(each)?.text === source.text));
  from.value = source.from;
  // A field that already means the right value is left as it is being typed.
  if (typedNumber() !== source.number) number.valueAsNumber = source.number;
  params.querySelectorAll("input").forEach(showParam);
  find("#data-choice").hidden = !isModel();
  find("#lab-play").hidden = isModel();
  const remover = (/** @type {string} */ name) => Object.assign(button("×", () => removeFile(name), "plain"), { ariaLabel: `Remove ${name}` });
  find("#data-files").replaceChildren(...Object.keys(source.files).map((name) => element("li", {}, name, remover(name))));
}

/** @param {HTMLInputElement} input */
function showParam(input) {
  const value = Object.hasOwn(source.params, input.name) ? source.params[input.name] : "";
  if (input.value.trim() !== value.trim()) input.value = value;
}

/** @param {number} puzzles How many the text holds. */
export function offerNumber(puzzles) {
  find("#number-choice").hidden = puzzles < 2 && source.number === 1;
  find("#number-of").textContent = `of ${puzzles}`;
  number.max = String(puzzles);
}

/** @param {string} name @returns {HTMLInputElement} */
function addField(name) {
  const input = document.createElement("input");
  input.name = name;
  input.spellcheck = false;
  input.autocapitalize = "off";
  params.append(element("label", {}, `${name} =`, input));
  return input;
}

/** Shows a field for each parameter but the tables. Left empty, it means the model's own value. @param {Param[]} declared */
export function offerParams(declared) {
  const values = new Map(declared.filter(({ value }) => !value.startsWith("table {")).map(({ name, value }) => [name, value]));
  for (const name of Object.keys(source.params)) if (!values.has(name)) values.set(name, ""); // so that it can be emptied
  const inputs = new Map([...params.querySelectorAll("input")].map((input) => [input.name, input]));
  for (const [name, input] of inputs) if (!values.has(name) && input !== document.activeElement) input.parentElement?.remove();
  for (const [name, placeholder] of values) {
    const input = inputs.get(name) ?? addField(name);
    showParam(input);
    input.placeholder = placeholder;
    input.size = Math.min(Math.max(placeholder.length, 3), 16);
  }
}
