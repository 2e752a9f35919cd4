package render

import (
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A typeface is one weight of the Go font. PDFs embed it, and all layout
// measures text with it: it is about as wide as Helvetica.
type typeface struct {
	name string
	file []byte
	font *sfnt.Font
	// plainZero stands in for the font's usual zero, which has a slash.
	plainZero sfnt.GlyphIndex
}

// The fonts are parsed at first use, so that other commands do not pay for it.
var typefaces = sync.OnceValue(func() [2]*typeface {
	return [2]*typeface{newTypeface("Go-Regular", goregular.TTF), newTypeface("Go-Bold", gobold.TTF)}
})

// weight returns the index into typefaces.
func weight(bold bool) int {
	if bold {
		return 1
	}
	return 0
}

func newTypeface(name string, file []byte) *typeface {
	parsed, err := sfnt.Parse(file)
	if err != nil {
		panic("render: the built-in font is damaged: " + err.Error())
	}
	t := &typeface{name: name, file: file, font: parsed}
	t.plainZero, _ = parsed.GlyphIndex(nil, '0')
	for g := sfnt.GlyphIndex(parsed.NumGlyphs() - 1); g > 0; g-- {
		if name, _ := parsed.GlyphName(nil, g); name == "zero.empty" {
			t.plainZero = g
			break
		}
	}
	return t
}

// glyph returns the glyph of r, or 0 if the font has none.
func (t *typeface) glyph(r rune) sfnt.GlyphIndex {
	if r == '0' {
		return t.plainZero
	}
	g, _ := t.font.GlyphIndex(nil, r) // a failed look-up also gives 0
	return g
}

// advance returns the width of r at size 1. What the font lacks counts as
// square, as Chinese and Japanese characters are.
func (t *typeface) advance(r rune) float64 {
	const em = 1000
	g := t.glyph(r)
	if g == 0 && unicode.IsMark(r) {
		return 0
	}
	width, err := t.font.GlyphAdvance(nil, g, fixed.I(em), font.HintingFull)
	if g == 0 || err != nil {
		return 1
	}
	return float64(width.Round()) / em
}

// textWidth returns the width of a text at a size.
func textWidth(text string, size float64, bold bool) float64 {
	face, width := typefaces()[weight(bold)], 0.0
	for _, r := range text {
		width += face.advance(r)
	}
	return width * size
}
