package proof

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

func formula(t testing.TB, text string) *cnf.Formula {
	t.Helper()
	file, err := cnf.ReadDIMACS("formula", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Formula
}

func check(f *cnf.Formula, proof string) error {
	return Check(context.Background(), f, "proof", strings.NewReader(proof))
}

// square has no model, and no unit clause.
const square = "1 2 0 -1 2 0 1 -2 0 -1 -2 0"

func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ formula, proof, want string }{
		{square, "2 0\n0\n", ""},
		{square, "\ufeffc a comment\r\n2\r\n0\r\ns UNSATISFIABLE\r\n0", ""},
		{square, "2 2 0 0", ""},
		{square, "2 0", ""},
		{square, "a\x04\x00a\x00", ""},
		{square, "900000000 1 0\n900000000 -1 0\n-900000000 2 0\n900000000 0\n0\n", ""},
		{square, "5 2 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n", ""},
		{square, "a\x0a\x04\x00\x02\x04\x00a\x0c\x00\x0a\x06\x08\x00", ""},
		{square, "4 d 0\n5 3 0 0\n6 -3 2 0 1 2 0\n7 0 5 6 3 4 0\n", ""},
		{square, "c glucose\no proof DRUP\n2 0\n0\n", ""},
		{square, "%RUPD32 2 4\n2 0\n0\n", ""},
		{square, "a\x05\x04\x00\x02\x04\x00d\x02\x04\x00a\x06\x00\x0a\x06\x08\x00", ""},
		{square + " 1 2 0", "a\x06\x04\x00\x02\x04\x00a\x07\x00\x0c\x06\x08\x00", ""},
		{"1 0 -1 0", "", ""},
		{"0", "", ""},
		{square, "", "ends before"},
		{square, "0\n", "step 1, on line 1: the empty clause does not follow"},
		{square, "c\nd 2 1 0\n2 0\n0\n", "step 2, on line 3: the clause"},
		{square, "5 2 0 1 0\n", "end without a conflict"},
		{square, "5 2 0 1 9 0\n", "the hint 9 names no clause"},
		{square, "5 0 1 2 0\n", "clause 1 forces nothing"},
		{square, "4 2 0 1 2 0\n", "4 is not free"},
		{square, "4 d 1 0\n5 2 0 1 2 0\n", "the hint 1 names no clause"},
		{square, "5 2 0 1 2 0\n", "ends before"},
		{"1 2 0 -1 2 0", "-2 0\n0\n", `step 1, on line 1: the clause "-2 0" does not follow`},
		{"1 2 0 -1 2 0", "3 -2 0 0\n4 0 3 1 2 0\n", "resolvent with clause 1"},
		// Checkers that forget the clause but keep its literal have accepted this one.
		{"1 0", "d 1 0\n-1 0\n0\n", "step 2"},
	} {
		err := check(formula(t, c.formula), c.proof)
		if _, isFailure := errors.AsType[*Failure](err); (err == nil) != (c.want == "") || err != nil && (!isFailure || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q for %q: got %v, want %q", c.proof, c.formula, err, c.want)
		}
	}
}

func TestWhatCannotBeParsedIsNoFailure(t *testing.T) {
	for proof, want := range map[string]string{
		"2 x 0\n":                            `proof:1: expected a number such as 5 or -5, found "x"`,
		"c\n2":                               "proof:2: the proof is cut short",
		"a\x04\x00a\x84":                     "proof: step 2: the proof is cut short",
		"something else\n":                   "proof:1: expected a number",
		"c frat\no 1 1 2 0\na 5 2 0 l 1 2 0": "proof:2: this is FRAT",
		"o\x01\x02\x04\x00":                  "proof: this is FRAT",
		"pseudo-Boolean proof version 2.0":   "proof:1: this is a proof for VeriPB",
		"p cnf 2 4\n2 0\n0":                  "proof:1: this is a formula",
		"s SATISFIABLE\nv 1 2 0":             "proof:1: this is a solver's model",
	} {
		err := check(formula(t, square), proof)
		if _, isFailure := errors.AsType[*Failure](err); isFailure || !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", proof, err, want)
		}
	}
}

// refutedBy is unit propagation as a textbook has it, with the clause taken as false.
func refutedBy(clauses []cnf.Clause, clause cnf.Clause) bool {
	isFalse := map[cnf.Lit]bool{}
	for _, lit := range clause {
		if isFalse[lit] = true; isFalse[-lit] {
			return true
		}
	}
	for changed := true; changed; {
		changed = false
		for _, c := range clauses {
			open := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(c), func(l cnf.Lit) bool { return isFalse[l] }))))
			if len(open) == 0 {
				return true
			}
			if len(open) == 1 && !isFalse[-open[0]] {
				isFalse[-open[0]], changed = true, true
			}
		}
	}
	return false
}

func isRAT(clauses []cnf.Clause, lemma cnf.Clause) bool {
	return !slices.ContainsFunc(clauses, func(c cnf.Clause) bool {
		rest := slices.DeleteFunc(slices.Clone(c), func(l cnf.Lit) bool { return l == -lemma[0] })
		return len(rest) < len(c) && !refutedBy(clauses, slices.Concat(lemma, rest))
	})
}

