package examples_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/puzzles"
)

// These tests read the tables for themselves, and judge each plan without the model language.

type record map[string]string

func (r record) number(heading string) int { return must(strconv.Atoi(r[heading])) }

func readTable(folder, name string) (records []record) {
	rows := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(filepath.Join(folder, name+".csv")))))).ReadAll())
	for _, row := range rows[1:] {
		r := record{}
		for i, heading := range rows[0] {
			r[heading] = row[i]
		}
		records = append(records, r)
	}
	return records
}

func withTables(t *testing.T, name, folder string) puzzles.Puzzle {
	example, _ := examples.Named(name)
	var data clausal.Data
	if err := data.ReadFolder(folder, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	p, _, err := data.ParseModel(t.Context(), name, example.Files()[0].Text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A plan gives the value of a variable by its name and indices.
type plan func(name string, indices ...any) string

func planOf(s puzzles.Solution) (_ plan, listedCost int) {
	for _, breach := range clausal.Broken(s) {
		listedCost += breach.Cost
	}
	values := clausal.Values(s)
	return func(name string, indices ...any) string {
		return values[name+"("+strings.TrimSuffix(fmt.Sprintf(strings.Repeat("%v,", len(indices)), indices...), ",")+")"].(string)
	}, listedCost
}

// A judge returns the cost of a plan, and calls require for each rule.
type judge func(folder string, value plan, require func(holds bool, what ...any)) int

func check(t *testing.T, j judge, folder string, s puzzles.Solution, objective int) {
	value, listed := planOf(s)
	cost := j(folder, value, func(holds bool, what ...any) {
		if !holds {
			t.Error(what...)
		}
	})
	if cost != objective || cost != listed {
		t.Errorf("%s: the plan costs %d, its objective is %d, and what it breaks adds up to %d", folder, cost, objective, listed)
	}
}

func TestPlans(t *testing.T) {
	for name, j := range map[string]judge{"roster": judgeRoster, "exams": judgeExams, "seating": judgeSeating} {
		p := withTables(t, name, name)
		best := must(clausal.Optimize(t.Context(), must(p.Model()), clausal.Options{}, nil))
		if check(t, j, name, must(p.Solution(best.Values)), best.Objective); best.Objective != optima[name] {
			t.Errorf("%s: got %d from its folder, want %d", name, best.Objective, optima[name])
		}
	}
}

// Each published roster is read. The small ones get a plan, and with ROSTERS=all the others do too.
func TestPublishedRosters(t *testing.T) {
	root := testenv.Data(t, "rosters")
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(root, "optima.tsv"))))) {
		name, optimum, _ := strings.Cut(strings.TrimSpace(line), "\t")
		folder := filepath.Join(root, name)
		p := withTables(t, "roster", folder)
		if name > "05" && os.Getenv("ROSTERS") != "all" {
			continue
		}
		ctx, stop := context.WithCancel(t.Context())
		first, err := clausal.Optimize(ctx, must(p.Model()), clausal.Options{}, func(clausal.Best) { stop() })
		if stop(); first.Values == nil {
			t.Fatalf("%s: %v", name, err)
		}
		if check(t, judgeRoster, folder, must(p.Solution(first.Values)), first.Objective); first.Objective < must(strconv.Atoi(optimum)) {
			t.Errorf("%s: %d is below the published optimum", name, first.Objective)
		}
	}
}

func TestTablesCostNoClauses(t *testing.T) {
	root := testenv.Data(t, "rosters")
	byHand, _, err := clausal.ParseModel(t.Context(), "03", string(must(os.ReadFile(filepath.Join(root, "03.clausal")))), nil)
	clauses := func(p puzzles.Puzzle) int {
		return must(clausal.Compile(t.Context(), p, encode.Options{})).Formula.NumClauses()
	}
	if got, most := clauses(withTables(t, "roster", filepath.Join(root, "03"))), clauses(must(byHand, err)); got > most {
		t.Errorf("from its tables the roster has %d clauses, and indexed by hand %d", got, most)
	}
}

