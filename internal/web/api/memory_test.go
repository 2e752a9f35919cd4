package api

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestHugeProblemsAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	sandwiches := "size: 25\n"
	for line := range 25 {
		sandwiches += strings.ReplaceAll("sandwich: 100 r#\nsandwich: 100 c#\n", "#", strconv.Itoa(line+1))
	}
	renban := "renban:"
	for column := range 40 {
		renban += " r1c" + strconv.Itoa(column+1)
	}
	var workbook bytes.Buffer
	archive := zip.NewWriter(&workbook)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 200 * megabyte}); err != nil || archive.Close() != nil {
		t.Fatal("no workbook", err)
	}
	for _, c := range []struct {
		route   string
		request object
	}{
		{"read", object{"text": "clausal 1\nparam t", "files": object{"t.xlsx": workbook.Bytes()}}},
		{"dimacs", object{"puzzle": sandwiches}},
		{"clauses", object{"puzzle": sandwiches, "encoding": "extended"}},
		{"check", object{"puzzle": "size: 64\n" + strings.Repeat(renban+"\n", 500)}},
		{"trace", object{"puzzle": "size: 36", "encoding": "extended", "amo": "pairwise"}},
		{"answer", object{"puzzle": "p cnf 4194304 1\n1 0\n"}},
		{"answer", object{"puzzle": "clausal 1\natom p(1..1000, 1..1000)"}},
		{"grade", object{"exercise": "sudoku-4", "data": []byte("p cnf 4194304 1\n1 0\n")}},
		{"grade", object{"exercise": "sudoku-36", "data": []byte("1 0\n")}},
	} {
		body, _ := json.Marshal(c.request)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		response := call(t, c.route, string(body))
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; response.Code != statusUnprocessable || spent > 100*megabyte {
			t.Errorf("%s %.60s: %d MB, and then %d %.200s", c.route, body, spent/megabyte, response.Code, response.Body)
		}
	}
}

func TestNoRouteTriesEachValueOfAWideVar(t *testing.T) {
	body, _ := json.Marshal(object{"puzzle": "clausal 1\nvar x in 0..9007199254740999\nx = 9007199254740993", "possible": true})
	for _, route := range []string{"solve", "rate", "answer", "review", "candidates", "hint", "explain", "check", "clauses", "trace"} {
		if response := call(t, route, string(body)); response.Body.Len() > 100_000 || response.Code != statusOK && response.Code != statusUnprocessable {
			t.Errorf("%s: %d %.200s", route, response.Code, response.Body)
		}
	}
}
