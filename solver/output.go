package solver

import (
	"bytes"
	"errors"
	"fmt"
)

// maxAnswer is far above the answer to the largest formula that we write.
const maxAnswer = 256 << 20

// answerLines keeps the "s" and "v" lines of a solver's output. The rest is its
// log, which may grow without end.
type answerLines struct {
	kept bytes.Buffer
	line []byte // the start of the current line, until its kind is known
	keep bool
}

func (a *answerLines) Write(chunk []byte) (int, error) {
	for _, b := range chunk {
		if a.keep {
			a.kept.WriteByte(b)
		} else if len(a.line) < 2 {
			a.line = append(a.line, b)
			if a.keep = string(a.line) == "s " || string(a.line) == "v "; a.keep {
				a.kept.Write(a.line)
			}
		}
		if b == '\n' {
			a.line, a.keep = a.line[:0], false
		}
	}
	if a.kept.Len() > maxAnswer {
		return 0, errors.New("its answer is too long")
	}
	return len(chunk), nil
}

// lastLine keeps the end of a solver's messages, which says why it failed.
type lastLine struct{ tail []byte }

func (l *lastLine) Write(chunk []byte) (int, error) {
	const keep = 200
	l.tail = append(l.tail, chunk...)
	l.tail = l.tail[max(0, len(l.tail)-keep):]
	return len(chunk), nil
}

func (l *lastLine) explain(err error) error {
	text := bytes.TrimSpace(l.tail)
	if len(text) == 0 {
		return err
	}
	return fmt.Errorf("%w; it said %q", err, text[bytes.LastIndexByte(text, '\n')+1:])
}
