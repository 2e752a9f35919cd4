// Light or dark: the system's choice, until the button is pressed.

import { find, onClick } from "./dom.js";
import { recall, remember } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  const theme = recall("theme");
  return theme ? theme === "dark" : system.matches;
}

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  find("#theme").ariaPressed = String(isDark());
}

onClick("#theme", () => {
  remember("theme", isDark() ? "light" : "dark");
  apply();
});
system.addEventListener("change", apply);
apply();
