package main

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A short run shows no bar, and a long one does not redraw it for each puzzle.
const (
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// progress is the bar of a batch. The number of puzzles is not known until the
// end, so the bar follows the bytes read. A nil *progress shows nothing.
type progress struct {
	to       io.Writer
	size     int64 // -1 if not known
	read     atomic.Int64
	nextDraw time.Time
	bar      atomic.Pointer[progressbar.ProgressBar] // a warning may clear it while it is drawn
}

// startProgress shows a bar on a terminal that the results do not go to, and
// returns the function that removes it.
func (a *app) startProgress(inputs []input, out *output) (stop func()) {
	if out.terminal || !isTerminal(a.stderr) || slices.ContainsFunc(inputs, a.typed) {
		return func() {}
	}
	a.progress = &progress{to: a.stderr, nextDraw: time.Now().Add(progressDelay)}
	for _, in := range inputs {
		a.progress.size += in.size
		if in.size < 0 {
			a.progress.size = -1
			break
		}
	}
	return a.progress.clear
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
	if p.bar.Load() == nil {
		p.bar.Store(progressbar.NewOptions64(p.size, progressbar.OptionSetWriter(p.to), progressbar.OptionSetSpinnerChangeInterval(0)))
	}
	p.nextDraw = time.Now().Add(progressInterval)
	p.bar.Load().Describe(fmt.Sprintf("%d puzzles", puzzles))
	done := p.read.Load()
	if p.size > 0 {
		done = min(done, p.size-1) // all may be read, but not all is solved
	}
	_ = p.bar.Load().Set64(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p != nil && p.bar.Load() != nil {
		_ = p.bar.Load().Clear()
	}
}
