package render

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

// This file writes the structure of a PDF (ISO 32000-1). A PDF library would
// bring image decoders and gob with it, whose set-up every command would wait
// for, and four kinds of shape need little.

// A pdfFile is a PDF while it is written. Its objects are numbered from 1.
type pdfFile struct {
	out     *bufio.Writer
	written int
	offsets []int
	zip     *zlib.Writer
	// used holds the characters that were set in each of the typefaces.
	used [2]map[rune]bool
}

// writePDF writes pages whose unit is the point. The same pages always give
// the same bytes.
func writePDF(w io.Writer, title string, pages iter.Seq[*Drawing]) error {
	f := &pdfFile{out: bufio.NewWriter(w), zip: zlib.NewWriter(nil), used: [2]map[rune]bool{{}, {}}}
	f.printf("%%PDF-1.4\n%%\xe2\xe3\xcf\xd3\n")
	tree, resources := f.reserve(), f.reserve()
	var kids []string
	for page := range pages {
		content := f.stream("", f.content(page))
		kid := f.add("/Type /Page /Parent %v /MediaBox [0 0 %s] /Resources %v /Contents %v",
			tree, numbers(page.Bounds.Width, page.Bounds.Height), resources, content)
		kids = append(kids, kid.String())
	}
	f.define(tree, "/Type /Pages /Count %d /Kids [%s]", len(kids), strings.Join(kids, " "))
	f.define(resources, "/Font << /F0 %v /F1 %v >>", f.font(0), f.font(1))
	f.finish(f.add("/Type /Catalog /Pages %v", tree), f.add("/Title <FEFF%s> /Producer (Clausal)", utf16Hex(title)))
	return f.out.Flush()
}

// A pdfObject is the number of an object. It prints as a reference to it.
type pdfObject int

func (o pdfObject) String() string { return fmt.Sprintf("%d 0 R", int(o)) }

func (f *pdfFile) printf(format string, args ...any) {
	n, _ := fmt.Fprintf(f.out, format, args...) // Flush reports the error
	f.written += n
}

// reserve numbers an object that is referred to before it is defined.
func (f *pdfFile) reserve() pdfObject {
	f.offsets = append(f.offsets, 0)
	return pdfObject(len(f.offsets))
}

// define writes a reserved object as a dictionary with the given entries.
func (f *pdfFile) define(o pdfObject, entries string, args ...any) {
	f.offsets[o-1] = f.written
	f.printf("%d 0 obj\n<< %s >>\nendobj\n", int(o), fmt.Sprintf(entries, args...))
}

func (f *pdfFile) add(entries string, args ...any) pdfObject {
	o := f.reserve()
	f.define(o, entries, args...)
	return o
}

// stream writes compressed data, with further entries for its dictionary.
func (f *pdfFile) stream(entries string, data []byte) pdfObject {
	var packed bytes.Buffer
	f.zip.Reset(&packed)
	_, _ = f.zip.Write(data) // a Buffer takes everything
	_ = f.zip.Close()
	o := f.reserve()
	f.offsets[o-1] = f.written
	f.printf("%d 0 obj\n<< /Filter /FlateDecode /Length %d %s>>\nstream\n%s\nendstream\nendobj\n",
		int(o), packed.Len(), entries, packed.Bytes())
	return o
}

// font embeds a typeface. Text names its glyphs directly, and a table maps them
// back to characters so that it can be searched and copied.
func (f *pdfFile) font(weight int) pdfObject {
	face := typefaces()[weight]
	var widths, characters strings.Builder
	for _, r := range slices.Sorted(maps.Keys(f.used[weight])) {
		fmt.Fprintf(&widths, "%d [%.0f] ", face.glyph(r), 1000*face.advance(r))
		fmt.Fprintf(&characters, "1 beginbfchar <%04X> <%s> endbfchar\n", face.glyph(r), utf16Hex(string(r)))
	}
	descriptor := f.add("/Type /FontDescriptor /FontName /%s /Flags 4 /FontBBox [-250 -300 1200 1150] /ItalicAngle 0"+
		" /Ascent 945 /Descent -211 /CapHeight 723 /StemV 80 /FontFile2 %v",
		face.name, f.stream(fmt.Sprintf("/Length1 %d ", len(face.file)), face.file))
	glyphs := f.add("/Type /Font /Subtype /CIDFontType2 /BaseFont /%s /FontDescriptor %v /CIDToGIDMap /Identity /W [%s]"+
		" /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>", face.name, descriptor, widths.String())
	toUnicode := f.stream("", []byte("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"+
		"/CMapName /Characters def /CMapType 2 def\n1 begincodespacerange <0000> <FFFF> endcodespacerange\n"+
		characters.String()+"endcmap CMapName currentdict /CMap defineresource pop end end\n"))
	return f.add("/Type /Font /Subtype /Type0 /BaseFont /%s /Encoding /Identity-H /DescendantFonts [%v] /ToUnicode %v",
		face.name, glyphs, toUnicode)
}

// finish writes the table that says where each object starts.
func (f *pdfFile) finish(catalog, info pdfObject) {
	start := f.written
	f.printf("xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<< /Size %d /Root %v /Info %v >>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalog, info, start)
}

func utf16Hex(text string) string {
	var hex strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&hex, "%04X", unit)
	}
	return hex.String()
}
