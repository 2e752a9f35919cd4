package model

// An Interval is a stretch of time or of a line. It covers Start, and stops just
// short of Start plus Length. A rule over intervals is false if either has no value.
type Interval struct{ Start, Length Expr }

func (i Interval) end() Expr { return Sum{i.Start, i.Length} }

func (i Interval) describe(m *Model) string {
	return m.enclosed(i.Start) + " for " + m.enclosed(i.Length)
}

func scopeOfIntervals(intervals []Interval) (vars []Var) {
	for _, i := range intervals {
		vars = append(vars, i.end().Scope()...)
	}
	return vars
}

func (m *Model) normalIntervals(intervals []Interval) []Interval {
	normal := make([]Interval, len(intervals))
	for k, i := range intervals {
		end, _ := m.sized(i.end())
		normal[k] = Interval{end.(Sum)[0], end.(Sum)[1]}
	}
	return normal
}

// A stretch is an Interval whose values are known.
type stretch struct{ start, end int }

func stretches(intervals []Interval, values Assignment) ([]stretch, bool) {
	list := make([]stretch, len(intervals))
	for k, i := range intervals {
		start, length, ok := both(i.Start, i.Length, values)
		if list[k] = (stretch{start, start + length}); !ok {
			return nil, false
		}
	}
	return list, true
}
