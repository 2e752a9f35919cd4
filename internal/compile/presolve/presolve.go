// Package presolve simplifies a model before it is encoded.
package presolve
