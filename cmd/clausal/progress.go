package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// A short run shows no bar, and a long one does not redraw it for each puzzle.
const (
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// The bar and the line that holds it are this many characters wide.
const barWidth, lineWidth = 30, 72

// progress is the bar of a batch. The number of puzzles is not known until the
// end, so the bar follows the bytes read. A nil *progress shows nothing.
type progress struct {
	to       io.Writer
	noun     string // what is counted
	size     int64  // -1 if not known
	read     atomic.Int64
	nextDraw time.Time
	start    time.Time
	shown    atomic.Bool // a warning may clear the bar while it is drawn
}

// startProgress shows a bar on a terminal that the results do not go to, and
// returns the function that removes it.
func (a *app) startProgress(inputs []input, out *output) (stop func()) {
	if out.terminal || !isTerminal(a.stderr) || slices.ContainsFunc(inputs, a.typed) {
		return func() {}
	}
	a.progress = newProgress(a.stderr, "puzzles")
	for _, in := range inputs {
		a.progress.size += in.size
		if in.size < 0 {
			a.progress.size = -1
			break
		}
	}
	return a.progress.clear
}

func newProgress(to io.Writer, noun string) *progress {
	return &progress{to: to, noun: noun, start: time.Now(), nextDraw: time.Now().Add(progressDelay)}
}

// reach is advance for work whose size is known in advance.
func (p *progress) reach(done, total int) {
	if p != nil {
		p.size = int64(total)
		p.read.Store(int64(done))
		p.advance(done)
	}
}

// watch counts the bytes that are read from r.
func (p *progress) watch(r io.Reader) io.Reader {
	if p == nil {
		return r
	}
	return countingReader{r, &p.read}
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

// Read takes small bites, or a small file would be at 100% from the start.
func (r countingReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer[:min(len(buffer), 512+int(r.count.Load()/64))])
	r.count.Add(int64(n))
	return n, err
}

// advance shows that so many puzzles are done.
func (p *progress) advance(puzzles int) {
	if p == nil || time.Now().Before(p.nextDraw) {
		return
	}
	p.nextDraw = time.Now().Add(progressInterval)
	line := fmt.Sprintf("%d %s", puzzles, p.noun)
	if done := min(p.read.Load(), p.size-1); done > 0 { // all may be read, but not all is solved
		share := float64(done) / float64(p.size)
		left := time.Duration(float64(time.Since(p.start)) * (1 - share) / share).Round(time.Second)
		line = fmt.Sprintf("%3d%% |%-*s| %s, %v left", int(100*share), barWidth, strings.Repeat("█", int(barWidth*share)), line, left)
	}
	p.shown.Store(true)
	fmt.Fprintf(p.to, "\r%-*s", lineWidth, line)
}

func (p *progress) clear() {
	if p != nil && p.shown.Swap(false) {
		fmt.Fprintf(p.to, "\r%*s\r", lineWidth, "")
	}
}
