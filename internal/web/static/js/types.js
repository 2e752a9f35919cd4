// The shapes of the API's answers, which docs/api.md describes. A variable is
// an index into Puzzle.variables: a cell, a letter or a carry.

/** @typedef {(number | null)[]} Values A value for each variable, or null for a blank. */
/** @typedef {{message: string, line?: number, column?: number}} Fault */

/**
 * @typedef {object} Puzzle
 * @property {string} kind
 * @property {string} text Stands for the puzzle in every later request.
 * @property {string} title
 * @property {string} summary
 * @property {string[]} rules
 * @property {number} low
 * @property {number} high
 * @property {{name: string, helper: boolean, clues: string[]}[]} variables
 * @property {Values} givens
 * @property {number[][]} units Sets of variables that must differ.
 * @property {Layout} layout
 */

/**
 * @typedef {object} Layout
 * @property {number} rows
 * @property {number} columns
 * @property {{row: number, column: number, variable: number}[]} slots
 * @property {{row: number, column: number, text: string}[]} signs
 * @property {number[]} lines The rows that have a line above them.
 * @property {Drawing} [drawing]
 */

/** @typedef {{bounds: {x: number, y: number, width: number, height: number}, shapes: Shape[]}} Drawing */

/**
 * @typedef {object} Shape
 * @property {"line" | "polygon" | "circle" | "text"} kind
 * @property {[number, number][]} points
 * @property {number} [radius]
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {number} [width]
 * @property {number} [dash]
 * @property {string} [text]
 * @property {number} [size]
 * @property {boolean} [bold]
 * @property {string} [anchor]
 */

/** @typedef {{number: number, difficulty: string, rating: number, puzzle: string}} Level */

/**
 * @typedef {object} Catalog
 * @property {Level[]} levels
 * @property {{name: string, puzzle: string}[]} examples
 * @property {string[]} kinds
 * @property {number[]} sizes
 * @property {string[]} difficulties
 * @property {string[]} encodings
 * @property {string[]} amo
 * @property {string[]} exercises
 */

/** @typedef {{variable: number, value: number}} Choice */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {string[]} chain The links of a longer argument, indented by depth.
 * @property {number[]} because
 * @property {Choice[]} pattern
 * @property {Choice[]} place
 * @property {Choice[]} eliminate
 */

/** @typedef {{values: Values, candidates: number[][], steps: Step[], stopped?: string}} Explanation */

/**
 * @typedef {object} Check
 * @property {"unique" | "several" | "none"} verdict
 * @property {Values} values What all solutions share.
 * @property {number[][]} solutions
 * @property {number[]} open
 * @property {{clue: string, variables: number[]}[]} conflict
 * @property {string[]} advice
 */

/** @typedef {{puzzle: string, encoding: string, amo: string}} Compilation */
/** @typedef {{number: number, literals: number[], rule: string, variables: number[]}} Clause */

/**
 * What a literal says. It may fix its variable to a value, or exclude one.
 * @typedef {{text: string, variable?: number, is?: number, isNot?: number}} Meaning
 */
/** @typedef {Record<number, Meaning>} Meanings */

/**
 * @typedef {object} Listing
 * @property {{variables: number, clauses: number, literals: number}} sizes
 * @property {number} matches
 * @property {Clause[]} clauses
 * @property {Meanings} meanings
 */

/**
 * @typedef {object} TraceEvent
 * @property {"propagate" | "guess" | "conflict" | "backtrack"} kind
 * @property {number} literal
 * @property {number} clause A key of Trace.clauses, or 0.
 * @property {number} depth How many guesses stand after the event.
 */

/**
 * @typedef {object} Trace
 * @property {"satisfiable" | "unsatisfiable" | "unknown"} verdict
 * @property {number[][]} candidates
 * @property {TraceEvent[]} events
 * @property {Record<number, Clause>} clauses
 * @property {Meanings} meanings
 */

/**
 * @typedef {object} Grade
 * @property {string} verdict
 * @property {string[]} notes
 * @property {Puzzle} puzzle
 * @property {{shows: string, text: string, candidates: number[][], variables: number[]}[]} counterexamples
 */

/**
 * Each route's request and answer.
 * @typedef {object} Routes
 * @property {[{}, Catalog]} catalog
 * @property {[{text?: string, data?: string, number?: number},
 *   {count: number, source?: string, warnings: string[], puzzle?: Puzzle, fault?: Fault}]} read
 * @property {[{puzzle: string, values: Values}, {puzzle: string}]} edit
 * @property {[{kind: string, size: number, difficulty: string}, {puzzle: string}]} generate
 * @property {[{puzzle: string}, {verdict: Check["verdict"], values: number[]}]} solve
 * @property {[{puzzle: string, values: Values}, {wrong: number[]}]} review
 * @property {[{puzzle: string, values: Values}, {candidates: number[][]}]} candidates
 * @property {[{puzzle: string, values: Values}, Explanation]} hint
 * @property {[{puzzle: string}, Explanation]} explain
 * @property {[{puzzle: string}, Check]} check
 * @property {[Compilation & {variable: number | null, offset: number, limit: number}, Listing]} clauses
 * @property {[Compilation, {dimacs: string}]} dimacs
 * @property {[Compilation & {answer: string}, {values: number[] | null}]} decode
 * @property {[Compilation, Trace]} trace
 * @property {[{exercise: string, numbering: string, puzzle: string, data: string}, Grade]} grade
 */

export {};
