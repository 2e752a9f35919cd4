package diagram

import (
	"encoding/binary"
	"slices"
)

// dead is the new number of a node from which no path reaches the end.
const dead = -1

// reduce drops the dead ends of layer i, and merges the nodes before it that
// have the same future. It takes the new numbers of the nodes after the layer,
// and returns those of the nodes before it.
func (d *Diagram) reduce(i int, after []int32) (before []int32) {
	before = slices.Repeat([]int32{dead}, d.nodesBefore(i))
	live := slices.DeleteFunc(d.Layers[i], func(e Edge) bool { return after[e.To] == dead })
	var kept []Edge
	var future []byte
	nodeWith := map[string]int32{}
	for len(live) > 0 {
		n := 0
		for future = future[:0]; n < len(live) && live[n].From == live[0].From; n++ {
			future = binary.AppendVarint(future, int64(live[n].Value))
			future = binary.AppendVarint(future, int64(after[live[n].To]))
		}
		node, seen := nodeWith[string(future)]
		if !seen {
			node = int32(len(nodeWith))
			nodeWith[string(future)] = node
			for _, e := range live[:n] {
				kept = append(kept, Edge{node, after[e.To], e.Value})
			}
		}
		before[live[0].From] = node
		live = live[n:]
	}
	d.Layers[i], d.Widths[i] = kept, len(nodeWith)
	return before
}

// nodesBefore counts the nodes before layer i, while layer i-1 is not reduced.
func (d *Diagram) nodesBefore(i int) int {
	if i == 0 {
		return 1
	}
	count := 0
	for _, e := range d.Layers[i-1] {
		count = max(count, int(e.To)+1)
	}
	return count
}