func satisfiable(f *cnf.Formula) bool {
	values := make(cnf.Assignment, f.NumVars()+1)
	for bits := range 1 << f.NumVars() {
		for v := range f.NumVars() {
			values[v+1] = bits>>v&1 == 1
		}
		if f.Falsified(values) < 0 {
			return true
		}
	}
	return false
}

func randomClause(random *rand.Rand, vars, size int) (clause cnf.Clause) {
	for range size {
		clause = append(clause, cnf.Lit((1+random.IntN(vars))*(1-2*random.IntN(2))))
	}
	return clause
}

// randomProof adds random lemmas, some on new variables, until propagation refutes the
// formula. An honest proof has only lemmas that pass the textbook tests.
func randomProof(random *rand.Rand, f *cnf.Formula, honest bool) (text string, complete bool) {
	var clauses []cnf.Clause
	for _, clause := range f.Clauses() {
		clauses = append(clauses, clause)
	}
	for range 150 {
		if refutedBy(clauses, nil) {
			return text + "0\n", true
		}
		lemma, i := randomClause(random, f.NumVars()+2, 1+random.IntN(3)), random.IntN(len(clauses))
		rest := slices.Delete(slices.Clone(clauses), i, i+1)
		switch {
		case random.IntN(4) == 0 && (!honest || refutedBy(rest, clauses[i]) && len(clauses[i]) > 2 && !nearlyFalse(clauses, i)):
			text, clauses = text+"d "+clauses[i].String()+"\n", rest
		case refutedBy(clauses, lemma) || isRAT(clauses, lemma) || !honest && random.IntN(10) == 0:
			text, clauses = text+lemma.String()+"\n", append(clauses, lemma)
		}
		if len(clauses) == 0 {
			break
		}
	}
	return text + "0\n", false
}

// nearlyFalse reports whether a fact may rest on clause i, so that its deletion is ignored.
func nearlyFalse(clauses []cnf.Clause, i int) bool {
	return slices.ContainsFunc(clauses[i], func(lit cnf.Lit) bool { return refutedBy(clauses, cnf.Clause{lit}) })
}

func toBinary(text string) string {
	var proof []byte
	for line := range strings.Lines(text) {
		rest, deletion := strings.CutPrefix(line, "d")
		proof = append(proof, map[bool]byte{false: 'a', true: 'd'}[deletion])
		for word := range strings.FieldsSeq(rest) {
			n, _ := strconv.Atoi(word)
			code := 2 * n
			if n < 0 {
				code = 1 - 2*n
			}
			proof = binary.AppendUvarint(proof, uint64(code))
		}
	}
	return string(proof)
}

func TestRandomProofsAgainstBruteForce(t *testing.T) {
	random, accepted, rejected, withRAT := rand.New(rand.NewPCG(1, 2)), 0, 0, 0
	for round := range 240 {
		f := new(cnf.Formula)
		for range 14 + random.IntN(25) {
			f.Add(randomClause(random, 6, 3)...)
		}
		honest := round%2 == 0
		text, complete := randomProof(random, f, honest)
		r, err := Refute(t.Context(), f, "proof", strings.NewReader(text))
		if (err == nil) != (check(f, toBinary(text)) == nil) {
			t.Fatalf("text and binary differ on\n%v%s", f, text)
		}
		if err != nil {
			if rejected++; honest && complete {
				t.Fatalf("%v\n%v%s", err, f, text)
			}
			continue
		}
		var lrat strings.Builder
		if err := errors.Join(r.WriteLRAT(&lrat), check(f, lrat.String())); err != nil || satisfiable(f) {
			t.Fatalf("%v, or the formula has a model\n%v%s\n%s", err, f, text, &lrat)
		}
		if accepted++; slices.ContainsFunc(r.Lemmas, func(l Lemma) bool { return len(l.Hints) == 0 || slices.Min(l.Hints) < 0 }) {
			withRAT++
		}
		for changed := range f.NumClauses() {
			if other := withClause(f, changed, randomClause(random, 6, 3)); satisfiable(other) && (check(other, text) == nil || check(other, lrat.String()) == nil) {
				t.Fatalf("a formula with a model is refuted\n%v%s\n%s", other, text, &lrat)
			}
		}
	}
	if accepted < 30 || rejected < 30 || withRAT < 5 {
		t.Errorf("too few of a kind: %d accepted, %d with RAT steps, %d rejected", accepted, withRAT, rejected)
	}
}

func withClause(f *cnf.Formula, changed int, replacement cnf.Clause) *cnf.Formula {
	other := new(cnf.Formula)
	for i, clause := range f.Clauses() {
		if i == changed {
			clause = replacement
		}
		other.Add(clause...)
	}
	return other
}

func pigeonhole(holes int) *cnf.Formula {
	f := new(cnf.Formula)
	for pigeon := range holes + 1 {
		var somewhere cnf.Clause
		for hole := 1; hole <= holes; hole++ {
			somewhere = append(somewhere, cnf.Lit(pigeon*holes+hole))
			for other := range pigeon {
				f.Add(cnf.Lit(-pigeon*holes-hole), cnf.Lit(-other*holes-hole))
			}
		}
		f.Add(somewhere...)
	}
	return f
}

