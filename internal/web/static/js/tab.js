// What a tab hands on to itself across a reload. Its storage is its own, and takes no room from the games.

const [arrival] = performance.getEntriesByType("navigation");
export const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";

/** Returns what the page before this one kept under a name, or "". @param {string} name */
export function handedOn(name) {
  try {
    return sessionStorage.getItem(`clausal-${name}`) ?? "";
  } catch {
    return ""; // this browser keeps nothing
  }
}

/** Keeps a text when the page goes. @param {string} name @param {() => string} textOf */
export function onLeaving(name, textOf) {
  addEventListener("pagehide", () => {
    try {
      sessionStorage.removeItem(`clausal-${name}`); // if the new text finds no room, the old one would mislead
      sessionStorage.setItem(`clausal-${name}`, textOf());
    } catch {
      // The reload then goes by the address alone.
    }
  });
}
