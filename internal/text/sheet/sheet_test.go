package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// workbookOf packs one sheet, with two shared strings and the styles plain, date, time and own date.
func workbookOf(t testing.TB, properties, rows, after string) *bytes.Buffer {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r">` + properties + `<sheets><sheet name="Chart" r:id="c"/><sheet name="Staff" sheetId="9" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/>` +
			`<Relationship Id="b" Type="x/sharedStrings" Target="texts.xml"/><Relationship Id="d" Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/texts.xml": `<sst><si><t> Ann_x000D_ Lee</t></si><si><r><t>B</t></r><r><t>ob</t></r><rPh><t>bobu</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm"/><numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts>` +
			`<cellXfs><xf numFmtId="165"/><xf numFmtId="14"/><xf numFmtId="20"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/one.xml": "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>",
	} {
		part, _ := archive.Create(name)
		_, _ = io.WriteString(part, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return &file
}

func spelled(r io.Reader) (text string) {
	sheets, err := sheet.ReadWorkbook("w", r)
	if err != nil {
		return err.Error()
	}
	for _, s := range sheets {
		text += s.Tab + ":"
		for _, row := range s.Rows {
			text += fmt.Sprintf(" %d[%s]", row.Number, strings.Join(row.Cells, "|"))
			if row.Faults != nil {
				text += fmt.Sprint(row.Faults)
			}
		}
	}
	return text
}

func TestReadWorkbook(t *testing.T) {
	for _, c := range []struct{ properties, rows, after, want string }{
		{"", `<row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row/><row><c t="b"><v>1</v></c></row>`, "", "Staff: 3[|Ann Lee|Bob] 5[true]"},
		{"", `<row><c><v>2.9999999999999996</v></c><c><f>1+1</f><v>2</v></c><c><v>1.5E+3</v></c><c><v>2.5</v></c></row>`, "", "1[3|2|1500|2.5]"},
		{"", `<row><c s="1"><v>46447</v></c><c s="2"><v>0.3125</v></c><c s="3"><v>46447.5</v></c></row>`, "", "1[2027-03-01|07:30|2027-03-01 12:00]"},
		{`<workbookPr date1904="1"/>`, `<row><c s="1"><v>44985</v></c></row>`, "", "1[2027-03-01]"},
		{"", `<row><c t="e"><v>#REF!</v></c><c><f>A1</f><v/></c></row>`, "", "map[0:its formula gives the error #REF! 1:its formula was saved without a value"},
		{"", `<row><c t="s"><v>1</v></c></row><row><c r="B2"><v>7</v></c></row>`, `<mergeCells><mergeCell ref="A1:A9"/></mergeCells>`, "1[Bob] 2[Bob|7]"},
		{"", `<row><c r="ZZZZZZZZZZZZZZZZ1"><v>1</v></c></row>`, "", "more than the limit"},
		{"", `<row><c>`, "", "a damaged one"},
	} {
		if got := spelled(workbookOf(t, c.properties, c.rows, c.after)); !strings.Contains(got, c.want) {
			t.Errorf("%s\n got %s\nwant %s", c.rows, got, c.want)
		}
	}
}

var awkward = []sheet.Table{
	{Title: "a/b", Header: []string{"a/b", "=1+1"}, Rows: [][]any{{"<&>_x0041_", -3}, {nil, true, `x;"y"`}}},
	{Title: "A:B", Rows: [][]any{{"@home", "007"}}},
}

func TestTextStaysTextInAWorkbook(t *testing.T) {
	var file bytes.Buffer
	if err := sheet.WriteWorkbook(&file, awkward); err != nil {
		t.Fatal(err)
	}
	if got := spelled(&file); got != `a b: 1[a/b|=1+1] 2[<&>_x0041_|-3] 3[|true|x;"y"]A B 2: 1[@home|007]` {
		t.Error(got)
	}
}

func TestTextStaysTextInCSV(t *testing.T) {
	if got := string(sheet.AppendRow(nil, []string{"-2", "-x", `a;"=b;-2`})); got != `-2,'-x,"a;""'=b;-2"`+"\n" {
		t.Error(got)
	}
	const want = "a/b,'=1+1\n<&>_x0041_,-3\n,true,\"x;\"\"y\"\"\"\n\nA:B\n'@home,007"
	if got := string(sheet.AppendCSV(nil, awkward)); got != want {
		t.Error(got)
	}
}

func TestMarkedTextReadsBack(t *testing.T) {
	want := []string{"=1+1", "-x", "a;=b;-2", "it's"}
	s, err := sheet.ReadCSV("t.csv", "sep=,\n"+string(sheet.AppendRow(nil, want)))
	if err != nil || !slices.Equal(s.Rows[0].Cells, want) {
		t.Error(s, err)
	}
}

func FuzzReadWorkbook(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="s" s="1"><v>0</v></c><c s="2"><v>0.5</v></c></row>`, `<mergeCell ref="B2:B3"/>`)
	f.Fuzz(func(t *testing.T, rows, after string) {
		_, err := sheet.ReadWorkbook("w", workbookOf(t, "", rows, after))
		if _, ok := errors.AsType[*source.Error](err); err != nil && !ok {
			t.Fatal(err)
		}
	})
}
