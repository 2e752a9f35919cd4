package cdcl

// Literals and clauses as the solver stores them. The search spends most of its
// time waiting for memory, so all clauses lie end to end in one array, the
// arena, and a clause is known by its offset there. The garbage collector never
// has to look inside it.

import "unsafe"

// A variable is numbered from 1, by numbering.go.
type variable uint32

// A lit is twice its variable, plus one if negated, so that it can index an array.
type lit uint32

const noLit lit = 0

func (v variable) lit() lit      { return lit(v) << 1 }
func (l lit) variable() variable { return variable(l >> 1) }
func (l lit) not() lit           { return l ^ 1 }
func (l lit) negated() bool      { return l&1 == 1 }

// A ref is where a clause's header starts in the arena. Its literals follow.
type ref uint32

const noRef ref = 0

type header struct {
	size uint32
	// resume is where the last search for a new watch ended. Going on from there
	// keeps a long clause from costing quadratic time.
	resume uint32
	// glue is how many decision levels a learnt clause spans. Fewer is better.
	glue  uint16
	life  uint8 // how many more reductions it survives without being used
	flags flags
}

type flags uint8

const (
	learnt   flags = 1 << iota // follows from the others, and so may be forgotten
	garbage                    // goes at the next collection
	retired                    // garbage that may come back, so the proof keeps it
	vivified                   // has had its turn in vivify.go
)

func (h *header) is(f flags) bool { return h.flags&f != 0 }

const (
	frontSize   = 6
	maxClause   = 1 << 28
	headerWords = ref(unsafe.Sizeof(header{}) / unsafe.Sizeof(noLit))
	idWords     = 2 // before the header, and only if a proof or an observer needs ids
)

// at is &list[i] without the bounds check, which in the innermost loops costs a
// good part of the running time. Under the race detector the check is back.
func at[T any, I ~uint32 | ~int](list []T, i I) *T {
	if checked {
		return &list[i]
	}
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), uintptr(i)*unsafe.Sizeof(list[0])))
}

// header and lits point into the arena, so they are valid until a clause is added.
func (s *Solver) header(c ref) *header { return (*header)(unsafe.Pointer(at(s.arena, c))) }

func (s *Solver) lits(c ref) []lit { return s.header(c).lits() }

func (h *header) lits() []lit { return (*[maxClause]lit)(unsafe.Pointer(h.place(0)))[:h.size:h.size] }

func (h *header) place(k uint32) *lit {
	return (*lit)(unsafe.Add(unsafe.Pointer(h), 4*(uintptr(headerWords)+uintptr(k))))
}

// front is the first places of a clause. If it is shorter, the rest belong to the
// next one, or to the room that store keeps at the arena's end.
func (h *header) front() *[frontSize]lit { return (*[frontSize]lit)(unsafe.Pointer(h.place(0))) }

// id is the clause's number in a proof: from 1 for the formula's, and on from there.
func (s *Solver) id(c ref) int64 {
	if s.idWords == 0 {
		return 0
	}
	return int64(*at(s.arena, c-2))<<32 | int64(*at(s.arena, c-1))
}

// store puts a clause in the arena. It is not watched yet.
func (s *Solver) store(lits []lit, id int64) ref {
	if most := int(idWords+headerWords) + len(lits) + frontSize; most > cap(s.arena)-len(s.arena) {
		s.arena = withCapacity(s.arena, most)
	}
	if s.idWords > 0 {
		s.arena = append(s.arena, lit(id>>32), lit(id))
	}
	c := ref(len(s.arena))
	s.arena = append(s.arena, lit(len(lits)), frontSize, 0) // the header's size, resume and the rest
	s.arena = append(s.arena, lits...)
	s.clauses = append(s.clauses, c)
	return c
}

// markLearnt lets reduce.go forget the clause one day.
func (s *Solver) markLearnt(c ref, glue int) {
	h := s.header(c)
	h.flags |= learnt
	s.firstLearnt = min(s.firstLearnt, c)
	h.glue = uint16(min(glue, 1<<16-1))
	h.life = lifeFor(h.glue)
}

// discard marks a clause as garbage. It may still propagate until it is collected.
func (s *Solver) discard(c ref) {
	h := s.header(c)
	if !h.is(learnt | garbage) {
		s.noteChange(s.lits(c))
	}
	h.flags |= garbage
	s.firstStale = min(s.firstStale, c)
}
