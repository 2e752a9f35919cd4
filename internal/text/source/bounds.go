package source

import (
	"bytes"
	"context"
	"errors"
	"io"
)

// Until returns a reader that fails once the context is done. Under a deadline it
// does so even while it waits for the other end of a pipe.
func Until(ctx context.Context, r io.Reader) io.Reader {
	if ctx.Done() == nil {
		return r
	}
	_, hasDeadline := ctx.Deadline()
	return like(r, &untilReader{ctx: ctx, r: r, mayHang: hasDeadline && !isStored(r)})
}

type untilReader struct {
	ctx     context.Context
	r       io.Reader
	mayHang bool
	spare   []byte // a read that was given up on may still write to it
}

func (u *untilReader) Read(buffer []byte) (int, error) {
	if u.ctx.Err() != nil {
		return 0, context.Cause(u.ctx)
	}
	if !u.mayHang {
		return u.r.Read(buffer)
	}
	if len(u.spare) < len(buffer) {
		u.spare = make([]byte, len(buffer))
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = u.r.Read(u.spare[:len(buffer)])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(buffer, u.spare[:n]), err
	case <-u.ctx.Done():
		return 0, context.Cause(u.ctx)
	}
}

// ErrTooLong is the error of Bounded for a text past its limit.
var ErrTooLong = errors.New("the text is too long")

// Bounded takes in a whole text of at most limit bytes, and returns a reader of it.
// Copying is many times faster than parsing and takes less memory, so a text that
// is too long is refused before either is spent. The reader frees what it has passed.
func Bounded(r io.Reader, limit int) (io.Reader, error) {
	const largestPiece = 1 << 20
	var pieces []io.Reader
	for total, size := 0, 4<<10; total <= limit; size = min(2*size, largestPiece) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := piece.ReadFrom(io.LimitReader(r, int64(size)))
		if err != nil {
			return nil, err
		}
		pieces, total = append(pieces, piece), total+int(n)
		if int(n) < size && total <= limit {
			return Stored{io.MultiReader(pieces...)}, nil
		}
	}
	return nil, ErrTooLong
}
