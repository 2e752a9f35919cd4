// Small helpers over the DOM. Strings always become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * Returns an element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [within]
 */
export function find(selector, type, within = document) {
  const node = within.querySelector(selector);
  if (!(node instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (node);
}

/** @param {string} selector @param {() => unknown} action */
export function onClick(selector, action) {
  find(selector).addEventListener("click", () => action());
}

/** @param {string} label @param {() => unknown} action */
export function button(label, action, className = "") {
  return element("button", { className, onclick: () => action() }, label);
}

/** @param {string} selector @param {(string | number)[]} values */
export function addOptions(selector, values) {
  find(selector).append(...values.map((value) => new Option(String(value))));
}

/** @param {string} selector */
export function chosen(selector) {
  return find(selector, HTMLSelectElement).value;
}

/** @param {HTMLElement} control @param {string} icon @param {string} label */
export function relabel(control, icon, label) {
  const { href } = find("use", SVGUseElement, control);
  href.baseVal = href.baseVal.replace(/#.*/, `#${icon}`);
  control.ariaLabel = label;
}

/**
 * Fills a message box with a heading and paragraphs.
 * @param {HTMLElement} box
 * @param {"plain" | "good" | "warn" | "bad"} mood
 * @param {string} heading
 * @param {(Node | string)[]} parts
 */
export function say(box, mood, heading, ...parts) {
  box.dataset.mood = mood;
  const body = parts.filter(Boolean).map((part) => (typeof part === "string" ? element("p", {}, part) : part));
  box.replaceChildren(element("h2", {}, heading), ...body);
}

/** @param {number} n @param {string} noun */
export function count(n, noun, plural = `${noun}s`) {
  return `${n.toLocaleString("en")} ${n === 1 ? noun : plural}`;
}

/** @param {string} tag @param {Record<string, string | number | undefined>} attributes @param {(Node | string)[]} children */
export function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}
