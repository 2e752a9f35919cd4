// Tells the parts of a line apart, for the editor's colours. It only colours: the API does the reading.

/** @param {string} words */
const anyOf = (words) => `(?:${words.replaceAll(" ", "|")})(?![\\p{L}\\p{N}_])`;
/** @param {Record<string, string>} kinds A pattern for each. The first that fits wins. */
const scanner = (kinds) => new RegExp([...Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`), "\\.?[\\p{L}_][\\p{L}\\p{N}_]*"].join("|"), "gu");

const comment = "#.*";
const connective = `<->|->|[∀∃∧∨¬→↔⊕&|]|${anyOf("and or not xor true false")}`;
/** These start a statement, and are plain names where a sign follows. */
const statement = `(?<=^\\s*(?:helper\\s+)?)${anyOf("clausal param enum atom var def helper minimize maximize show draw")}(?!\\s*[=&|<>])`;
const preference = `(?:${anyOf("prefer")}|(?<=prefer\\s+\\S.*|^\\s+)${anyOf("cost")})(?=\\s+[\\p{L}\\p{N}(¬]|\\s+-\\S)|table(?=\\s*\\{)`;

const languages = {
  model: scanner({
    comment,
    text: '"[^"]*"?',
    keyword: `${statement}|${preference}|${anyOf("forall exists for in where if then else")}|${connective}`,
    number: "\\d+",
  }),
  other: scanner({ comment: `${comment}|^c(?: .*)?$(?<![&|>].*)`, keyword: `^\\s*[a-z][a-z -]*:(?!//)|^p cnf|${connective}` }),
};

/**
 * Returns the parts of a line, each with its kind, which is "" for plain text.
 * @param {string} line @param {keyof typeof languages} language
 * @returns {[text: string, kind: string][]}
 */
export function partsOf(line, language) {
  /** @type {[string, string][]} */
  const parts = [];
  let end = 0;
  for (const { 0: text, index, groups = {} } of line.matchAll(languages[language])) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    if (!kind) continue;
    parts.push([line.slice(end, index), ""], [text, kind]);
    end = index + text.length;
  }
  return [...parts, [line.slice(end), ""]];
}
