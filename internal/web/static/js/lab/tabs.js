// A row of tabs, with the keys that such a row usually has.

import { find } from "../dom.js";

/**
 * Returns a function that shows a tab by its name.
 * @param {HTMLElement} list Holds a button #NAME-tab for each #NAME-panel.
 * @param {(name: string) => void} chosen Hears of the user's choice.
 */
export function setUpTabs(list, chosen) {
  const tabs = [...list.querySelectorAll("button")];
  const nameOf = (/** @type {HTMLElement} */ tab) => tab.id.replace("-tab", "");

  tabs.forEach((tab, i) => {
    tab.addEventListener("click", ({ detail }) => {
      chosen(nameOf(tab));
      // After a click with the pointer, the arrow keys belong to the panel.
      if (detail > 0) find(`#${nameOf(tab)}-panel`).focus({ preventScroll: true });
    });
    tab.addEventListener("keydown", (event) => {
      const index = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      const next = index !== undefined && tabs.at(index);
      if (!next) return;
      event.preventDefault();
      next.focus();
      chosen(nameOf(next));
    });
  });

  return (/** @type {string} */ name) => {
    for (const tab of tabs) {
      const selected = nameOf(tab) === name;
      tab.ariaSelected = String(selected);
      tab.tabIndex = selected ? 0 : -1;
      find(`#${nameOf(tab)}-panel`).hidden = !selected;
    }
  };
}
