// The shapes of the API's answers, which docs/api.md describes. A variable is
// an index into Puzzle.variables: a cell, a letter or a carry.

/** @typedef {(number | null)[]} Values A value for each variable, or null for a blank. */
/** @typedef {{message: string, file?: string, line?: number, column?: number}} Fault */

/**
 * @typedef {object} Puzzle
 * @property {string} kind
 * @property {string} text Stands for the puzzle in every later request.
 * @property {string} title
 * @property {string} summary
 * @property {string[]} rules
 * @property {number} low
 * @property {number} high
 * @property {{name: string, helper: boolean, clues: string[], borrows?: boolean, range?: [number, number]}[]} variables
 * @property {Values} givens
 * @property {number[][]} units Sets of variables that must differ.
 * @property {Layout} layout
 * @property {Table[]} [tables] Only a model or formulas have these, and they have no board.
 */

/**
 * The unknowns of one name, which are the variables from `first` on, row by row.
 * @typedef {object} Table
 * @property {string} name
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {number} first
 * @property {boolean} atom
 * @property {Record<number, string>} [words] The names of its values.
 */

/** @typedef {{name: string, value: string}} Param */
/** @typedef {{name: string, puzzle: string, kind?: string}} Example */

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
 * @property {Example[]} examples
 * @property {Example[]} problems
 * @property {{kind: string, size: number, difficulties: string[]}[]} offers
 * @property {string[]} cardinalities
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
 * @property {{text: string, variables: number[]}} where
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
 * @property {number[][]} possible The values that each variable takes in some solution.
 * @property {boolean} complete Whether those are known to be all.
 * @property {{clue: string, variables: number[]}[]} conflict
 * @property {string[]} advice
 */

/**
 * @typedef {object} Answer
 * @property {Check["verdict"] | "optimal" | "found"} verdict
 * @property {Values} values
 * @property {string} [objective]
 * @property {string} [gap] The proved bound, and how far the objective is from it, in words.
 * @property {Shown[]} [shown]
 * @property {{rule: string, instance: string, cost: number}[]} [broken]
 * @property {string} [picture] An SVG.
 * @property {Fault} [fault] One in a show or draw statement.
 * @property {{name: string, line: number, lastLine: number, instances: string[]}[]} conflict
 */

/** @typedef {{title: string, header: string[] | null, rows: (string | number | boolean | null)[][]}} Shown */

/** @typedef {{puzzle: string, from?: string, params?: Record<string, string>, files?: Record<string, string>}} Problem */
/** @typedef {Problem & {encoding?: string, amo: string, cardinality?: string}} Compilation */

/**
 * @typedef {object} Clause
 * @property {number} number
 * @property {number[]} literals
 * @property {string} rule
 * @property {number[]} variables
 * @property {number[]} [from] For a learnt clause, the numbers of the clauses that were resolved.
 */

/**
 * What a literal says. It may fix its variable to a value, exclude one, or set a bound.
 * @typedef {object} Meaning
 * @property {string} text
 * @property {number} [variable]
 * @property {number} [is]
 * @property {number} [isNot]
 * @property {number} [atLeast]
 * @property {number} [atMost]
 * @property {{name: string, means: string}} [extra] Is set for a variable that the encoding added.
 */
/** @typedef {Record<number, Meaning>} Meanings */

/**
 * @typedef {object} Listing
 * @property {{variables: number, clauses: number, literals: number}} sizes
 * @property {number} matches
 * @property {{name: string, clauses: number}[]} rules
 * @property {string} [note]
 * @property {Clause[]} clauses
 * @property {Meanings} meanings
 */

/**
 * @typedef {object} TraceEvent
 * @property {"propagate" | "guess" | "conflict" | "backtrack" | "learn" | "backjump"} kind
 * @property {number} literal
 * @property {number} clause A key of Trace.clauses, or 0.
 * @property {number} depth How many guesses stand after the event.
 */

/**
 * @typedef {object} Trace
 * @property {"satisfiable" | "unsatisfiable" | "unknown"} verdict
 * @property {number[][]} candidates
 * @property {TraceEvent[]} events
 * @property {Values} [solution]
 * @property {string} [note]
 * @property {Record<number, Clause>} clauses
 * @property {Meanings} meanings
 */

/**
 * @typedef {object} Grade
 * @property {string} verdict
 * @property {string[]} notes
 * @property {{rule: string, implied: boolean | null}[]} [rules]
 * @property {Puzzle} puzzle
 * @property {{shows: string, text: string, candidates: number[][], variables: number[]}[]} counterexamples
 */

/**
 * Each route's request and answer.
 * @typedef {object} Routes
 * @property {[{}, Catalog]} catalog
 * @property {[Partial<Problem> & {text?: string, data?: string, number?: number, any?: boolean},
 *   {count: number, source?: string, warnings: string[], params?: Param[], puzzle?: Puzzle, fault?: Fault}]} read
 * @property {[{puzzle: string, number: number, values: Values}, {puzzle: string, text: string}]} edit
 * @property {[{puzzle: string}, {difficulty: string}]} rate
 * @property {[Problem, Answer]} answer
 * @property {[{kind: string, size: number, difficulty: string}, {puzzle: string}]} generate
 * @property {[{puzzle: string}, {verdict: Check["verdict"], values: number[]}]} solve
 * @property {[{puzzle: string, values: Values}, {wrong: number[]}]} review
 * @property {[{puzzle: string, values: Values}, {candidates: number[][]}]} candidates
 * @property {[{puzzle: string, values: Values, removed: Choice[]}, Explanation & {offer?: Step}]} hint
 * @property {[{puzzle: string}, Explanation]} explain
 * @property {[{puzzle: string, possible: boolean}, Check]} check
 * @property {[Compilation & {variable: number | null, rule: number | null, offset: number, limit: number}, Listing]} clauses
 * @property {[Compilation, {dimacs: string}]} dimacs
 * @property {[Compilation & {answer: string}, {values: number[] | null, solvable?: boolean}]} decode
 * @property {[Compilation & {learn: boolean}, Trace]} trace
 * @property {[Problem & {exercise: string, numbering: string, data: string, dataFrom: string}, Grade]} grade
 */

export {};
