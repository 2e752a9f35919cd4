package formulas

import "github.com/clausal-sat/clausal/cnf"

// jobShop asks whether jobs, which each visit every machine in their own order,
// can all end by the deadline. Start times are in the order encoding.
func jobShop(jobs, machines, longest, deadline, seed int) *cnf.Formula {
	type task struct {
		length    int
		startedBy []cnf.Lit
	}
	b := newBuilder(seed)
	precedes := func(when cnf.Lit, first, second task) {
		for t, started := range second.startedBy {
			if t < first.length {
				b.Add(-when, -started)
			} else if t-first.length < len(first.startedBy) {
				b.Add(-when, -started, first.startedBy[t-first.length])
			}
		}
	}
	always := b.fresh()
	b.Add(always)
	onMachine := make([][]task, machines)
	for range jobs {
		var previous task
		for step, machine := range b.Perm(machines) {
			length := 1 + b.IntN(longest)
			this := task{length, b.row(deadline - length + 1)}
			for t := 1; t < len(this.startedBy); t++ {
				b.Add(-this.startedBy[t-1], this.startedBy[t])
			}
			b.Add(this.startedBy[deadline-length])
			if step > 0 {
				precedes(always, previous, this)
			}
			for _, other := range onMachine[machine] {
				first := b.fresh()
				precedes(first, this, other)
				precedes(-first, other, this)
			}
			previous, onMachine[machine] = this, append(onMachine[machine], this)
		}
	}
	return b.Formula
}

// slidingTiles asks for a plan of so many moves that sorts a shuffled board, on
// which tile 0 is the gap.
func slidingTiles(side, moves, seed int) *cnf.Formula {
	b, cells := newBuilder(seed), side*side
	holds := b.table(cells, cells)
	for cell, tile := range b.Perm(cells) {
		b.Add(holds[cell][tile])
		b.exactlyOne(holds[cell])
	}
	for range moves {
		next := b.table(cells, cells)
		for cell := range cells {
			b.exactlyOne(next[cell])
			b.exactlyOne(column(next, cell))
			gapMoves := cnf.Clause{-holds[cell][0]}
			for _, to := range neighbours(cell, side) {
				gapMoves = append(gapMoves, next[to][0])
				for tile := 1; tile < cells; tile++ {
					b.Add(-holds[cell][0], -next[to][0], -holds[to][tile], next[cell][tile])
				}
			}
			b.Add(gapMoves...)
			for tile := 1; tile < cells; tile++ {
				b.Add(-holds[cell][tile], next[cell][0], next[cell][tile])
			}
		}
		holds = next
	}
	for cell := range cells {
		b.Add(holds[cell][cell])
	}
	return b.Formula
}

func neighbours(cell, side int) (cells []int) {
	for _, step := range [][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		if r, c := cell/side+step[0], cell%side+step[1]; min(r, c) >= 0 && max(r, c) < side {
			cells = append(cells, r*side+c)
		}
	}
	return cells
}
