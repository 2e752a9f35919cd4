package ground_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// loadWith takes the names and the texts of files in turn.
func loadWith(t testing.TB, text string, files ...string) (*ground.Problem, error) {
	o := ground.Options{Data: ground.Data{}, Limit: 20_000}
	for i := 0; i < len(files); i += 2 {
		if err := o.Data.Read(files[i], strings.NewReader(files[i+1])); err != nil {
			return nil, err
		}
	}
	return ground.Load(t.Context(), "m", text, o)
}

// lastParam returns the value of a model's last param, or its error.
func lastParam(t *testing.T, text string, files ...string) string {
	p, err := loadWith(t, text, files...)
	if err != nil {
		return err.Error()
	}
	return p.Params()[len(p.Params())-1].Value
}

func TestATableReadsAlikeHoweverItIsSaved(t *testing.T) {
	const text = "param staff\nenum S = staff.name\nparam c = [(p.name = \"Zoë, Jr\", p.max_minutes + 0, not p.senior) for p in staff]"
	for _, file := range [][2]string{
		{"staff.csv", "Name,Max minutes,Senior\n\"Zoë, Jr\",12,yes\nBo,-3,no\n"},
		{"staff.csv", "\ufeffName;Max minutes;Senior\r\nZoë, Jr;12,0;Yes\r\nBo;−3;NO"},
		{"staff.csv", "sep=;\nName;Max minutes;Senior\nZo\xeb, Jr;12;1\nBo;-3;0\n"},
		{"dir/STAFF.TSV", "\tNAME \tmax-minutes\tsenior\tnote\n\t Zoe\u0308,\u00a0 Jr\t12.0\tTRUE\t5\" tall\n\t\t\t\n\tBo\t-3.00\tfalse\n"},
		{"staff.csv", "\"Ward 7, March\",,,\nName:,Ward 7,,\n,,,\nName,\"Max\nminutes\",Senior,\n\n \"Zoë, Jr\", 12 ,yes,\n,,,see above\nBo,-3,no,\n,,,\n"},
		{"staff.csv", "Ward 7, March\nSenior;Max minutes (net);Name;Max minutes\nyes;;Zoë, Jr;12\nno;;Bo;-3\n"},
		{"staff.csv", "Name;Max minutes;Senior\nZoë, Jr;12;yes\n\nName;Max minutes;Senior\nBo;-3;no\n"},
		{"staff.json", `[{"Name": "Zoë, Jr", "Max minutes": 12.0, "senior": true}, {"senior": "no", "name": "Bo", "max_minutes": "-3", "pets": []}]`},
		{"all.json", `{"staff": [{"name": "Zoë, Jr", "max_minutes": 12, "senior": 1, "x": null}, {"name": "Bo", "max_minutes": -3, "senior": false}]}`},
	} {
		if got := lastParam(t, text, file[0], file[1]); got != "[[true,12,false],[false,-3,true]]" {
			t.Errorf("%q: %s", file[1], got)
		}
	}
}

