package encode

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/sum"
)

// Options choose among the ways to encode. The zero Options give the compact
// encoding, with every other choice made by size.
//
//	Encoding    Encoding
//	AtMostOne   AtMostOne
//	Arithmetic  Arithmetic
//	Cardinality Cardinality
//	Describe    bool // record the meanings at once; otherwise Result.Meaning encodes again for them
//	Soft        bool // state the model's objective, in Result.Soft; otherwise it is left out
type Options = encoder.Options

// An Encoding says which variables and which redundant clauses there are. Its method
// Textbook reports whether it states a model as it stands.
type Encoding = encoder.Encoding

// The three textbook encodings give every value of every variable a Boolean, in
// order, and state givens as unit clauses. For an NxN grid, "row i, column j
// holds n" is N*N*i + N*j + n, with i and j from 0.
const (
	// Minimal says that a cell has at least one value, and a unit each at most once.
	Minimal = encoder.Minimal
	// Efficient adds that a cell has at most one value.
	Efficient = encoder.Efficient
	// Extended adds that a unit has each value at least once.
	Extended = encoder.Extended
	// Compact is Extended with no Boolean that the rules can do without, and with the
	// model's implied rules. It is meant for a model that propagation has narrowed.
	Compact = encoder.Compact
)

// Encodings lists the encodings.
func Encodings() []Encoding { return slices.Clone(encoder.Encodings) }

// AtMostOne is a way to say that at most one of n literals holds.
type AtMostOne = atmostone.Method

// The at-most-one methods. With all of them, unit propagation turns the other
// literals false as soon as one is true.
const (
	// Pairwise takes n(n-1)/2 clauses and no further variable.
	Pairwise = atmostone.Pairwise
	// Sequential takes 3n-4 clauses and n-1 variables.
	Sequential = atmostone.Sequential
	// Commander takes about 3.5n clauses and n/2 variables.
	Commander = atmostone.Commander
	// Product takes about 2n clauses and 2√n variables.
	Product = atmostone.Product
	// Binary takes n·log n clauses and log n variables.
	Binary = atmostone.Binary
)

// AtMostOnes lists the at-most-one methods.
func AtMostOnes() []AtMostOne { return slices.Clone(encoder.AtMostOnes) }

// Cardinality is a way to say that at most, at least or exactly k of n literals hold.
type Cardinality = sum.Cardinality

// The cardinality methods. With all of them, unit propagation decides the other
// literals as soon as the count allows no choice.
const (
	// SequentialCounter takes about 2nk clauses.
	SequentialCounter = sum.SequentialCounter
	// Totalizer takes about nk clauses, and fewer variables.
	Totalizer = sum.Totalizer
	// SortingNetwork takes about n·log²k clauses.
	SortingNetwork = sum.SortingNetwork
)

// Cardinalities lists the cardinality methods.
func Cardinalities() []Cardinality { return slices.Clone(encoder.Cardinalities) }

// An Arithmetic is a way to write the numbers inside a sum as Booleans.
type Arithmetic = sum.Arithmetic

// The arithmetics. The first propagates the most, and BinarySums is the smallest.
const (
	// OneHotSums has a Boolean for "the partial sum is s".
	OneHotSums = sum.OneHot
	// OrderSums has a Boolean for "the partial sum is at least s", and adds one term at a time.
	OrderSums = sum.InARow
	// TotalizerSums is OrderSums with the terms added in a tree.
	TotalizerSums = sum.InATree
	// DiagramSums has a Boolean for "the remaining terms add up to at most s", which all
	// limits share that allow the same values.
	DiagramSums = sum.Diagram
	// BinarySums has a Boolean for each bit, and adds with a circuit.
	BinarySums = sum.Binary
)

// Arithmetics lists the arithmetics.
func Arithmetics() []Arithmetic { return slices.Clone(encoder.Arithmetics) }
