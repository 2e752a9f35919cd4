package fpuzzles

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/text/lzstring"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// small returns a 4x4 puzzle with these fields. Backquotes are awkward in a
// table, so ' stands for ".
func small(fields string) string { return strings.ReplaceAll("{'size':4,"+fields+"}", "'", `"`) }

// grid returns the field "grid" with these first cells, and the rest alike.
func grid(rest string, first ...string) string {
	for len(first) < 16 {
		first = append(first, rest)
	}
	var rows []string
	for r := range 4 {
		rows = append(rows, "["+strings.Join(first[4*r:4*r+4], ",")+"]")
	}
	return "'grid':[" + strings.Join(rows, ",") + "]"
}

func mustParse(t *testing.T, text string) *sudoku.Puzzle {
	t.Helper()
	p, err := Parse(text)
	if err != nil {
		t.Fatalf("%.200s: %v", text, err)
	}
	return p
}

func summary(p *sudoku.Puzzle) string {
	parts := append([]string(nil), p.Rules...)
	for _, clue := range p.Clues {
		parts = append(parts, clue.String())
	}
	return strings.Join(parts, "; ")
}

const (
	pair  = "'cells':['R1C1','R1C2']"
	three = "'lines':[['R1C1','R1C2','R1C3']]"
)

// meanings maps fields to the rules and clues that they stand for.
var meanings = map[string]string{
	"'diagonal+':true,'antiking':false":                            "diagonal-up",
	"'diagonal-':true,'diagonal+':true,'antiknight':true":          "anti-knight; diagonal",
	"'antiking':true,'disjointgroups':true,'diagonal-':true":       "anti-king; diagonal-down; disjoint-groups",
	"'nonconsecutive':true":                                        "non-consecutive",
	"'nonconsecutive':true,'ratio':[{" + pair + "}]":               "all-white-dots; black-dot r1c1 r1c2",
	"'nonconsecutive':true,'negative':['ratio','xv','foglight']":   "all-dots; all-xv",
	"'negative':['ratio'],'difference':[{" + pair + ",'value':1}]": "all-black-dots; white-dot r1c1 r1c2",

	"'killercage':[{" + pair + ",'value':'5'},{" + pair + ",'value':0},{" + pair + "}]":      "cage 5 r1c1 r1c2; cage ? r1c1 r1c2; cage ? r1c1 r1c2",
	"'littlekillersum':[{'cell':'R0C4','direction':'DL','value':6},{'cell':'R0C1'}]":         "sum 6 r1c3 r2c2 r3c1",
	"'extraregion':[{'cells':['R1C1','R2C3','R3C2','R4C4']}]":                                "distinct r1c1 r2c3 r3c2 r4c4",
	"'odd':[{'cell':'R1C1'}],'even':[{'cell':'R2C2'}]":                                       "even r2c2; odd r1c1",
	"'thermometer':[{'lines':[['R1C1','R1C2'],['R1C1','R2C1'],['R1C1']]}]":                   "thermo r1c1 r1c2; thermo r1c1 r2c1",
	"'renban':[{'lines':[['R1C1','R1C2','R2C1','R1C1']]}]":                                   "renban r1c1 r1c2 r2c1",
	"'whispers':[{'lines':[['R1C1','R1C2']],'value':'2'}]":                                   "whisper r1c1 r1c2",
	"'betweenline':[{'lines':[['R1C1','R1C2','R1C3']]}]":                                     "between r1c1 r1c2 r1c3",
	"'regionsumline':[{'lines':[['R1C1','R1C2','R1C3']]}]":                                   "region-sum r1c1 r1c2 r1c3",
	"'arrow':[{" + pair + ",'lines':[['R1C2','R2C3'],['R1C1','R2C1']]}]":                     "arrow r1c1+r1c2 r2c3; arrow r1c1+r1c2 r2c1",
	"'xv':[{" + pair + ",'value':'v'},{" + pair + ",'value':'X'},{" + pair + "}]":            "v r1c1 r1c2; x r1c1 r1c2",
	"'sandwichsum':[{'cell':'R0C4','value':'0'},{'cell':'R2C5','value':5}]":                  "sandwich 0 c4; sandwich 5 r2",
	"'skyscraper':[{'cell':'R5C4','value':'2'}],'xsum':[{'cell':'R2C5','value':5}]":          "skyscraper 2 r5c4; x-sum 5 r2c5",
	"'quadruple':[{'cells':['R1C2','R1C3','R2C2','R2C3'],'values':[1,'1']}]":                 "quad r1c2 r1c3 r2c2 r2c3 = 1 1",
	"'rowindexer':[{" + pair + "}],'columnindexer':[{'cells':['R2C1']}]":                     "column-indexer r2c1; row-indexer r1c1 r1c2",
	"'maximum':[{'cell':'R1C1'},{'cell':'R1C2'}]":                                            "less r2c1 r1c1; less r1c3 r1c2; less r2c2 r1c2",
	"'minimum':[{'cell':'R4C4'}]":                                                            "less r4c4 r3c4; less r4c4 r4c3",
	"'clone':[{" + pair + ",'cloneCells':['R1C1','R3C3']}]":                                  "palindrome r1c2 r3c3",
	grid("{'givenPencilMarks':null}", "{'parity':'Odd','givenPencilMarks':[1,2]}"):           "candidates r1c1 = 1 2; odd r1c1",
	"'ratio':[{" + pair + ",'value':'3'}],'difference':[{" + pair + ",'value':2}]":           "white-dot 2 r1c1 r1c2; black-dot 3 r1c1 r1c2",
	"'whispers':[{" + three + ",'value':3}],'modularline':[{" + three + "}]":                 "modular 3 r1c1 r1c2 r1c3; whisper 3 r1c1 r1c2 r1c3",
	"'zipperline':[{" + three + "}],'nabner':[{" + three + "}]":                              "nabner r1c1 r1c2 r1c3; zipper r1c1 r1c2 r1c3",
	"'lockout':[{" + three + "}],'doublearrow':[{" + three + "}]":                            "double-arrow r1c1 r1c2 r1c3; lockout 2 r1c1 r1c2 r1c3",
	"'arrow':[{'cells':['R1C1','R1C2','R1C3'],'lines':[['R1C3','R2C3']]}]":                   "arrow r1c1+r1c2+r1c3 r2c3",
	"'littlekillersum':[{'cell':'R0C4','direction':'DL','value':'0'}]":                       "",
	grid("{}", "{'given':true,'value':3,'givenPencilMarks':[1,2]}"):                          "",
	"'successMessage':'Well done'," + grid("{'highlight':'#FFF','highlightArray':['#FFF']}"): "",
	"'ruleset':'','solution':[1],'nabner':[ ],'lockout':null,'other':false":                  "",
}

