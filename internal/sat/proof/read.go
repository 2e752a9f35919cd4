package proof

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

const (
	// window is how much of a proof is looked at to tell its format.
	window = 64 << 10
	// These admit the hints of a step that uses every clause of a large formula.
	maxNumbers = 8 << 20
	maxLine    = 10 * maxNumbers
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
	name   string
	hinted bool // the proof is LRAT
	// premises is the number of the formula's clauses.
	premises int
	// idShift is 1 if the ID of a binary step is coded as other numbers are, and 0 if it
	// is a plain varint, as CaDiCaL 1.7 and 1.8 write it. It is -1 until the first ID.
	idShift int

	// The last step read. A deletion in LRAT has its IDs in hints.
	at       place
	deletion bool
	id       int
	literals []int
	hints    []int

	binary *bufio.Reader // nil for text
	lines  *source.Lines
	text   []byte // the current line
	rest   []byte // what is left of it
	line   int32
}

func newReader(f *cnf.Formula, name string, r io.Reader) (*reader, error) {
	r, err := source.Decompress(r)
	if err != nil {
		return nil, source.CannotRead(name, err)
	}
	buffered := bufio.NewReaderSize(r, window)
	head, err := buffered.Peek(window)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, source.CannotRead(name, err)
	}
	if bytes.IndexByte(head, 0) >= 0 {
		switch head[0] {
		case 'a', 'd':
			return &reader{name: name, binary: buffered, hinted: !isBinaryDRAT(head), premises: f.NumClauses(), idShift: -1}, nil
		case 'o':
			return nil, source.Position{File: name}.Errorf("%s", frat)
		}
	}
	in := &reader{name: name, lines: source.NewLines(name, buffered)}
	in.lines.Limit = maxLine
	in.hinted = in.skipSpace() && isTextLRAT(in.rest, min(f.NumVars(), f.NumClauses()))
	return in, nil
}

const (
	onlyDRAT = "; only DRAT and LRAT are checked"
	frat     = "this is FRAT" + onlyDRAT + ", and frat-rs elab turns it into LRAT"
)

// otherFormats knows by a line what is no DRAT or LRAT.
var otherFormats = []struct {
	line  func() *regexp.Regexp
	cause string
}{
	{source.Pattern(`^[oafr]\s+\d`), frat},
	{source.Pattern(`^pseudo-Boolean proof`), "this is a proof for VeriPB" + onlyDRAT},
	{source.Pattern(`^p\s+l?idrup`), "this is IDRUP, the format of incremental proofs" + onlyDRAT},
	{source.Pattern(`^p\s+cnf`), "this is a formula, and no proof"},
	{source.Pattern(`^(v\s|s\s+SAT|SAT$)`), "this is a solver's model, and no proof"},
}

// malformed returns the error for a step that cannot be parsed. That is no Failure: it
// shows nothing about whether the proof is right.
func (in *reader) malformed(format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	if in.binary != nil {
		return source.Position{File: in.name}.Errorf("step %d: %s", in.at.step, cause)
	}
	for _, other := range otherFormats {
		if other.line().Match(in.text) {
			cause = other.cause
		}
	}
	return source.Position{File: in.name, Line: int(in.line)}.Errorf("%s", cause)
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
		return false, source.CannotRead(in.name, err)
	case mark != 'a' && mark != 'd':
		return false, in.malformed("a binary step starts with a or d, not with the byte %#02x", mark)
	case in.hinted && !in.deletion:
		in.id, err = in.binaryID()
	}
	return true, err
}

// binaryID tells the coding of IDs from the first, which is above those of the premises.
func (in *reader) binaryID() (int, error) {
	code, err := in.varint()
	if in.idShift < 0 {
		if in.idShift = 1; code > in.premises && (code%2 == 1 || code/2 <= in.premises) {
			in.idShift = 0
		}
	}
	if err == nil && in.idShift == 1 && code%2 == 1 {
		return 0, in.malformed("the code %d stands for no ID", code)
	}
	return code >> in.idShift, err
}

func (in *reader) startText() (ok bool, err error) {
	if !in.skipSpace() {
		return false, in.lines.Err()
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
		if err == nil && len(numbers) == maxNumbers {
			err = in.malformed("a step may have %d numbers", maxNumbers)
		}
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
	switch code, err := in.varint(); {
	case code == 1:
		return 0, in.malformed("the code 1 stands for no literal")
	case code%2 == 1:
		return -(code / 2), err
	default:
		return code / 2, err
	}
}

func (in *reader) varint() (int, error) {
	code, err := binary.ReadUvarint(in.binary)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, in.malformed(cutShort)
	case err != nil:
		return 0, source.CannotRead(in.name, err)
	case code > min(math.MaxUint32, math.MaxInt):
		return 0, in.malformed("the code %d is too large", code)
	}
	return int(code), nil
}

func (in *reader) textNumber() (int, error) {
	if !in.skipSpace() {
		return 0, cmp.Or(in.lines.Err(), in.malformed(cutShort))
	}
	end := 0
	for end < len(in.rest) && in.rest[end] > ' ' {
		end++
	}
	word := in.rest[:end]
	in.rest = in.rest[end:]
	n, err := strconv.Atoi(string(word))
	if err != nil || n > math.MaxInt32 || n < -math.MaxInt32 {
		return 0, in.malformed("expected a number such as 5 or -5, found %.20q", string(word))
	}
	return n, nil
}

// skipSpace moves to the next word, and reports whether there is one.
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
		if line = bytes.TrimSpace(line); len(line) > 0 && !isRemark(line) {
			in.text, in.rest, in.line = line, line, int32(at.Line)
		}
	}
}

// isRemark reports whether a line is a comment, the header that Glucose or PicoSAT gives
// a proof, or the verdict of a solver that prints its proof beside its answer.
func isRemark(line []byte) bool {
	return strings.IndexByte("cos%", line[0]) >= 0 && remark().Match(line)
}

var remark = source.Pattern(`^(c\PL|c$|o\s+proof\s+(D?RUP|DRAT)$|%RUPD32\b|s\s+UNSAT)`)
