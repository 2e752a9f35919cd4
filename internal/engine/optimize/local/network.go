package local

import "github.com/clausal-sat/clausal/model"

// A network keeps the cost of an assignment, and how far it breaks each rule, up to date as
// variables change. A change takes time by what it touches, and can be taken back.
//
// Its first nodes are the variables of the model. Most others add up earlier ones.
type network struct {
	nodes  []node
	values model.Assignment // by node
	rows   []row
	// A move waits on memory more than on anything else, so what it reads is packed closely:
	// the edges of all nodes, and their lists of equals. The rest is kept apart.
	edges       []edge
	equals      []int32
	nodeSources []source
	rowSources  []source
	// broken lists the rows that do not hold, and penalty is their weighted excess.
	broken  []int32
	penalty float64
	// IsBlind is set if it knows of some rule only whether it holds, and not how nearly.
	IsBlind bool
	// steps counts the edges that it has followed.
	steps int64

	// The rest is about the move at hand. waiting has the nodes to work out again, by level.
	waiting              [][]int32
	waitingFrom          int32
	waitingCount         int
	changes, changedSums []change
	touched              []int32
}

type node struct {
	// sum is that of its inputs, and pending what the move at hand adds to that. In a node
	// of equals, it is the value that is asked about.
	sum, pending int
	low, high    int
	// Its edges to other nodes start at readers, those to rows at rows, and they stop at end.
	readers, rows, end int32
	// equals is where a variable's list starts in the network's equals, or 0 if it has none. For
	// each value from low up, the list has the node that says whether the variable has it, or 0.
	equals    int32
	level     int32 // is above those of its inputs
	op        op
	isWaiting bool
}

// A source is what a node or a row is made from.
type source struct {
	inputs   []edge
	function model.Expr
}

// span returns the least and the greatest value of a node.
func (n *node) span() (low, high int) {
	if n.op == within {
		return 0, 1
	}
	return n.low, n.high
}

// An op says how a node gets its value.
type op uint8

const (
	given    op = iota // a move sets it, or in a node of equals its variable does
	clamp              // its sum, kept from low to high
	within             // 1 if its sum is from low to high
	function           // its function, in which nodes stand as variables
)

// An edge adds a multiple of one node to the sum of another, or of a row.
type edge struct {
	to     int32
	weight int
}

// A row is a rule: its sum must be from low to high.
type row struct {
	sum, pending int
	low, high    int
	// weight is what each unit of excess costs.
	weight float64
	// place is its index in broken, if it is there.
	place int32
	// unit is its largest coefficient.
	unit float32
}

func (r *row) excess(sum int) int { return max(r.low-sum, sum-r.high, 0) }

type change struct {
	node int32
	by   int
}

// set gives a node a value. The others follow in settle.
func (n *network) set(i int32, value int) {
	old := n.values[i]
	if value == old {
		return
	}
	own := &n.nodes[i]
	n.values[i], n.changes = value, append(n.changes, change{i, value - old})
	for _, e := range n.edges[own.readers:own.rows] {
		reader := &n.nodes[e.to]
		if reader.pending += e.weight * (value - old); !reader.isWaiting {
			reader.isWaiting, n.waiting[reader.level] = true, append(n.waiting[reader.level], e.to)
			n.waitingFrom, n.waitingCount = min(n.waitingFrom, reader.level), n.waitingCount+1
		}
	}
	n.steps += int64(2*(own.rows-own.readers) + 2)
	if own.equals != 0 {
		equals := n.equals[own.equals:]
		if was := equals[old-own.low]; was != 0 {
			n.set(was, 0)
		}
		if is := equals[value-own.low]; is != 0 {
			n.set(is, 1)
		}
	}
}

func (n *network) rowsOf(i int32) []edge { return n.edges[n.nodes[i].rows:n.nodes[i].end] }

// settle works out the nodes that the changes have reached, each once.
func (n *network) settle() {
	for level := n.waitingFrom; n.waitingCount > 0; level++ {
		for _, i := range n.waiting[level] {
			own := &n.nodes[i]
			if own.isWaiting = false; own.pending != 0 {
				n.changedSums = append(n.changedSums, change{i, own.pending})
				own.sum, own.pending = own.sum+own.pending, 0
			}
			n.set(i, n.valueOf(i))
		}
		n.waitingCount -= len(n.waiting[level])
		n.waiting[level] = n.waiting[level][:0]
	}
	n.waitingFrom = int32(len(n.waiting))
}

