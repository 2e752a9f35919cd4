package gridtext

// PassedPlain tells the scanner that its caller has read plain lines (see
// IsPlain) without it, up to the line with that number. A short line below
// them is then still taken for a broken grid, not for the row of one.
func (s *Scanner) PassedPlain(line int) {
	s.line, s.small.number, s.small.width = line, line, 81
}
