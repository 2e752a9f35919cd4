// Addresses. All of a puzzle goes after the #, which no server sees.

/** @param {"play" | "lab"} page @param {string} text @param {Record<string, string>} [more] Empty ones are left out. */
export function linkTo(page, text, more = {}) {
  return `#${new URLSearchParams([[page, text], ...Object.entries(more).filter(([, value]) => value)])}`;
}
