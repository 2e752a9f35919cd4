package fpuzzles

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestWhatWasReadIsWrittenBack(t *testing.T) {
	for fields := range meanings {
		p := mustParse(t, small(fields))
		for _, write := range []func(*sudoku.Puzzle) (string, error){JSON, Link, SudokuPadLink} {
			text, err := write(p)
			if err != nil {
				t.Fatalf("%s: %v", fields, err)
			}
			again, err := Parse(text)
			if err != nil || again.Unapplied != nil {
				t.Fatalf("%s: %v, %v", text, again, err)
			}
			// f-puzzles has a thermometer for "less".
			if got, want := summary(again), strings.ReplaceAll(summary(p), "less", "thermo"); got != want {
				t.Errorf("%s came back as %s", want, got)
			}
		}
	}
}

func solutions(t *testing.T, p *sudoku.Puzzle) []string {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	keys, err := modeltest.Keys(m, engine.Solutions(t.Context(), search.Engine{}, engine.Query{Model: m}))
	if err != nil {
		t.Fatal(err)
	}
	return keys
}

func clue(key string, number int, names string, values ...int) sudoku.Clue {
	c := sudoku.Clue{Key: key, Number: number, Values: values}
	for name := range strings.FieldsSeq(names) {
		cell, _ := sudoku.ParseCell(name)
		c.Cells = append(c.Cells, cell)
	}
	return c
}

func TestWhatHasNoFieldOfItsOwnKeepsItsSolutions(t *testing.T) {
	changes := []func(*sudoku.Puzzle){
		func(p *sudoku.Puzzle) { p.Box = sudoku.Box{} },
		func(p *sudoku.Puzzle) { p.Box = sudoku.Box{Rows: 4, Columns: 1} },
		func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{clue("distinct", 0, "r1c1 r2c3 r3c2")} },
		func(p *sudoku.Puzzle) {
			p.Clues = []sudoku.Clue{clue("odd", 0, "r1c1 r2c3"), clue("less", 0, "r4c4 r1c1")}
		},
		func(p *sudoku.Puzzle) {
			p.Clues = []sudoku.Clue{clue("sum", 7, "r3c3 r4c2 r2c4"), clue("sum", 1, "r1c1")}
		},
		func(p *sudoku.Puzzle) {
			p.Clues = []sudoku.Clue{clue("candidates", 0, "r1c1", 1, 2, 3), clue("candidates", 0, "r1c1", 2, 3, 4)}
		},
	}
	for _, name := range sudoku.RuleNames() {
		changes = append(changes, func(p *sudoku.Puzzle) { p.Rules = []string{name} })
	}
	for _, change := range changes {
		p := mustParse(t, `{"size":4}`)
		change(p)
		text, err := JSON(p)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := solutions(t, mustParse(t, text)), solutions(t, p); !slices.Equal(got, want) {
			t.Errorf("%s has %d solutions, want %d", text, len(got), len(want))
		}
	}
}

func TestJSONHasTheTypesThatTheSitesExpect(t *testing.T) {
	p := mustParse(t, small(grid("{}", "{'value':3,'given':true}")))
	p.Clues = []sudoku.Clue{clue("sandwich", 0, "r0c1"), clue("renban", 0, "r1c1 r1c2"), clue("quad", 0, "r1c1 r1c2 r2c1 r2c2", 2)}
	want := small(grid("{}", "{'value':3,'given':true}") +
		",'line':[{'lines':[['R1C1','R1C2']],'outlineC':'#E39AE8','width':0.35,'fromConstraint':'Renban'}]" +
		",'quadruple':[{'cells':['R1C1','R1C2','R2C1','R2C2'],'values':[2]}]" +
		",'renban':[{'lines':[['R1C1','R1C2']]}],'sandwichsum':[{'cell':'R0C1','value':'0'}]")
	if got, err := JSON(p); got != want || err != nil {
		t.Errorf(" got %s, %v\nwant %s", got, err, want)
	}
}

func TestWhatCannotBeStatedIsRefused(t *testing.T) {
	with := func(rules []string, clues ...sudoku.Clue) *sudoku.Puzzle {
		p := mustParse(t, `{"size":4}`)
		p.Rules, p.Clues = rules, clues
		return p
	}
	for want, p := range map[string]*sudoku.Puzzle{
		"a samurai":         sudoku.NewSamurai(),
		"sum 3 r1c1 r2c2":   with(nil, clue("sum", 3, "r1c1 r2c2")),
		"sum 3 r1c2 r1c2":   with(nil, clue("sum", 3, "r1c2 r1c2")),
		"cage 0 r1c1":       with(nil, clue("cage", 0, "r1c1")),
		"no candidate left": with(nil, clue("candidates", 0, "r1c1", 1), clue("candidates", 0, "r1c1", 2)),
		"non-consecutive":   with([]string{"non-consecutive"}, clue("white-dot", 0, "r1c1 r1c2")),
	} {
		if _, err := Link(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// What is read must be a valid puzzle, and what is written must be readable.
func FuzzParse(f *testing.F) {
	for fields := range meanings {
		f.Add(small(fields))
	}
	f.Add("https://sudokupad.app/?puzzleid=fpuzzlesN4IgzglgXgpiBcAWAvkA")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		if _, err := p.Model(); err != nil {
			t.Fatal(err)
		}
		written, err := JSON(p)
		if err != nil {
			return
		}
		again := mustParse(t, written)
		if again.Title != p.Title || !reflect.DeepEqual(again.Givens, p.Givens) || !slices.Equal(again.Rules, p.Rules) {
			t.Errorf("%s came back as %s", text, written)
		}
	})
}
