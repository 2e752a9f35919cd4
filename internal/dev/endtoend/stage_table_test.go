package endtoend

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conquer"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/internal/engine/maxsat"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/minizinc"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/flatzinc"
	"github.com/clausal-sat/clausal/internal/read/icnf"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/sat/count"
	"github.com/clausal-sat/clausal/internal/sat/lookahead"
	"github.com/clausal-sat/clausal/internal/sat/proof"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
	"github.com/clausal-sat/clausal/internal/teach/compare"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/teach/implication"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// notStages lists the other packages, by the reason why they need no row.
var notStages = map[string][]string{
	"it holds data, or makes one pass over what a stage has already fitted into memory": {
		"model", "meta", "decode", "examples", "figure", "header", "kind", "kind/builtin", "limit", "puzzles", "read/reading",
		"cmd/site", "abort", "lists", "text/english", "compile/bitset", "partition", "teach/lookup", "write", "write/jsonl", "write/render", "write/view",
	},
	"it works on one puzzle, whose size has a limit in docs/limits.md": {
		"puzzles/cryptarithm", "puzzles/queens", "puzzles/sudoku", "compile/combination",
		"read/fpuzzles", "read/hodoku", "read/iss", "read/killertext", "read/lenient", "read/link", "read/opensudoku", "read/wording",
		"text/dialect", "text/gridtext", "text/lzstring", "text/typo",
	},
	"it reads one file of tables, whose cells and bytes have limits": {"text/sheet"},
	"it gives up after a fixed amount of work":                       {"compile/tabulate", "language/machine"},
	"it passes the context on to stages, and keeps little itself": {
		"clausal", "cmd/clausal", "batch", "batch/runs", "engine", "engine/answer", "engine/choose", "engine/classic",
		"read/modelfile", "web", "web/api", "roundtrip",
	},
	"it is a part of a stage that has a row": {
		"cnf", "text/source", "text/dimacs", "read/wcnf", "compile/bounds", "compile/presolve", "compile/atmostone", "compile/emit", "compile/encoder", "engine/lazy", "compile/integer",
		"compile/linear", "lp", "engine/relax", "engine/optimize/local", "engine/optimize/part", "engine/optimize/shape",
	},
}

