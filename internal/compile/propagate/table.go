package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// maxShortRows is the length of the longest short table. A times table has 100.
const maxShortRows = 128

// A rowSet has a bit for each row of a short table.
type rowSet struct{ low, high uint64 }

// A shortTable keeps the values that are in a row which is still possible. With
// all rows in two words, that is several times faster than walking a diagram.
type shortTable struct {
	columns []tableColumn
	success outcome
}

type tableColumn struct {
	v    model.Var
	rows []rowSet // for each bit of v, the rows that have it
}

func (n *network) newShortTable(c model.Table, domains []model.Domain) filter {
	if len(c.Rows) == 0 {
		return anyOf{}
	}
	table := &shortTable{make([]tableColumn, len(c.Vars)), afterOnePass(c.Vars)}
	for i, v := range c.Vars {
		origin := n.origins[v]
		rows := make([]rowSet, bitset.Highest(domains[v].Bits(origin))+1)
		for r, row := range c.Rows {
			if domains[v].Has(row[i]) {
				rows[row[i]-origin].low |= 1 << r
				rows[row[i]-origin].high |= 1 << uint(r-64)
			}
		}
		table.columns[i] = tableColumn{v, rows}
	}
	return table
}

func (*shortTable) stages() uint                         { return 1 << singles }
func (t *shortTable) run(p *Propagator, _ Stage) outcome { return t.success.provided(t.revise(p)) }

func (t *shortTable) revise(p *Propagator) bool {
	live := rowSet{^uint64(0), ^uint64(0)}
	for _, column := range t.columns {
		var allowed rowSet
		for rest := p.sets[column.v]; rest != 0; rest &= rest - 1 {
			rows := column.rows[bitset.Lowest(rest)]
			allowed = rowSet{allowed.low | rows.low, allowed.high | rows.high}
		}
		live = rowSet{live.low & allowed.low, live.high & allowed.high}
	}
	for _, column := range t.columns {
		var used uint64
		for rest := p.sets[column.v]; rest != 0; rest &= rest - 1 {
			rows := column.rows[bitset.Lowest(rest)]
			used |= rest & -rest & bitset.AllIfAny(rows.low&live.low|rows.high&live.high)
		}
		if !p.Keep(column.v, used) {
			return false
		}
	}
	return true
}
