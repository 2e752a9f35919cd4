// A row of tabs, with the keys that such a row usually has.

import { find } from "../dom.js";

/** @param {HTMLElement} list Holds a button #NAME-tab for each #NAME-panel. @param {(name: string) => void} opened */
export function setUpTabs(list, opened) {
  const tabs = [...list.querySelectorAll("button")];

  /** @param {HTMLButtonElement} selected */
  function select(selected) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === selected);
      tab.tabIndex = tab === selected ? 0 : -1;
      find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== selected;
    }
    opened(selected.id.replace("-tab", ""));
  }

  tabs.forEach((tab, i) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const index = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      const next = index !== undefined && tabs.at(index);
      if (!next) return;
      event.preventDefault();
      next.focus();
      select(next);
    });
  });
  select(tabs[0]);
}
