package sheet

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	schemas        = "http://schemas.openxmlformats.org/"
	mainSchema     = schemas + "spreadsheetml/2006/main"
	linkSchema     = schemas + "officeDocument/2006/relationships"
	linksStart     = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	linkFormat     = `<Relationship Id="rId%d" Type="` + linkSchema + `/%s" Target="%s"/>`
	overrideFormat = `<Override PartName="/xl/%s.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml"/>`

	// Style 1 is bold, for a header.
	styles = `<styleSheet xmlns="` + mainSchema + `"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>` +
		`<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill>` +
		`<fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>` +
		`<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
	frozenHeader = `<sheetViews><sheetView workbookViewId="0">` +
		`<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>`

	// What a spreadsheet opens.
	maxRows, maxColumns, maxTabName = 1 << 20, 1 << 14, 31
)

// WriteWorkbook writes an .xlsx file with a sheet for each table. A string is always saved
// as text, so none is ever run as a formula.
func WriteWorkbook(w io.Writer, tables []Table) error {
	types := `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		fmt.Sprintf(overrideFormat, "workbook", "sheet.main") + fmt.Sprintf(overrideFormat, "styles", "styles")
	var tabs, links, overrides strings.Builder
	var sheets [][2]string
	taken := map[string]bool{"history": true} // Excel keeps that name for itself
	for i, t := range tables {
		text, err := worksheet(t)
		if err != nil {
			return err
		}
		part := fmt.Sprint("worksheets/sheet", i+1)
		sheets = append(sheets, [2]string{"xl/" + part + ".xml", text})
		fmt.Fprintf(&tabs, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, escaped(tabName(t.Title, taken)), i+1)
		fmt.Fprintf(&links, linkFormat, i+1, "worksheet", part+".xml")
		fmt.Fprintf(&overrides, overrideFormat, part, "worksheet")
	}
	archive := zip.NewWriter(w)
	for _, part := range append([][2]string{
		{"[Content_Types].xml", types + overrides.String() + "</Types>"},
		{"_rels/.rels", linksStart + fmt.Sprintf(linkFormat, 1, "officeDocument", "xl/workbook.xml") + "</Relationships>"},
		{"xl/workbook.xml", `<workbook xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `"><bookViews><workbookView/></bookViews><sheets>` + tabs.String() + "</sheets></workbook>"},
		{"xl/_rels/workbook.xml.rels", linksStart + links.String() + fmt.Sprintf(linkFormat, len(tables)+1, "styles", "styles.xml") + "</Relationships>"},
		{"xl/styles.xml", styles},
	}, sheets...) {
		file, err := archive.Create(part[0])
		if err == nil {
			_, err = io.WriteString(file, xml.Header+part[1])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// tabName makes a title into a name that a sheet may have, and that is not taken.
func tabName(title string, taken map[string]bool) string {
	title = Clean(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`\/?*[]:`, r) {
			return ' '
		}
		return r
	}, title))
	for count := 1; ; count++ {
		name, suffix := []rune(title), ""
		if count > 1 {
			suffix = " " + strconv.Itoa(count)
		}
		for name = name[:min(len(name), maxTabName)]; len(utf16.Encode(name))+len(suffix) > maxTabName; {
			name = name[:len(name)-1]
		}
		if tab := strings.Trim(string(name)+suffix, "' "); tab != "" && !taken[strings.ToLower(tab)] {
			taken[strings.ToLower(tab)] = true
			return tab
		}
	}
}

func escaped(text string) string {
	var b strings.Builder
	if strings.Contains(text, "_x") {
		text = escape().ReplaceAllString(text, "_x005F$0")
	}
	_ = xml.EscapeText(&b, []byte(text)) // a builder takes anything
	return b.String()
}

func columnName(column int) (name string) {
	for column++; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

func worksheet(t Table) (string, error) {
	const widestColumn, largestExact = 80, 999_999_999_999_999
	var cells, start strings.Builder
	var widths []int
	for i, row := range t.WithHeader() {
		if i == maxRows || len(row) > maxColumns {
			return "", fmt.Errorf("%.60s has more than the %d rows or %d columns that a sheet holds; use --format csv", t.Title, maxRows, maxColumns)
		}
		style := 0
		if i == 0 && t.Header != nil {
			style = 1
		}
		fmt.Fprintf(&cells, `<row r="%d">`, i+1)
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for k, cell := range row {
			text := fmt.Sprint(cell)
			content := `t="inlineStr"><is><t>` + escaped(text) + "</t></is>"
			switch v := cell.(type) {
			case nil:
				continue
			case bool:
				content = `t="b"><v>` + map[bool]string{false: "0", true: "1"}[v] + "</v>"
			case int:
				if max(v, -v) <= largestExact {
					content = `t="n"><v>` + text + "</v>"
				}
			}
			fmt.Fprintf(&cells, `<c r="%s%d" s="%d" %s</c>`, columnName(k), i+1, style, content)
			widths[k] = max(widths[k], utf8.RuneCountInString(text))
		}
		cells.WriteString("</row>")
	}
	if t.Header != nil {
		start.WriteString(frozenHeader)
	}
	if len(widths) > 0 {
		start.WriteString("<cols>")
		for k, width := range widths {
			fmt.Fprintf(&start, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, k+1, min(width+3, widestColumn))
		}
		start.WriteString("</cols>")
	}
	return `<worksheet xmlns="` + mainSchema + `">` + start.String() + "<sheetData>" + cells.String() + "</sheetData></worksheet>", nil
}