func stages(t *testing.T) map[string]stage {
	t.Helper()
	const hard, huge = "var v(1..21) in 1..20\nforall i in 1..21, j in 1..21 where i < j: v(i) != v(j)\n", "var v(1..1500) in 1..1500\ndistinct(v)\n"
	hardProblem, hugeProblem := loaded(t, hard), loaded(t, huge)
	hardModel, hugeModel := must(hardProblem.Model()), must(hugeProblem.Model())
	hardFormula := must(encode.Encode(t.Context(), hardModel, encode.Options{})).Formula
	hugeFormula := new(cnf.Formula)
	for v := cnf.Lit(1); v < 1_000_000; v += 2 {
		hugeFormula.Add(v, v+1)
	}
	hugeTheory := theoryOf(hugeFormula)
	tour := must(loaded(t, "var next(1..1500) in 1..1500\ncircuit(next)\n").Model())
	manyVariables := must(loaded(t, "var v(1..30000) in 1..3\nv(1) < v(2)\n").Model())
	longSum := must(loaded(t, "var v(1..30000) in 0..1000\nsum(v) = 1234567\n").Model())
	manyStates, manyOverlaps := counter(), overlappingGroups()

	// These make the two jobs of a stage from one function.
	ofModel := func(run func(context.Context, *model.Model) error) stage {
		return stage{long: with(hardModel, run), large: with(hugeModel, run)}
	}
	ofFormula := func(run func(context.Context, *cnf.Formula) error) stage {
		return stage{long: with(hardFormula, run), large: with(hugeFormula, run)}
	}
	ofText := func(long, large string) stage {
		run := func(ctx context.Context, text string) error {
			return errorOf(ground.Load(ctx, "m.clausal", text, ground.Options{}))
		}
		return stage{long: with(long, run), large: with(large, run)}
	}
	growing := func(run job) stage { return stage{long: run, large: run} }
	flatZinc := func() io.Reader {
		var text strings.Builder
		for i := range 200 {
			fmt.Fprintf(&text, "array [1..20000] of var 1..9: x%d;\n", i)
		}
		return strings.NewReader(text.String() + "solve satisfy;\n")
	}

	return map[string]stage{
		"read": {bounded: "it yields each puzzle as it comes", long: func(ctx context.Context) (err error) {
			for item := range read.Items("list.txt", endless("", func(int) string { return "1..............." }), read.Options{Context: ctx}) {
				err = item.Err
			}
			return err
		}},
		"read/theory DIMACS": {bounded: "the text has a limit, and package cnf asks with no context", long: func(ctx context.Context) error {
			return errorOf(theory.ReadDIMACS(ctx, "f.cnf", source.Until(ctx, endless("", func(int) string { return "1 2 3 0" }))))
		}},
		"read/theory formulas": growing(with(strings.Repeat("a & b | d & e\n", 300_000), func(ctx context.Context, text string) error {
			return errorOf(theory.ReadFormulas(ctx, "f.txt", strings.NewReader(text), theory.Tseitin))
		})),
		"read/flatzinc": growing(func(ctx context.Context) error { return errorOf(flatzinc.Load(ctx, "f.fzn", flatZinc())) }),
		"read/icnf": growing(func(ctx context.Context) error {
			return errorOf(icnf.Read(ctx, "f.icnf", endless("p inccnf\n", func(int) string { return "a 1 2 3 0" })))
		}),
		"read/pb WCNF": growing(func(ctx context.Context) error {
			return errorOf(pb.ReadWCNF(ctx, "f.wcnf", endless("", func(int) string { return "5 1 2 3 0" })))
		}),
		"read/pb OPB": growing(func(ctx context.Context) error {
			return errorOf(pb.ReadOPB(ctx, "f.opb", endless("", func(int) string { return "+1 x1 +2 x2 = 2;" })))
		}),
		"minizinc": {
			long: func(ctx context.Context) error {
				var out strings.Builder
				if err := minizinc.Solve(ctx, &out, "f.fzn", flatZinc(), minizinc.Options{}); err != nil || !strings.Contains(out.String(), "UNKNOWN") {
					return err
				}
				return ctx.Err() // MiniZinc is told so in its own words
			},
			large: func(ctx context.Context) error {
				return minizinc.Solve(ctx, io.Discard, "f.fzn", flatZinc(), minizinc.Options{})
			},
		},
		"language": growing(with(strings.Repeat("a or b\n", 400_000), func(ctx context.Context, text string) error {
			return errorOf(language.ParseModel(ctx, must(language.NewSource("m.clausal", text))))
		})),
		"language/ground": ofText("atom a\nforall i in 1..14000, j in 1..14000 where i * j % 7 = 9: a\n", "atom a(1..1500)\nforall i in 1..1500, j in 1..1500: a(i) or a(j)\n"),

		"compile/diagram": growing(func(ctx context.Context) error {
			return errorOf(diagram.OfAutomaton(ctx, manyStates.Rules()[0].Constraint.(model.Automaton), manyStates.Domains()))
		}),
		"compile/propagate": growing(func(ctx context.Context) error { return errorOf(propagate.Run(ctx, manyOverlaps)) }),
		"compile/lower":     growing(func(ctx context.Context) error { return errorOf(encode.Encode(ctx, tour, encode.Options{})) }),
		"compile/sum":       growing(func(ctx context.Context) error { return errorOf(encode.Encode(ctx, longSum, encode.Options{})) }),
		"encode":            growing(func(ctx context.Context) error { return errorOf(encode.Encode(ctx, hugeModel, encode.Options{})) }),

		"solver": ofFormula(func(ctx context.Context, f *cnf.Formula) error { return errorOf(solver.Gini{}.Load(f).Solve(ctx)) }),
		"sat/cdcl": ofFormula(func(ctx context.Context, f *cnf.Formula) error {
			_, _, err := cdcl.New(f, cdcl.Options{Workers: 2}).Solve(ctx)
			return err
		}),
		"sat/count": ofFormula(func(ctx context.Context, f *cnf.Formula) error {
			return errorOf(count.Models(ctx, f, nil, func(ctx context.Context, assumptions []cnf.Lit) (cnf.Assignment, error) {
				result, err := solver.Gini{}.Load(f).Solve(ctx, assumptions...)
				return result.Assignment, err
			}))
		}),
		"sat/lookahead": ofFormula(func(ctx context.Context, f *cnf.Formula) error { return errorOf(lookahead.Split(ctx, f, 100_000)) }),
		"sat/proof": growing(func(ctx context.Context) error {
			return proof.Check(ctx, hardFormula, "p.drat", endless("", func(i int) string { return fmt.Sprint(1+i%400, " 1 2 3 0") }))
		}),

		"engine/sat": ofModel(func(ctx context.Context, m *model.Model) error {
			return errorOf(clausal.Count(ctx, m, clausal.Options{Engine: "gini"}))
		}),
		"engine/certify": ofModel(func(ctx context.Context, m *model.Model) error {
			return errorOf(clausal.Count(ctx, m, clausal.Options{Certify: true}))
		}),
		"engine/conquer": ofFormula(func(ctx context.Context, f *cnf.Formula) error {
			return errorOf(conquer.Job{Formula: f, Cubes: [][]cnf.Lit{{1}, {-1}}, Workers: 2}.Solve(ctx, must(choose.Decide(choose.Request{}))))
		}),
		"engine/maxsat": ofFormula(func(ctx context.Context, f *cnf.Formula) error {
			p := maxsat.Problem{Hard: f, Soft: new(cnf.Formula)}
			return errorOf(p.Best(ctx, must(choose.Decide(choose.Request{})).IncrementalOn(1), nil, func(optimize.Improvement) {}))
		}),
		"engine/conflict": ofModel(func(ctx context.Context, m *model.Model) error {
			return errorOf(clausal.Conflict(ctx, m, clausal.Options{}))
		}),
		"engine/optimize": ofModel(func(ctx context.Context, m *model.Model) error {
			m = m.Extend()
			m.Minimize(model.Var(0))
			return errorOf(clausal.Optimize(ctx, m, clausal.Options{}, nil))
		}),
		"engine/search": {
			long: func(ctx context.Context) error {
				return errorOf(search.Engine{}.Count(ctx, engine.Query{Model: hardModel}))
			},
			large: func(ctx context.Context) error {
				return errorOf(search.Engine{}.Count(ctx, engine.Query{Model: manyOverlaps}))
			},
		},
		"engine/kernel": {bounded: "a grid has 81 cells", long: func(ctx context.Context) error {
			return errorOf(kernel.CountParallel(ctx, new(kernel.Grid), 0, 1))
		}},

		"setter/check": {
			long:  func(ctx context.Context) error { return errorOf(check.Run(ctx, hardProblem, check.Options{})) },
			large: func(ctx context.Context) error { return errorOf(check.Run(ctx, hugeProblem, check.Options{})) },
		},
		"setter/explain": {
			long:  func(ctx context.Context) error { return lastError(explain.Steps(ctx, hardModel)) },
			large: func(ctx context.Context) error { return lastError(explain.Steps(ctx, manyVariables)) },
		},
		"setter/generate": {bounded: "it keeps one grid", long: func(ctx context.Context) error {
			return lastError(generate.Sudoku(ctx, generate.Options{Size: 25, Minimal: true}))
		}},
		"teach/compare": ofModel(func(ctx context.Context, m *model.Model) error {
			return errorOf(compare.Run(ctx, []*model.Model{m}, compare.Plan{Solvers: []compare.Solver{{Name: "gini", Solver: solver.Gini{}}}}))
		}),
		"teach/grade": {
			long: func(ctx context.Context) error {
				exercise, err := grade.Of(ctx, read.Item{Puzzle: hardProblem})
				if err == nil {
					_, err = exercise.Grade(ctx, "f.cnf", theoryOf(hardFormula), grade.Options{})
				}
				return cmp.Or(err, ctx.Err()) // the report says "undecided"
			},
			large: func(ctx context.Context) error {
				exercise := must(grade.OfPuzzle(t.Context(), must(clausal.Parse("size: 4"))))
				return errorOf(exercise.Grade(ctx, "f.cnf", hugeTheory, grade.Options{}))
			},
		},
		"teach/implication": ofModel(func(ctx context.Context, m *model.Model) error {
			return errorOf(implication.Solve(ctx, solver.Gini{}, m))
		}),
		"teach/logic": ofFormula(func(ctx context.Context, f *cnf.Formula) error {
			return errorOf(logic.Count(ctx, &theory.Theory{Formula: f}, solver.Gini{}, 0))
		}),
	}
}