func (n *network) valueOf(i int32) int {
	switch own := &n.nodes[i]; {
	case own.op == clamp:
		return min(max(own.sum, own.low), own.high)
	case own.op == function:
		n.steps += int64(4 * len(n.nodeSources[i].inputs))
		if truth, ok := n.nodeSources[i].function.(model.Truth); ok {
			n.steps += int64(stepsToCheck(truth.Of))
		}
		value, _ := n.nodeSources[i].function.Value(n.values) // a row sees to it that there is one
		return min(max(value, own.low), own.high)
	case own.low <= own.sum && own.sum <= own.high:
		return 1
	}
	return 0
}

// stepsToCheck returns what it takes to check a rule, beyond reading its variables.
func stepsToCheck(constraint model.Constraint) int {
	const pairsPerStep = 8
	switch c := constraint.(type) {
	case model.Table:
		return len(c.Rows)
	case model.Cumulative:
		return len(c.Tasks) * len(c.Tasks) / pairsPerStep
	case model.NoOverlap:
		return len(c.X) * len(c.X) / 2 / pairsPerStep
	}
	return 0
}

// pack gives each node its edges, once all nodes and rows are there.
func (n *network) pack() {
	each := func(sources []source, visit func(from *node, e edge)) {
		for to, s := range sources {
			for _, input := range s.inputs {
				visit(&n.nodes[input.to], edge{int32(to), input.weight})
			}
		}
	}
	readers := func(visit func(*node, edge)) {
		each(n.nodeSources, func(from *node, e edge) {
			if n.nodes[e.to].op != given { // set sees to the equals
				visit(from, e)
			}
		})
	}
	count := func(from *node, _ edge) { from.end++ }
	readers(count)
	each(n.rowSources, count)
	var total int32
	for i := range n.nodes {
		own := &n.nodes[i]
		own.readers, own.end, total = total, total, total+own.end
	}
	n.edges = make([]edge, total)
	place := func(from *node, e edge) { n.edges[from.end], from.end = e, from.end+1 }
	readers(place)
	for i := range n.nodes {
		n.nodes[i].rows = n.nodes[i].end
	}
	each(n.rowSources, place)
}

// penaltyChange returns what the move at hand would add to the penalty.
func (n *network) penaltyChange() (more float64) {
	rows, touched := n.rows, n.touched[:0]
	for _, c := range n.changes {
		for _, e := range n.rowsOf(c.node) {
			rows[e.to].pending += e.weight * c.by
			touched = append(touched, e.to)
		}
	}
	for _, i := range touched {
		r := &rows[i]
		if by := r.excess(r.sum+r.pending) - r.excess(r.sum); by != 0 {
			more += r.weight * float64(by)
		}
		r.pending = 0
	}
	n.touched, n.steps = touched, n.steps+int64(len(touched))
	return more
}

// keep ends a move by making it.
func (n *network) keep() {
	for _, c := range n.changes {
		for _, e := range n.rowsOf(c.node) {
			n.addToRow(e.to, e.weight*c.by)
		}
		n.steps += int64(len(n.rowsOf(c.node)))
	}
	n.changes, n.changedSums = n.changes[:0], n.changedSums[:0]
}

func (n *network) addToRow(i int32, by int) {
	r := &n.rows[i]
	before, after := r.excess(r.sum), r.excess(r.sum+by)
	if r.sum += by; before == after {
		return
	}
	n.penalty += r.weight * float64(after-before)
	switch last := len(n.broken) - 1; {
	case before == 0:
		r.place, n.broken = int32(last+1), append(n.broken, i)
	case after == 0:
		moved := n.broken[last]
		n.broken[r.place], n.rows[moved].place = moved, r.place
		n.broken = n.broken[:last]
	}
}

// undo ends a move by taking it back.
func (n *network) undo() {
	for _, c := range n.changes {
		n.values[c.node] -= c.by
	}
	for _, c := range n.changedSums {
		n.nodes[c.node].sum -= c.by
	}
	n.changes, n.changedSums = n.changes[:0], n.changedSums[:0]
}
