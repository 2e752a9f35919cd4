// Prints a line of JSON for each puzzle in the collections of Interactive Sudoku Solver,
// whose folder is the first argument. Given the names of puzzles on its input, it also
// times the peer on each of those, from the string to the proof that there is no second
// solution. The second argument is the limit in milliseconds, past which the count is -1.
import { readFileSync } from "node:fs";
import { createContext, Script } from "node:vm";
import { pathToFileURL } from "node:url";

const peer = (path) => import(pathToFileURL(`${process.argv[2]}/${path}`) + (globalThis.self?.VERSION_PARAM ?? ""));
const { loadPuzzle } = await peer("tools/lib/puzzle_runner.js");
const collections = await peer("data/collections.js");
const { DISPLAYED_EXAMPLES, resolvePuzzleConfig } = await peer("data/example_puzzles.js");
const { SudokuParser } = await peer("js/sudoku_parser.js");
const { SudokuBuilder } = await peer("js/solver/sudoku_builder.js");

// Only a script in a context can be stopped from outside.
const context = createContext({});
const script = new Script("count()");

const timed = new Set(readFileSync(0, "utf8").split("\n"));
const seen = new Set();
for (const [collection, entries] of [...Object.entries(collections), ["DISPLAYED_EXAMPLES", DISPLAYED_EXAMPLES]]) {
  for (const [i, entry] of Array.isArray(entries) ? entries.entries() : []) {
    const config = entries.configFor?.(entry) ?? resolvePuzzleConfig(entry);
    const name = config.name && config.name !== config.input ? config.name : `${collection} ${i + 1}`;
    if (seen.has(name)) continue;
    seen.add(name);
    let { input } = await loadPuzzle(config);
    if (input !== config.input) input += config.extraConstraints ?? "";
    const puzzle = { name, input, solution: typeof config.solution === "string" ? config.solution : "" };
    if (timed.has(name)) {
      context.count = () => SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(input))).countSolutions(2);
      const start = performance.now();
      try {
        puzzle.count = script.runInContext(context, { timeout: Number(process.argv[3]) });
      } catch (error) {
        if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        puzzle.count = -1;
      }
      puzzle.milliseconds = performance.now() - start;
    }
    console.log(JSON.stringify(puzzle));
  }
}
