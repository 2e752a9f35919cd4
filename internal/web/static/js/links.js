// Addresses. All of a puzzle goes after the #, which no server sees.

/**
 * Chat and mail programs leave out the punctuation that ends a link, and take * and _ for
 * emphasis, so those are escaped too.
 * @param {"play" | "lab"} page @param {string} text @param {Record<string, string>} [more] Empty ones are left out.
 */
export function linkTo(page, text, more = {}) {
  const fields = String(new URLSearchParams([[page, text], ...Object.entries(more).filter(([, value]) => value)]));
  const escape = (/** @type {string} */ sign) => `%${(sign === "+" ? " " : sign).charCodeAt(0).toString(16).toUpperCase()}`;
  return `#${fields.replace(/[*_]|[.+-]$/g, escape)}`;
}

/** Reads a fragment. A grid whose last row ends in a space has lost its final dot on the way. @param {string} fragment */
export function fieldsOf(fragment) {
  return new URLSearchParams(fragment.slice(1).replace(/grid%3A%0A[^&]*\+$/, "$&."));
}

/** Returns the one link that a text is, though mail has wrapped, quoted or bracketed it, or else "". @param {string} text */
export function linkIn(text) {
  const link = text.replace(/^[\s<>]+|[\s>]+$|\s*\n[\s>]*/g, "");
  const holdsPuzzle = /[?#]\w+=|\/\/sudokupad/.test(link);
  return holdsPuzzle && /^https?:\/\/\S+$/.test(link) && link.split("://").length === 2 ? link : "";
}