func judgeRoster(folder string, value plan, require func(bool, ...any)) (cost int) {
	days, minutes, staffed, line := 0, map[string]int{}, map[[2]string]int{}, map[string][]string{}
	for _, c := range readTable(folder, "cover") {
		days = max(days, c.number("Day")+1)
	}
	for _, s := range readTable(folder, "shifts") {
		minutes[s["Shift"]] = s.number("Minutes")
	}
	for _, p := range readTable(folder, "staff") {
		name, total, weekends, start := p["Name"], 0, map[int]bool{}, 0
		for d := range days {
			shift := value("work", name, d)
			line[name], total = append(line[name], shift), total+minutes[shift]
			if staffed[[2]string{strconv.Itoa(d), shift}]++; shift != "off" && d%7 >= 5 {
				weekends[d/7] = true
			}
		}
		require(p.number("Min minutes") <= total && total <= p.number("Max minutes") && len(weekends) <= p.number("Max weekends"), p)
		for end := 1; end <= days; end++ {
			isOff := line[name][start] == "off"
			if end < days && (line[name][end] == "off") == isOff {
				continue
			}
			least := p.number(map[bool]string{true: "Min rest", false: "Min run"}[isOff])
			require((isOff || end-start <= p.number("Max run")) && (start == 0 || end == days || end-start >= least), p, start)
			start = end
		}
	}
	for _, r := range readTable(folder, "rotation") {
		for name, shifts := range line {
			require(!strings.Contains("|"+strings.Join(shifts, "|")+"|", "|"+r["First"]+"|"+r["Next"]+"|"), name, r)
		}
	}
	for _, l := range readTable(folder, "leave") {
		require(line[l["Name"]][l.number("Day")] == "off", l)
	}
	for _, l := range readTable(folder, "limits") {
		require(len(slices.DeleteFunc(slices.Clone(line[l["Name"]]), func(s string) bool { return s != l["Shift"] })) <= l.number("Most"), l)
	}
	for _, r := range readTable(folder, "requests") {
		if (line[r["Name"]][r.number("Day")] == r["Shift"]) != (r["Wanted"] == "yes") {
			cost += r.number("Weight")
		}
	}
	for _, c := range readTable(folder, "cover") {
		over := staffed[[2]string{c["Day"], c["Shift"]}] - c.number("Need")
		cost += max(over*c.number("Over"), -over*c.number("Under"))
	}
	return cost
}

func byKey(records []record, heading string) map[string]record {
	keyed := map[string]record{}
	for _, r := range records {
		keyed[r[heading]] = r
	}
	return keyed
}

func judgeExams(folder string, value plan, require func(bool, ...any)) (cost int) {
	periods, rooms := byKey(readTable(folder, "periods"), "Period"), byKey(readTable(folder, "rooms"), "Room")
	sizes, sits, taken := map[string]int{}, map[string][]string{}, map[[2]string]bool{}
	for _, c := range readTable(folder, "closed") {
		taken[[2]string{c["Room"], c["Period"]}] = true
	}
	for _, e := range readTable(folder, "entries") {
		period := value("period", e["Exam"])
		for _, other := range sits[e["Student"]] {
			if require(other != period, e); periods[other]["Day"] == periods[period]["Day"] {
				cost += 10
			}
		}
		if sizes[e["Exam"]]++; periods[period]["Late"] == "yes" {
			cost++
		}
		sits[e["Student"]] = append(sits[e["Student"]], period)
	}
	for exam, size := range sizes {
		place := [2]string{value("room", exam), value("period", exam)}
		require(!taken[place] && size <= rooms[place[0]].number("Seats"), exam)
		taken[place] = true
	}
	return cost
}

func judgeSeating(folder string, value plan, require func(bool, ...any)) (cost int) {
	tables, seated, tableOfParty := byKey(readTable(folder, "tables"), "Table"), map[string]int{}, map[string]string{}
	for _, g := range readTable(folder, "guests") {
		table := value("seat", g["Name"])
		seated[table]++
		require(seated[table] <= tables[table].number("Seats") && slices.Contains([]string{"", table}, g["Table"]), g)
		require(g["Party"] == "" || slices.Contains([]string{"", table}, tableOfParty[g["Party"]]), g)
		if tableOfParty[g["Party"]] = table; g["Child"] == "yes" && tables[table]["Loud"] == "yes" {
			cost += 2
		}
	}
	for _, p := range readTable(folder, "apart") {
		require(value("seat", p["Guest"]) != value("seat", p["Other"]), p)
	}
	for _, f := range readTable(folder, "friends") {
		if value("seat", f["Guest"]) != value("seat", f["Friend"]) {
			cost += f.number("Weight")
		}
	}
	return cost
}
