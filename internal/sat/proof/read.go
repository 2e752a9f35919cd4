package proof

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

const (
	// window is how much of a proof is looked at to tell its format.
	window = 64 << 10
	// maxLine admits the hints of a step that uses every clause of a large formula.
	maxLine = 256 << 20
)

// A reader yields the steps of a proof in any of the four formats. They differ little:
//
//	       add                    delete
//	DRAT   LITERALS 0             d LITERALS 0
//	LRAT   ID LITERALS 0 HINTS 0  ID d IDS 0
//
// In binary, a step starts with the byte 'a' or 'd', a deletion has no ID, and a
// number n is the varint of 2|n|, plus 1 if n is negative.
type reader struct {
	hinted bool // the proof is LRAT

	// The last step read. A deletion in LRAT has its IDs in hints.
	at       place
	deletion bool
	id       int
	literals []int
	hints    []int

	binary *bufio.Reader // nil for text
	lines  *source.Lines
	rest   []byte // of the current line
	line   int32
}

func newReader(f *cnf.Formula, name string, r io.Reader) (*reader, error) {
	r, err := source.Decompress(r)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(r, window)
	head, err := buffered.Peek(window)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.IndexByte(head, 0) >= 0 && (head[0] == 'a' || head[0] == 'd') {
		return &reader{binary: buffered, hinted: !isBinaryDRAT(head)}, nil
	}
	in := &reader{lines: source.NewLines(name, buffered)}
	in.lines.Limit = maxLine
	in.hinted = in.skipSpace() && isTextLRAT(in.rest, min(f.NumVars(), f.NumClauses()))
	return in, nil
}

// isBinaryDRAT reports whether most zeros are followed by a new step. In LRAT, about
// half of them are followed by hints.
func isBinaryDRAT(head []byte) bool {
	steps := bytes.Count(head, []byte("\x00a")) + bytes.Count(head, []byte("\x00d"))
	return 4*steps >= 3*bytes.Count(head[:len(head)-1], []byte{0})
}

// isTextLRAT looks at the first line. Two DRAT steps on one line have two zeros as
// well, but start with a small number, where LRAT starts with a new clause's ID.
func isTextLRAT(line []byte, small int) bool {
	words, zeros := bytes.Fields(line), 0
	for _, word := range words {
		if string(word) == "0" {
			zeros++
		}
	}
	first, _ := strconv.Atoi(string(words[0])) // what is no number is no ID
	return len(words) > 1 && string(words[1]) == "d" || zeros > 1 && first > small
}

// next reads a step, and reports false at the end of the proof.
func (in *reader) next() (ok bool, err error) {
	if in.at.step == math.MaxInt32 {
		return false, errTooLarge
	}
	in.at.step++
	in.literals, in.hints = in.literals[:0], in.hints[:0]
	if in.binary != nil {
		ok, err = in.startBinary()
	} else {
		ok, err = in.startText()
	}
	if ok && err == nil && (!in.hinted || !in.deletion) {
		in.literals, err = in.list(in.literals)
	}
	if ok && err == nil && in.hinted {
		in.hints, err = in.list(in.hints)
	}
	return ok && err == nil, err
}

func (in *reader) startBinary() (ok bool, err error) {
	mark, err := in.binary.ReadByte()
	switch in.deletion = mark == 'd'; {
	case errors.Is(err, io.EOF):
		return false, nil
	case err != nil:
		return false, err
	case mark != 'a' && mark != 'd':
		return false, in.at.fail("a binary step starts with a or d, not with the byte %#02x", mark)
	case in.hinted && !in.deletion:
		in.id, err = in.number()
	}
	return true, err
}

func (in *reader) startText() (ok bool, err error) {
	if !in.skipSpace() {
		return false, in.textError()
	}
	in.at.line = in.line
	if in.hinted {
		in.id, err = in.number()
	}
	if in.deletion = in.skipSpace() && in.rest[0] == 'd'; in.deletion {
		in.rest = in.rest[1:]
	}
	return true, err
}

// list appends numbers up to the next 0.
func (in *reader) list(numbers []int) ([]int, error) {
	for {
		n, err := in.number()
		if n == 0 || err != nil {
			return numbers, err
		}
		numbers = append(numbers, n)
	}
}

const cutShort = "the proof is cut short before this step's closing 0"

func (in *reader) number() (int, error) {
	if in.binary == nil {
		return in.textNumber()
	}
	code, err := binary.ReadUvarint(in.binary)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, in.at.fail(cutShort)
	case err != nil:
		return 0, in.at.fail("%v", err)
	case code == 1 || code/2 > math.MaxInt32:
		return 0, in.at.fail("the code %d stands for no literal", code)
	case code%2 == 1:
		return -int(code / 2), nil
	}
	return int(code / 2), nil
}

func (in *reader) textNumber() (int, error) {
	if !in.skipSpace() {
		if err := in.textError(); err != nil {
			return 0, err
		}
		return 0, in.at.fail(cutShort)
	}
	end := 0
	for end < len(in.rest) && in.rest[end] > ' ' {
		end++
	}
	word := in.rest[:end]
	in.rest = in.rest[end:]
	n, err := strconv.Atoi(string(word))
	if err != nil || n > math.MaxInt32 || n < -math.MaxInt32 {
		return 0, in.at.fail("expected a number such as 5 or -5, found %.20q", string(word))
	}
	return n, nil
}

// skipSpace moves to the next word, and reports whether there is one. It passes over
// comments, and the "s" line of a solver that prints its proof beside its answer.
func (in *reader) skipSpace() bool {
	for {
		for len(in.rest) > 0 && in.rest[0] <= ' ' {
			in.rest = in.rest[1:]
		}
		if len(in.rest) > 0 {
			return true
		}
		line, at, ok := in.lines.Bytes()
		if !ok {
			return false
		}
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != 'c' && line[0] != 's' {
			in.rest, in.line = line, int32(at.Line)
		}
	}
}

// textError blames the proof for what is wrong with its text, but not for a failed read.
func (in *reader) textError() error {
	if fault, ok := errors.AsType[*source.Error](in.lines.Err()); ok {
		return &Failure{int(in.at.step), fault.Line, fault.Cause}
	}
	return in.lines.Err()
}
