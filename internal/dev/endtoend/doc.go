// Package endtoend tests the library as a whole: every kind of puzzle through
// every encoding and engine.
package endtoend