func TestFields(t *testing.T) {
	for fields, want := range meanings {
		if got := summary(mustParse(t, small(fields))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", fields, got, want)
		}
	}
}

func TestGivensAndTitles(t *testing.T) {
	p := mustParse(t, small(`'title':' A\ngrid:\u001b €','author':7,`+grid("{}", "{'value':3,'given':true}", "{'value':2,'c':'#fff'}")))
	if got, want := fmt.Sprintf("%q %q %v", p.Title, p.Author, p.Givens[0]), `"A grid: €" "7" [3 0 0 0]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRegions(t *testing.T) {
	for fields, want := range map[string]string{
		grid("{}", "{'region':0}"):                       "{2 2} []",
		grid("{'region':null}"):                          "{0 0} []",
		grid("{}", "{}", "{'region':1}", "{'region':0}"): "{0 0} [[0 1 0 1] [0 0 1 1] [2 2 3 3] [2 2 3 3]]",
	} {
		if p := mustParse(t, small(fields)); fmt.Sprint(p.Box, p.Regions) != want {
			t.Errorf("%s: got %v %v, want %s", fields, p.Box, p.Regions, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for fields, want := range map[string]string{
		"'snake':[{}],'yinyang':[{}]":                `unsupported rule "snake", "yinyang"`,
		"'negative':['difference']":                  `negative "difference"`,
		"'ratio':[{" + pair + ",'value':'1.5'}]":     `"ratio": the value "1.5" is not a whole number`,
		"'whispers':[{'value':0}]":                   `"whispers": unsupported rule`,
		"'xv':[{" + pair + ",'value':'XV'}]":         `"xv": unsupported rule`,
		"'killercage':[{" + pair + ",'value':'<5'}]": `"killercage": the value "<5" is not a whole number`,
		"'cage':[{" + pair + ",'value':'DR4'}]":      "digital root",
		"'thermometer':[{" + pair + "}]":             `expected "lines"`,
		"'odd':[{'cell':'R5C1'}]":                    "r5c1 is off the board",
		"'maximum':[{'cell':'R7C7'}]":                "r7c7 is off the board",
		"'odd':[{'cell':'A1'}]":                      `"odd": "A1" is not a cell`,
		"'odd':{'cell':'R1C1'}":                      `"odd": unexpected object`,
		"'clone':[{" + pair + "}]":                   "2 cells have 0 clones",
		"'grid':[[{}]]":                              "4 rows of 4 cells",
		"'size':1000000":                             "not 1000000",
		"\n 'odd' 3":                                 "2:8: f-puzzles JSON",
		grid("{}", "{'wall':true}"):                  `r1c1: unsupported rule "wall"`,
		grid("{}", "{'region':null}"):                "some have none",
		grid("{}", "{'region':1}"):                   "has 5 cells",
		grid("{}", "{'value':5,'given':true}"):       "r1c1 holds 5",
	} {
		if _, err := Parse(small(fields)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}

func TestWordsAndDrawingsAreUnapplied(t *testing.T) {
	const renban, shown = "'renban':[{'lines':[['R1C1','R1C2']]}],", "'line':[{'lines':[['R1C2','R1C1']],'fromConstraint':'Renban'}]"
	for fields, want := range map[string][]string{
		`'ruleset':'One.\n\n Two.'`:                           {"One.", "Two."},
		`'metadata':{'rules':'One.\r\nTwo.','fog':1}`:         {"One.", "Two."},
		`'ruleset':'One.','metadata':{'rules':'Two.'}`:        {"One.", "Two."},
		`'metadata':{'antiking':true}`:                        {"antiking"},
		`'ruleset':'Normal sudoku rules apply.'`:              nil,
		`'ruleset':'Anti-knight rules apply.'`:                {"Anti-knight rules apply."},
		`'ruleset':'Anti-knight.','antiknight':true`:          nil,
		`'cage':[{'value':'title: Monday'}]`:                  nil,
		`'cage':[{'value':'9','cells':['R1C1']}],'text':[{}]`: {"a drawing (cage): 9 r1c1", "a drawing (text)"},
		renban + shown: nil,
		shown:          {"a drawing (line): Renban r1c2 r1c1"},
		strings.Replace(renban, "R1C2", "R2C1", 1) + shown:       {"a drawing (line): Renban r1c2 r1c1"},
		strings.Replace(renban, "renban", "whispers", 1) + shown: {"a drawing (line): Renban r1c2 r1c1"},
	} {
		if got := mustParse(t, small(fields)).Unapplied; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestNotesAndUnappliedRulesStayApart(t *testing.T) {
	p, _ := sudoku.New(4)
	p.Notes, p.Unapplied = []string{"For Kim."}, []string{"The corners are odd."}
	link, err := Link(p)
	if err != nil {
		t.Fatal(err)
	}
	if again := mustParse(t, link); !reflect.DeepEqual(again, p) {
		t.Errorf("got\n%v", again)
	}
}

func TestEveryFormOfLink(t *testing.T) {
	text := small("'title':'€ and more, and more'," + grid("{'value':1}") + ",'killercage':[{" + pair + ",'value':'5'}]")
	want, payload := mustParse(t, text), lzstring.Compress(text)
	if !strings.Contains(payload, "+") || !strings.Contains(payload, "/") {
		t.Fatalf("%s is too easy a payload", payload)
	}
	spellings := []string{
		payload, strings.TrimRight(payload, "="), strings.ReplaceAll(payload, "+", " "),
		strings.NewReplacer("+", "%2B", "/", "%2f", "=", "%3D").Replace(payload),
	}
	for _, form := range []string{
		"https://www.f-puzzles.com/?load=P", "f-puzzles.com/?load=P&x=1", " HTTP://f-puzzles.com/index.html?a=b&load=P#top\n",
		"https://sudokupad.app/fpuzzlesP", "sudokupad.app/fpuzP?setting-nogrid=1", "https://sudokupad.app/?puzzleid=fpuzzlesP&a=b",
		"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzlesP", "https://app.crackingthecryptic.com/sudoku/fpuzzlesP",
		"https://sudokupad.app/sudoku?puzzleid=fpuzP", "sudokupad://puzzle/fpuzzlesP", "fpuzzlesP", "fpuzP", "P",
	} {
		for _, spelling := range spellings {
			i := strings.LastIndex(form, "P")
			link := form[:i] + spelling + form[i+1:]
			if !Detect(link) || !reflect.DeepEqual(mustParse(t, link), want) {
				t.Errorf("%s: detected %v, or another puzzle", link, Detect(link))
			}
		}
	}
}

func TestLinksThatAreRefused(t *testing.T) {
	const site = "https://f-puzzles.com/?load="
	for link, want := range map[string]string{
		"https://sudokupad.app/sclN4IgzglgXgpiBcAWAvkA":              `own format "scl"`,
		"https://sudokupad.app/abc123":                               "a full link is needed",
		"https://www.f-puzzles.com/?id=abc":                          "a full link is needed",
		"https://example.com/fpuzzlesN4IgzglgXgpiBcAWAvkA":           "a full link is needed",
		site + "N4IgzglgXg":                                          "damaged link",
		site + "N4Ig%zz":                                             "damaged link",
		site + lzstring.Compress("{'size'"):                          "damaged link",
		site + lzstring.Compress("[]"):                               "expected a JSON object",
		site + lzstring.Compress(strings.Repeat(" ", maxInflated+1)): "inflates to more than",
	} {
		if _, err := Parse(link); !Detect(link) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: detected %v, %v; want %s", link, Detect(link), err, want)
		}
	}
}

func TestOtherTextsAreNotDetected(t *testing.T) {
	for _, text := range []string{"", "fpuzzles.txt", "N4I" + strings.Repeat("A", 622), "SEND + MORE = MONEY", `{"grid":[[1]]}`} {
		if Detect(text) {
			t.Errorf("took %.40q for f-puzzles", text)
		}
	}
}
