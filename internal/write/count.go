package write

import "strconv"

// Counts says how numbers of solutions are written, a line for each puzzle.
type Counts struct {
	JSON bool
	// Limit, if positive, is the number at which counting stopped.
	Limit int
	// Certified is as in Result.
	Certified bool
	// Sweep is what SweepOf says of the puzzle.
	Sweep string
	// Unapplied are the puzzle's rules that were not counted with. No proof covers them.
	Unapplied []string
}

// Append appends the line of the puzzle with that number. It does without fmt,
// which takes longer than many a count.
func (c Counts) Append(line []byte, number, count int) []byte {
	atLimit := c.Limit > 0 && count >= c.Limit
	if !c.JSON {
		line = strconv.AppendInt(line, int64(count), 10)
		if atLimit {
			line = append(line, '+')
		}
		return append(line, '\n')
	}
	status := Solved
	if count == 0 {
		status = Unsatisfiable
	}
	line = appendSweep(appendHeading(line, number, status), c.Sweep)
	line = strconv.AppendInt(append(line, `,"count":`...), int64(count), 10)
	line = strconv.AppendBool(append(line, `,"at_limit":`...), atLimit)
	if len(c.Unapplied) > 0 {
		line = AppendField(line, "unapplied", c.Unapplied)
	} else if c.Certified {
		line = append(line, certified...)
	}
	return append(line, "}\n"...)
}
