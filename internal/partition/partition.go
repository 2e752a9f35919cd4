// Package partition keeps numbers in sets that can be joined: the union-find structure.
package partition

// Sets hold the numbers below their length. Each points towards the leader of its set,
// which is the least number in it.
type Sets []int

// New returns a set for each number below size.
func New(size int) Sets {
	s := make(Sets, size)
	for i := range s {
		s[i] = i
	}
	return s
}

// Leader returns the least number in the set of i, and shortens the way there.
func (s Sets) Leader(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join makes one set of those of a and b.
func (s Sets) Join(a, b int) {
	a, b = s.Leader(a), s.Leader(b)
	s[max(a, b)] = min(a, b)
}
