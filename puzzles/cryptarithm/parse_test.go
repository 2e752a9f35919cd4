package cryptarithm_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

func parse(t *testing.T, text string, o cryptarithm.Options) *cryptarithm.Puzzle {
	t.Helper()
	p, err := cryptarithm.Parse(text, o)
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return p
}

const money = "SEND + MORE = MONEY"

var spellings = map[string]string{
	"send+more==money":                      money,
	"\ufeff Send\u00a0+\tMore = Money;\r\n": money,
	"ＳＥＮＤ＋ＭＯＲＥ＝ＭＯＮＥＹ":                       money,
	"SEND +\nMORE\n= MONEY # Dudeney":       money,
	"été + e\u0301TÉ = ÉE":                  "ÉTÉ + ÉTÉ = ÉE",
	"один + ОДИН = много":                   "ОДИН + ОДИН = МНОГО",
	"σς + Σ = 学习":                           "ΣΣ + Σ = 学习",
	"\u1112\u1161\u11ab + 한 = 글":            "한 + 한 = 글",
	"A×B÷C−D·E=F%G":                         "A * B / C - D * E = F % G",
	"A**2+B²=(-C)^10":                       "A ^ 2 + B ^ 2 = (-C) ^ 10",
	"A≤B<>C&&A≥1;B≠2\nC>0":                  "A <= B != C; A >= 1; B != 2; C > 0",
	"A1+007=B2":                             "A1 + 007 = B2",
	"BASE + DIGITS = ZEROS":                 "BASE + DIGITS = ZEROS",
	"Base 16; A=B; digits 1-3, 5,a-f":       "A = B; base 16; digits 1-3,5,10-15",
	"A=B; leading-zeros; digits 0-9":        "A = B; leading zeros",

	"  SEND\n+ MORE\n------\n MONEY\n":                money,
	"  S E N D\n+ M O R E\n─────────\nM O N E Y\n===": money,
	"SEND +\nMORE\n____\n= MONEY":                     money,
	"SEND\r\nMORE +\r\n=====\r\nMONEY\r\n":            money,
	"SEND\nMORE\n----- +\nMONEY":                      money,
	" A\n B\n+C\n--\nDE\nD = 1":                       "A + B + C = DE; D = 1",
	" A\n+B\n--\nDE; base 8":                          "A + B = DE; base 8",
	"base 8\n A\n+B\n--\nDE":                          "A + B = DE; base 8",
	" AB\n- C\n---\n  D":                              "AB - C = D",
	" AB\n  C\n---- -\n  D":                           "AB - C = D",
	" AB\n  C\n---- ×\n  D":                           "AB * C = D",
	" TWO\nx TWO\n-----\nSQUARE":                      "TWO * TWO = SQUARE",
	"A B\nX Y\n---\nC D":                              "AB + XY = CD",
	"  ABC\n×  DE\n-----\n  FEC\n DEC\n-----\n HGBC":  "ABC * DE = HGBC; ABC * E = FEC; ABC * D = DEC",
}

func TestPuzzlesAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range spellings {
		if got := parse(t, text, cryptarithm.Options{}).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestStringHoldsTheOptions(t *testing.T) {
	o := cryptarithm.Options{LeadingZeros: true, Base: 12, Digits: "0,2-11"}
	text := parse(t, money, o).String()
	if got := parse(t, text, cryptarithm.Options{Base: 7}).Options(); got != o {
		t.Errorf("%q: got %+v, want %+v", text, got, o)
	}
}

var mistakes = map[string]string{
	"":                          "1:1: there is no equation",
	"base 8":                    "1:1: there is no equation",
	"SEND + MORE":               `1:12: expected "=" or another comparison, found the end`,
	"SEND + = MONEY":            `1:8: expected a word or a number, found "="`,
	"SEND MORE = MONEY":         `1:6: expected an operator, found "MORE"`,
	"ÉTÉ + $ = A":               `1:7: unexpected character "$"`,
	"A + \x1b = B":              `1:5: unexpected character "\x1b"`,
	"A + \xff = B":              `1:5: unexpected character "\xff"`,
	"TWO x TWO = SQUARE":        `1:5: expected an operator, found "x" (a letter is always an unknown`,
	"(A + B = C":                `1:8: expected an operator or ")", found "="`,
	"A + B) = C":                `1:6: this ")" has no "("`,
	"A ^ B = C":                 `1:5: an exponent must be a number, found "B"`,
	"A ^ 2 ^ 3 = C":             "1:7: a power of a power needs parentheses",
	"A ^ 1001 = C":              "1:5: an exponent can be at most 1000",
	"A = B\nC = D8; base 8":     "2:6: 8 is not a digit in base 8",
	"A = B; base 37":            "1:8: the base must be from 2 to 36",
	"A = B; base 0":             "1:8: the base must be from 2 to 36",
	"A = B; digits 9-1":         `1:8: cannot read the digits "9-1"`,
	"A = B; base 4; digits 1-4": "1:16: 4 is not a digit in base 4",
	"---\nA":                    "1:1: there are no words above the ruled line",
	"A\n+B\n---":                "3:1: there is no result below the ruled line",
	"A\n+B + C\n---\nD":         `2:4: unexpected "+"`,
	"A\n+B\n--\nC\nD\n--\nE":    "4:1: between two ruled lines",

	strings.Repeat("(", 200):           "1:102: the expression is nested more than 100 deep",
	strings.Repeat("A", 10_001) + "=B": "1:1: a word can have at most 10000 letters",
	strings.Repeat("A+", 1<<19) + "A":  "1:1: the puzzle is longer than",
}

func TestErrorsPointAtTheirColumn(t *testing.T) {
	for text, want := range mistakes {
		_, err := cryptarithm.Parse(text, cryptarithm.Options{})
		if at := new(source.Error); !errors.As(err, &at) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []cryptarithm.Options{{Base: 1}, {Base: 37}, {Base: -2}, {Digits: "1-10"}, {Digits: "1-"}, {Digits: "-1"}, {Digits: ","}} {
		if _, err := cryptarithm.Parse(money, o); err == nil || o.Validate() == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

func TestHugeFormulasAreRefused(t *testing.T) {
	long := strings.Repeat("AB", 4000)
	for _, text := range []string{
		"ABC ^ 1000 = D",
		"((9 ^ 1000) ^ 1000) ^ 1000 = A",
		long + " * " + long + " = C",
		strings.Repeat("A / BC + ", 5000) + "A = B",
	} {
		if _, err := cryptarithm.Parse(text, cryptarithm.Options{}); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%.40s: got %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, samples := range []map[string]string{spellings, mistakes} {
		for text := range samples {
			f.Add(text[:min(len(text), 200)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := cryptarithm.Parse(text, cryptarithm.Options{})
		if err == nil {
			if again := parse(t, p.String(), cryptarithm.Options{}); again.String() != p.String() {
				t.Fatalf("%q is read back as %q", p, again)
			}
		}
		if at := new(source.Error); err != nil && (!errors.As(err, &at) || at.Line < 1 || at.Column < 1) {
			t.Fatalf("the error has no position: %v", err)
		}
	})
}
