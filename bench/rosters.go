package main

import (
	_ "embed"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed roster.mzn
var rosterForPeers []byte

// rosters compares the costs of nurse rosters with the published optima. We read the tables
// with the model of the examples, and the peers have the same rules in MiniZinc.
func rosters(b *bench) error {
	const seconds = 20
	optima, err := os.ReadFile(b.path("rosters/optima.tsv"))
	if err != nil {
		return fmt.Errorf("%w: %w", errNoPeer, err)
	}
	var peers []flatZincSolver
	if solvers, err := b.flatZincSolvers(); err == nil {
		peers = solvers[1:]
	}
	if _, err := measureOnce(b.allCores("examples", "roster", "-o", b.scratch+"/")); err != nil {
		return err
	}
	names := []any{"Instance", "Optimum", "Clausal", "Bound", "Two cores"}
	for _, peer := range peers {
		names = append(names, peer.name)
	}
	heading(names...)
	var logRatios [2]float64
	lines := strings.Split(strings.TrimSpace(string(optima)), "\n")
	for _, line := range lines {
		name, figure, _ := strings.Cut(line, "\t")
		optimum, _ := strconv.Atoi(figure)
		folder, cells := b.path("rosters/"+name), []any{name, optimum}
		for i, solve := range []command{b.oneCore("solve"), b.allCores("solve")} {
			solve.timesOut = true
			m, err := measureOnce(solve.with(filepath.Join(b.scratch, "roster.clausal"), "--data", folder, "--timeout", fmt.Sprint(seconds, "s"), "--format", "json"))
			var result struct{ Objective, Bound int }
			if err != nil || json.Unmarshal([]byte(m.output), &result) != nil || result.Bound > optimum || result.Objective < optimum {
				return fmt.Errorf("instance %s: no result, or a wrong one: %+v, %w", name, result, err)
			}
			logRatios[i] += math.Log(float64(result.Objective)/float64(optimum)) / float64(len(lines))
			ours := attempt{outcome{cpu: m.wall, finished: m.status == 0, cost: &result.Objective}, true, m.peakMB, 1}
			if cells = append(cells, ours); i == 0 {
				cells = append(cells, result.Bound)
			}
		}
		for _, peer := range peers {
			files, err := b.writeRoster(folder)
			if err != nil {
				return err
			}
			theirs, err := b.attempt(peer, files, seconds)
			if err != nil {
				return err
			}
			cells = append(cells, theirs)
		}
		row(cells...)
	}
	fmt.Printf("\nIn the geometric mean, %.3f times the optimum on one core and %.3f on all.\n", math.Exp(logRatios[0]), math.Exp(logRatios[1]))
	return nil
}

// writeRoster returns the peers' model, and the tables of a folder as its data.
func (b *bench) writeRoster(folder string) ([]string, error) {
	numbers, data := map[string]int{"no": 0, "yes": 1}, ""
	for _, table := range []string{"staff", "shifts", "limits", "rotation", "leave", "requests", "cover"} {
		text, err := os.ReadFile(filepath.Join(folder, table+".csv"))
		if err != nil {
			return nil, err
		}
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		if err != nil {
			return nil, err
		}
		var cells []string
		for r, row := range rows[1:] {
			for c, cell := range row {
				if rows[0][c] == "Name" { // a person and a shift may be called alike
					cell = "person " + cell
				}
				if c == 0 && (table == "staff" || table == "shifts") {
					numbers[cell] = r + 1
				}
				if number, ok := numbers[cell]; ok {
					cell = strconv.Itoa(number)
				}
				cells = append(cells, cell)
			}
		}
		data += fmt.Sprintf("%s = array2d(1..%d, 1..%d, [%s]);\n", table, len(rows)-1, len(rows[0]), strings.Join(cells, ","))
	}
	file := filepath.Join(b.scratch, "roster.mzn")
	return []string{file}, os.WriteFile(file, append([]byte(data), rosterForPeers...), 0o600)
}