func TestCadicalsProofs(t *testing.T) {
	cadical, f, dir := testenv.Program(t, "cadical"), pigeonhole(7), t.TempDir()
	input, output := filepath.Join(dir, "formula"), filepath.Join(dir, "proof")
	if err := os.WriteFile(input, []byte(f.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"--binary", "--no-binary"} {
		_ = exec.Command(cadical, "-q", format, input, output).Run() // its status is 20
		proof, err := os.ReadFile(output)
		if err != nil {
			t.Fatal(err)
		}
		if err := check(f, string(proof)); err != nil {
			t.Errorf("%s: %v", format, err)
		}
		if check(f, string(proof[:len(proof)/2])) == nil || check(withClause(f, 0, cnf.Clause{1, -1}), string(proof)) == nil {
			t.Errorf("%s: half a proof, or a proof of another formula, is accepted", format)
		}
		if format == "--no-binary" {
			lines := bytes.SplitAfter(proof, []byte("\n"))
			damaged := slices.Concat(lines[:20], [][]byte{[]byte("1 0\n2 0\n")}, lines[20:len(lines)/4], [][]byte{[]byte("0\n")})
			if err := check(f, string(bytes.Join(damaged, nil))); !strings.Contains(fmt.Sprint(err), "on line 21") {
				t.Errorf("the first bad step is on line 21, but got %v", err)
			}
		}
	}
}

func TestCheckingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Check(ctx, pigeonhole(3), "proof", strings.NewReader("0")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{"2 0\nd 1 2 0\n-3 0\n0\n", "a\x04\x00d\x02\x04\x00a\x00", "5 2 0 1 2 0\n5 d 1 0\n6 -3 0 -4 3 0\n7 0 5 3 4 0\n"} {
		f.Add(seed)
	}
	hasModel := formula(f, "1 2 0 -1 2 0 1 -2 0 -1 -2 3 0")
	f.Fuzz(func(t *testing.T, proof string) {
		if check(hasModel, proof) == nil {
			t.Error("a formula with a model is refuted")
		}
	})
}

// FuzzSteps spends no time on malformed text: any bytes are a small formula and a
// well-formed proof. Whatever is accepted must have no model, as DRAT and as LRAT.
func FuzzSteps(f *testing.F) {
	f.Add([]byte("\x01\x02\x00\x09\x02\x00\x01\x0a\x00\x09\x0a\x00"), []byte("\x02\x00\x08\x01\x02\x00\x00"), []byte{1, 2, 0, 5, 3, 4})
	f.Add([]byte("\x01\x02\x00\x09\x02\x00\x01\x0a\x00"), []byte("\x06\x01\x00\x0e\x0a\x00\x00"), []byte{0, 0xfc, 1, 0, 4, 5})
	f.Fuzz(func(t *testing.T, clauses, steps, hints []byte) {
		given := new(cnf.Formula)
		given.NewVars(7)
		for _, step := range stepsOf(clauses) {
			given.Add(step.clause...)
		}
		var drat, lrat strings.Builder
		fmt.Fprintln(&lrat, given.NumClauses(), "d 0")
		for i, step := range stepsOf(steps) {
			var own []byte
			own, hints, _ = bytes.Cut(hints, []byte{0})
			if id := given.NumClauses() + i + 1; step.deletion {
				fmt.Fprintln(&drat, "d", step.clause)
				fmt.Fprint(&lrat, id, " d")
			} else {
				fmt.Fprintln(&drat, step.clause)
				fmt.Fprint(&lrat, id, " ", step.clause)
			}
			for _, hint := range own {
				fmt.Fprint(&lrat, " ", int8(hint))
			}
			fmt.Fprintln(&lrat, " 0")
		}
		r, err := Refute(t.Context(), given, "proof", strings.NewReader(drat.String()))
		if (err == nil || check(given, lrat.String()) == nil) && satisfiable(given) {
			t.Fatalf("a formula with a model is refuted\n%v%s\n%s", given, &drat, &lrat)
		}
		if lrat.Reset(); err == nil {
			if err := errors.Join(r.WriteLRAT(&lrat), check(given, lrat.String())); err != nil {
				t.Fatalf("%v\n%v%s\n%s", err, given, &drat, &lrat)
			}
		}
	})
}

type fuzzedStep struct {
	clause   cnf.Clause
	deletion bool
}

// stepsOf reads a variable and a sign from each byte. The variable 0 ends a step, or with
// the sign makes it a deletion.
func stepsOf(data []byte) (steps []fuzzedStep) {
	var step fuzzedStep
	for _, b := range data {
		switch lit, negative := cnf.Lit(b&7), b&8 != 0; {
		case lit == 0 && negative:
			step.deletion = true
		case lit == 0:
			steps, step = append(steps, step), fuzzedStep{}
		case negative:
			step.clause = append(step.clause, -lit)
		default:
			step.clause = append(step.clause, lit)
		}
	}
	return steps
}
