package batch

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// flushDelay is too short for a person to notice, and long enough that a fast
// batch still writes in large blocks.
const flushDelay = 20 * time.Millisecond

// A Buffer is a buffered writer that holds nothing back for long, so a quick
// answer does not wait behind a slow one. It is safe for concurrent use.
type Buffer struct {
	mu        sync.Mutex
	out       *bufio.Writer
	scheduled bool
}

// NewBuffer returns a Buffer that writes to w.
func NewBuffer(w io.Writer) *Buffer { return &Buffer{out: bufio.NewWriterSize(w, 64<<10)} }

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.scheduled {
		b.scheduled = true
		time.AfterFunc(flushDelay, func() { _ = b.Flush() }) // the next call repeats any error
	}
	return b.out.Write(data)
}

// Flush writes what is buffered, and returns the first error of any write.
func (b *Buffer) Flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.scheduled = false
	return b.out.Flush()
}
