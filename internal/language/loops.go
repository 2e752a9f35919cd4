package language

import "slices"

// loops reads "i in R, j, k in S where i < j, (a, b) in edges".
func (p *modelParser) loops() (loops []*Loop) {
	depth := p.depth
	for more := true; more; more = p.loopFollows() && p.take(",") || p.take("for") {
		isTuple := p.take("(")
		if isTuple && p.peek().kind == "(" {
			p.src.Fail(p.peek().offset, "a loop takes a tuple apart one level at a time, as in: (a, b) in edges, (r, c) in [a]")
		}
		names := commaList(p, p.name)
		if isTuple {
			p.need(")")
		}
		p.need("in")
		over := p.nested(p.span)
		if isTuple {
			loops = append(loops, &Loop{Names: names, IsTuple: true, Over: over})
		}
		for i := 0; i < len(names) && !isTuple; i++ {
			loops = append(loops, &Loop{Names: names[i : i+1], Over: over})
		}
		if p.take("where") {
			loops[len(loops)-1].Where = p.expression()
		}
		p.deeper()
	}
	p.depth = depth
	return loops
}

// loopFollows tells a comma between loops from one between arguments.
func (p *modelParser) loopFollows() bool {
	i := slices.IndexFunc(p.words, func(w word) bool { return !slices.Contains([]string{",", nameWord, "(", ")"}, w.kind) })
	depth := 0
	for k, w := range p.words[:i] {
		switch {
		case w.kind == "(" && p.words[max(k-1, 0)].kind == ",":
			depth++
		case w.kind == ")":
			depth--
		case w.kind == "(":
			return false
		}
		if depth < 0 {
			return false
		}
	}
	return p.words[i].kind == "in" || p.words[i].kind == ":"
}
