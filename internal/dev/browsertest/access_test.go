package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// heard returns the names that a screen reader is given for the page's controls.
func (p *page) heard() (names []string) {
	p.t.Helper()
	p.spoilt = true // it would keep the tree up to date, which slows every later test
	tree, err := chromedp.Call(p.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		p.t.Fatal(err)
	}
	controls := []string{`"button"`, `"link"`, `"combobox"`, `"textbox"`, `"slider"`, `"tab"`, `"grid"`, `"gridcell"`}
	for _, node := range tree.Nodes {
		if !node.Ignored && slices.Contains(controls, string(node.Role.Value)) {
			names = append(names, string(node.Name.Value))
		}
	}
	if len(names) == 0 || slices.Contains(names, `""`) {
		p.t.Errorf("a control has no name: %v", names)
	}
	return names
}

func TestScreenReaderAndTabKey(t *testing.T) {
	const given = `"row 1, column 1, 1, given"`
	p := open(t, with("play", small))
	p.keys(kb.Tab + kb.Tab) // past Pause, to the board
	p.has(".cell:focus", "r1c1")
	p.keys(kb.Tab) // the board is one stop
	p.wait(`$('#pad [value="1"]:focus')`)
	if !slices.Contains(p.heard(), given) {
		t.Errorf("%s is not among %v", given, p.heard())
	}
	p.keys("p")
	p.wait(`$("#resume:focus")`)
	if slices.Contains(p.heard(), given) {
		t.Error("a paused board is still read out")
	}

	p.click("#study")
	p.says("#verdict", "Unique")
	for _, tab := range []string{"edit", "clauses", "steps", "machine", "grader"} {
		p.click("#" + tab + "-tab")
		p.visible("#" + tab + "-panel")
		p.heard()
	}
}

// The least contrast is that of the Web Content Accessibility Guidelines for ordinary text.
func TestDigitsStandOutOnEveryColour(t *testing.T) {
	p := open(t, with("play", small))
	const contrasts = `["grey", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"].map((colour) => {
		const probe = document.body.appendChild(document.createElement("i"));
		const luminance = (...layers) => {
			const canvas = new OffscreenCanvas(1, 1).getContext("2d");
			for (probe.style.color of layers) canvas.fillStyle = getComputedStyle(probe).color, canvas.fillRect(0, 0, 1, 1);
			const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		const ratio = luminance(getComputedStyle($(".cell:not(.given)")).color) / luminance("var(--paper)", "var(--colour-" + colour + ")");
		return Math.max(ratio, 1 / ratio);
	})`
	for range 2 {
		if got := eval[[]float64](p, "%s", contrasts); slices.Min(got) < 4.5 {
			t.Errorf("the contrasts are %.1f", got)
		}
		p.click("#theme")
	}
}