// counter has an automaton that remembers all that it has read.
func counter() *model.Model {
	m, a := new(model.Model), model.Automaton{Accepts: func(int) bool { return true }}
	for range 40 {
		a.Vars = append(a.Vars, m.NewBool("bit"))
	}
	a.Step = func(state, _, value int) (int, bool) { return 2*state + value, true }
	m.Require("count", a)
	return m
}

// overlappingGroups has thousands of groups, of which every two meet.
func overlappingGroups() *model.Model {
	m := new(model.Model)
	a, b := m.NewVar("a", model.Range(1, 9)), m.NewVar("b", model.Range(1, 9))
	for range 3000 {
		m.Require("group", model.AllDifferent{Vars: []model.Var{a, b, m.NewVar("c", model.Range(1, 9))}})
	}
	return m
}

func loaded(t *testing.T, text string) *ground.Problem {
	t.Helper()
	return must(ground.Load(t.Context(), "m.clausal", text, ground.Options{}))
}

func theoryOf(f *cnf.Formula) *theory.Theory {
	return must(theory.ReadDIMACS(context.Background(), "f.cnf", strings.NewReader(f.String())))
}

func with[T any](input T, run func(context.Context, T) error) job {
	return func(ctx context.Context) error { return run(ctx, input) }
}

func errorOf[T any](_ T, err error) error { return err }

func lastError[T any](results iter.Seq2[T, error]) (last error) {
	for _, err := range results {
		last = err
	}
	return last
}
