package cdcl

// Writing a proof as text. In DRAT a line is a clause, or "d" and a clause that
// is no longer needed. In LRAT a line is an id, a clause and the ids that prove
// it, or an id, "d" and the ids that are no longer needed.

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"sync"
)

const proofBuffer = 1 << 16 // bytes

type proof struct {
	out     io.Writer
	names   *numbering
	err     error
	lrat    bool
	text    []byte
	hints   []int64 // for the next clause
	units   []int64 // by variable: the id of the clause that states its value at the root
	deleted []int64 // since the last line, to go on one line
	lastID  int64
}

func newProof(out io.Writer, lrat bool, names *numbering, lastID int64) *proof {
	digitsOnce.Do(fillDigits)
	return &proof{out: out, names: names, lrat: lrat, lastID: max(lastID, 1)}
}

func (p *proof) add(id int64, lits []lit) {
	if p.lrat {
		p.writeDeleted()
		p.lastID = id
		p.text = appendNumber(p.text, id)
	}
	p.writeLits(lits)
	if p.lrat {
		p.text = append(p.text, '0', ' ')
		p.writeIDs(p.hints)
	}
	p.endLine()
}

func (p *proof) delete(id int64, lits []lit) {
	if p.lrat {
		p.deleted = append(p.deleted, id)
		return
	}
	p.text = append(p.text, 'd', ' ')
	p.writeLits(lits)
	p.endLine()
}

func (p *proof) writeDeleted() {
	if len(p.deleted) > 0 {
		p.text = append(appendNumber(p.text, p.lastID), 'd', ' ')
		p.writeIDs(p.deleted)
		p.endLine()
		p.deleted = p.deleted[:0]
	}
}

func (p *proof) writeLits(lits []lit) {
	text := p.text
	for _, l := range lits {
		// Signs are too random to branch on, so write one and keep it if it is wanted.
		text = append(text, '-')[:len(text)+int(l&1)]
		text = appendNumber(text, int64(p.names.outer[l.variable()]))
	}
	p.text = text
}

func (p *proof) writeIDs(ids []int64) {
	text := p.text
	for _, id := range ids {
		text = appendNumber(text, id)
	}
	p.text = text
}

func (p *proof) endLine() {
	if p.text = append(p.text, '0', '\n'); len(p.text) >= proofBuffer {
		p.flush()
	}
}

// flush writes nothing more after an error, which it keeps in p.err.
func (p *proof) flush() {
	if p.err == nil && len(p.text) > 0 {
		_, p.err = p.out.Write(p.text)
	}
	p.text = p.text[:0]
}

// fourDigits holds 0000 to 9999, a digit to a byte, with the first in the lowest.
var (
	fourDigits [10_000]uint32
	digitsOnce sync.Once // so that a run with no proof does not pay for the table
)

func fillDigits() {
	for n := range uint32(len(fourDigits)) {
		fourDigits[n] = n/1000 | n/100%10<<8 | n/10%10<<16 | n%10<<24
	}
}

// appendNumber appends a positive number and a space. A proof is little else, so
// this does eight digits at once, and then shifts out the leading zeros.
func appendNumber(text []byte, n int64) []byte {
	if n >= 1e8 {
		return append(strconv.AppendInt(text, n, 10), ' ')
	}
	digits := uint64(fourDigits[uint32(n)/10_000]) | uint64(fourDigits[uint32(n)%10_000])<<32
	zeros := bits.TrailingZeros64(digits) / 8
	start := len(text)
	text = slices.Grow(text, 9)[:start+9]
	binary.LittleEndian.PutUint64(text[start:], (digits|0x3030303030303030)>>(8*zeros&63))
	text[start+8-zeros] = ' '
	return text[:start+9-zeros]
}
