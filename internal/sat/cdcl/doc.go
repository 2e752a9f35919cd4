// Package cdcl decides formulas by conflict-driven clause learning.
//
// The search decides a literal and propagates all that the clauses then force.
// When a clause turns out false, it works out which few literals are to blame,
// learns a clause that forbids them together, and jumps back to where that
// clause first forces a literal.
//
// The core is five files, best read in this order: clause.go, trail.go,
// propagate.go, analyze.go and search.go. Each other file adds one technique or
// service, and opens with what it does and why.
//
// Nothing here reads a clock. Effort is counted in ticks, which stand for cache
// lines touched, so the same calls always give the same answers.
package cdcl