func TestCellsAreReadAsTheirUseAsks(t *testing.T) {
	const (
		declarations = "param t, none\nenum N = nobody, t.name\nenum D = t.date\nenum R = t.room\nparam c = "
		table        = "Name,Date,Room,Boss,Size,On\nAnn,2027-03-02,101,,10,yes\nBob,2027-03-01,2,Ann,9,no\nAnn,2027-03-03,0,Bob,1+1,yes\n"
	)
	for text, want := range map[string]string{
		`[len(N), len(D), len(t), len(none), len(none.name)]`:                      "[3,3,3,0,0]",
		`[r.boss = "" for r in t]`:                                                 "[true,false,false]",
		`[N(r.boss) for r in t where r.boss != ""]`:                                "[N[1],N[2]]",
		`[t[0].size > t[1].size, t[0].date > t[1].date, t[0].name < t[1].name]`:    "[true,true,true]",
		`[sum(t.on), exactly(2, t.on), t[0].on = true, t[1].on = "No"]`:            "[2,true,true,true]",
		`[n in t.boss for n in N]`:                                                 "[false,true,true]",
		`[(r.name, r.room) in [(N[2], 2)] for r in t]`:                             "[false,true,false]",
		`[r.name in ["Bob", nobody] for r in t]`:                                   "[false,true,false]",
		`[t[0].date in N, t[0].name in N]`:                                         "[false,true]",
		`[[5, 6, 7][r.name] for r in t]`:                                           "[6,7,6]",
		`len(t[0].date..t[2].date)`:                                                "3",
		`[[r = 101, r = "2", r in [101]] for r in R]`:                              "[[true,false,true],[false,true,false],[false,false,false]]",
		`[r = 2 for r in R]`:                                                       "2 is ambiguous",
		`[r > 100 for r in R]`:                                                     "100 is no member of R",
		`sum(t.size)`:                                                              `t.csv:4: row 4, column Size: expected an integer for line 5 of the model, found "1+1"`,
		`[r.boss = n for r in t, n in N]`:                                          "t.csv:2: row 2, column Boss: expected a member of N for line 5 of the model, found an empty cell",
		`not t[0].size`:                                                            `column Size: expected yes or no`,
		`t[0].name + 1`:                                                            "write N(...) around it",
		`N[1] = "Anm"`:                                                             `m:5:16: expected a member of N, found the text "Anm"; did you mean Ann?`,
		`t.sise`:                                                                   "has no column sise, but only name, date, room, boss, size, on; did you mean size?",
		`t[0] + 1`:                                                                 "found the whole row Name=Ann, Date=2027-03-02, Room=101",
		`[r.name = u.name for r in t, u in table {["Name"], ["Bbo"]}]`:             `found "Bbo"; did you mean Bob?`,
		`[r.room = u.room for r in t, u in table {["Room"], ["2.5"]}]`:             `expected an integer for line 5 of the model, found "2.5"`,
		`[u.role = "Nurse" for u in table {["Role"], ["Nurse"], ["nurse"]}]`:       `row 3, column Role: expected "Nurse"`,
		`[a - b for (a, b) in table {["From", "To"], [5, -3]}]`:                    "[8]",
		`sum(table {["Pay"], ["1.000"]}.pay)`:                                      "may be thousands",
		`table {["Max run", "max-run"]}.max_run`:                                   "two columns of this name",
		`[table {["Cost (€)", "in"], [1, 2]}[0].cost + table {["in"], [2]}.in[0]]`: "[3]",
	} {
		if got := lastParam(t, declarations+text, "t.csv", table, "none.csv", "Name\n"); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMembersThatDifferOnlyInCaseMustBeMeant(t *testing.T) {
	for members, want := range map[string]string{
		"t.gas":             `t.csv:3: row 3, column Gas: "Co" and "CO" differ only in letter case`,
		"co, t.gas":         `t.csv:2: row 2, column Gas: "CO" and "co" differ only in letter case`,
		`"CO", "Co", t.gas`: "4",
	} {
		if got := lastParam(t, "param t\nenum G = "+members+"\nparam c = len(G)", "t.csv", "Gas\nCO\nCo\nN\nn\n"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", members, got, want)
		}
	}
}

func TestAMemberPicksItsRowOrColumnByName(t *testing.T) {
	const declarations = "param shifts, pay, hours\nenum S = off, shifts.shift\nenum Day = Mon, Tue\n"
	files := []string{
		"shifts.csv", "Minutes,Shift\n480,Early\n600,Late\n", "pay.csv", "Shift,Rate\nLate,3\noff,0\nEarly,2\n",
		"hours.csv", "Shift,Tue,Mon\nEarly,1,2\nLate,3,4\nLate,5,6\n",
	}
	for text, want := range map[string]string{
		`[shifts.minutes[S[1]] + 0, shifts["Late"].minutes + 0, shifts.minutes[1] + 0]`: "[480,600,600]",
		`[pay[s].rate + 0 for s in S]`:                                         "[0,2,3]",
		`[r[d] + 0 for r in hours, d in Day]`:                                  "[2,1,4,3,6,5]",
		`[hours["Early"]["Tue"] + 0, distinct(S[2], "Early", hours[1].shift)]`: "[1,false]",
		`shifts[off]`:     "shifts.csv has no row for off",
		`hours["Late"]`:   "hours.csv has more than one row for Late",
		`hours[0]["Thu"]`: "expected a heading of the table in hours.csv",
	} {
		if got := lastParam(t, declarations+"param c = "+text, files...); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	for objective, want := range map[string][]int{
		"pay[x].rate": {0, 2, 3}, "pay.rate[x]": {0, 2, 3}, "sum(5 * (x = p.shift) for p in hours)": {0, 5, 10},
		"sum(7 * (x = s.shift) for s in shifts)": {0, 7, 7}, "shifts.minutes[x]": nil,
	} {
		p, err := loadWith(t, declarations+"var x in S\nminimize "+objective, files...)
		if (err != nil) != (want == nil) {
			t.Fatalf("%s: %v", objective, err)
		}
		for x, cost := range want { // a header leaves out columns, and must mean the same
			if got, _ := modelOf(t, p.HeaderText()).Objective().Expr.Value([]int{x}); got != cost {
				t.Errorf("%s at %d: got %d, want %d", objective, x, got, cost)
			}
		}
	}
}

func TestAnEnumOfAnEmptyTableHasNoMember(t *testing.T) {
	_, err := loadWith(t, "param t\nenum N = t.name\natom x(N)\nx(\"Ann\")", "t.csv", "Name\n")
	if err == nil || !strings.Contains(err.Error(), "expected a member of N") {
		t.Error(err)
	}
}

func TestSpellingsOfAnInteger(t *testing.T) {
	for cell, want := range map[string]string{
		"12.0": "12", "-12,00": "-12", "0.000": "0", "1200.000": "1200", "1\u202f200": "1200", "1'200.00": "1200", "1,200.00": "1200", "1,200,000": "1200000", "1e+05": "100000", "4,32E+03": "4320",
		"1,200": "", "1.000": "", "1.5": "", "12.": "", "1E3": "", "1.2345E+02": "", "1.23457E+11": "", "1 20": "", "1.200.000": "",
	} {
		if got := lastParam(t, "param t\nparam c = sum(t.n)", "t.csv", "N;Note\n"+cell+";x\n"); got != want && (want != "" || !strings.Contains(got, "expected an integer")) {
			t.Errorf("%s: got %s, want %q", cell, got, want)
		}
	}
}

func TestTwoVariablesCannotShareAName(t *testing.T) {
	got := lastParam(t, "param t\nenum A = t.a\nenum B = t.b\natom x(A, B)\nparam c = 1", "t.csv", "a,b\n\"p,q\",r\np,\"q,r\"\n")
	if !strings.Contains(got, "two variables would both be called x(p,q,r)") {
		t.Error(got)
	}
}

func TestFaultsOfATable(t *testing.T) {
	for file, want := range map[string]string{
		"Name,Day\nSmith, Jo,3\nBo,4\nCy,5\n": `t.csv:2: row 2: "3" lies beyond the last heading`,
		"Name,Day\n\"Jo,3\nBo,4\n":            "t.csv:2: a cell that starts with a quotation mark must end with one",
		"Name,Day\n5\" Jo,3\n\"Bo,4\nCy,5\n":  "t.csv:3: a cell that starts with a quotation mark must end with one",
		"Name,Day\n\"J\no\",3\nBo,3.5\n":      `t.csv:4: row 3, column Day: expected an integer`,
		"Name,Day\nJo,3\nBo,4\nTotal,7\n":     "t.csv:4: row 4, column Day: this adds up the rows above it",
		"0,4\n4,0\n":                          "t.csv:1: row 1: a table starts with a header",
		"\n,,\n":                              "t.csv: the table is empty",
	} {
		if got := lastParam(t, "param t\nparam c = sum(t.day)", "t.csv", file); !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestAHeaderKeepsNamesAndDropsOtherColumns(t *testing.T) {
	const table = "Name,Salary\n\"a \"\"b\"\" # c\\d\",1234\nMon–Fri “late”,\n007,\n"
	p, err := loadWith(t, "param t\nenum N = t.name\natom x(N)\nforall r in t: x(r.name)", "t.csv", table)
	if err != nil {
		t.Fatal(err)
	}
	m := modelOf(t, p.HeaderText())
	if got := fmt.Sprint(m.Name(0), m.Name(1), m.Name(2)); got != `x(a "b" # c\d)x(Mon–Fri “late”)x(007)` || strings.Contains(p.HeaderText(), "1234") {
		t.Errorf("%s, from\n%s", got, p.HeaderText())
	}
}

// A condition behind "not not" is neither looked up nor solved, so it tries every value.
func TestShortCutsOfLoopsMissNothing(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 2)), "Name,Day,Other\n"
	for range 20 {
		table += fmt.Sprintf("%c,%d,%s\n", 'A'+random.IntN(5), random.IntN(6), []string{"", "1", "2.0", "any"}[random.IntN(4)])
	}
	for _, loops := range [][2]string{
		{"(a.day + 0, b.day + 0) for a, b in t", "a.name = b.name and a.day < b.day"},
		{"(a.day + 0, b.day + 0) for a, b in t", "(b.name, b.day) = (a.name, a.day + 1)"},
		{"(d, r.day + 0) for d in 0..6, r in t", "r.day + 1 = d or d = r.day"},
		{"(d, r.day + 0) for d in 0..6, r in t", `r.other != "" and r.other != "any" and r.other = d`},
		{"(d, r.day + 0) for r in t, d in 0..6", `r.other != "" and r.other != "any" and r.other = d`},
		{"(n, r.day + 0) for n in N, r in t", "r.name = n"},
		{"(n, r.day + 0) for r in t, n in N", "r.name = n"},
		{"(a, b, c) for a, b in 0..12, c in -13..13", "a*a + b*b = c*c"},
		{"(a, c) for a, c in -9..9", "pow(c, 2) - 1 = a"},
		{"(a, b, c) for a, b, c in -4..4", "a * c = b"},
		{"(a, c) for a, c in -9..9", "a != 0 and 2 * (c + 1) = 12 / a"},
	} {
		const form = "param t\nenum N = t.name\nparam c = [%s where %s]"
		got := lastParam(t, fmt.Sprintf(form, loops[0], loops[1]), "t.csv", table)
		if want := lastParam(t, fmt.Sprintf(form, loops[0], "not not ("+loops[1]+")"), "t.csv", table); got != want || !strings.HasPrefix(got, "[[") {
			t.Errorf("%s:\n got %s\nwant %s", loops, got, want)
		}
	}
}

// The lowered limit allows a million steps, and each of these has four times as many pairs or more.
func TestLoopsDoNotTryEveryPair(t *testing.T) {
	var table strings.Builder
	table.WriteString("Name,Day\n")
	for i := range 2000 {
		fmt.Fprintf(&table, "p%d,%d\n", i/2, i)
	}
	for loops, want := range map[string]string{
		"a, b in t where a.name = b.name":                   "4000",
		"r in t, d in 0..1999 where r.day = d":              "2000",
		"a, b, c in 1..200 where a < b and a*a + b*b = c*c": "127",
	} {
		if got := lastParam(t, "param t\nparam c = sum(1 for "+loops+")", "t.csv", table.String()); got != want {
			t.Errorf("%s: got %s, want %s", loops, got, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("Title\n\nName;Day\n\"A;\";1,0\n", false)
	f.Add(`[{"name": "A", "day": 1}, {"Day": [2]}]`, true)
	f.Fuzz(func(t *testing.T, file string, isJSON bool) {
		const text = "param t\nenum N = t.name\nvar x(N) in 0..3\nforall a, b in t where a.name = b.name: prefer x(a.name) = b.day\nshow t"
		p, err := loadWith(t, text, map[bool]string{false: "t.csv", true: "t.json"}[isJSON], file)
		if _, ok := errors.AsType[*source.Error](err); err != nil && !ok {
			t.Fatal(err)
		}
		if err == nil {
			m, _ := p.Model()
			if again := modelOf(t, p.HeaderText()); again.String() != m.String() {
				t.Errorf("got\n%v\nwant\n%v", again, m)
			}
		}
	})
}

func TestAnInstanceIsNamedByTheColumnsThatAreRead(t *testing.T) {
	for rule, want := range map[string]string{
		"forall r in t: x != r.hours":        "n (Name=Ann, Hours=3)",
		"forall r in t: x != r[3]":           "n (Name=Ann, Mon=2)",
		"forall r in t, d in Day: x != r[d]": "n (Name=Ann; d=Mon)",
	} {
		p, err := loadWith(t, "param t\nenum Day = Mon\nvar x in 0..9\n\"n\": "+rule, "t.csv", "Name,Notes,Hours,Mon\nAnn,is ill,3,2\n")
		if err != nil {
			t.Fatal(err)
		}
		if m, _ := p.Model(); m.Clues()[0] != want {
			t.Errorf("%s: got %s, want %s", rule, m.Clues()[0], want)
		}
	}
}

func TestAGivenCanBePastedIntoItsModel(t *testing.T) {
	const text = "param t\nenum S = off, t.name\nenum C = red, blue\nvar s(-1..0) in S\nvar c(S) in C\nvar x in -2..-1\n" +
		"atom a, e([((1,2),(3,4))]), f(C, [(p, q) for p, q in S])\n"
	const table = "Name\n\"Ng, A\"\n\"5\"\" tall\"\n7\n2027-03-01\n"
	p, err := loadWith(t, text, "t.csv", table)
	if err != nil {
		t.Fatal(err)
	}
	m, _ := p.Model()
	for turn := range 5 {
		pasted, values := text, model.Assignment{}
		for v, domain := range m.Domains() {
			values = append(values, domain.Nth((v+turn)%domain.Len()))
			pasted += p.Given(model.Var(v), values[v]) + "\n"
		}
		fixed, err := loadWith(t, pasted, "t.csv", table)
		if err != nil {
			t.Fatal(err, pasted)
		}
		rules, _ := fixed.Model()
		for v, rule := range rules.Rules() {
			if !rule.Constraint.Holds(values) || !slices.Equal(rule.Constraint.Scope(), []model.Var{model.Var(v)}) {
				t.Errorf("%s says something else", p.Given(model.Var(v), values[v]))
			}
		}
	}
}
