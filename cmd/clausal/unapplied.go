package main

import (
	"context"
	"errors"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file is what the commands do about the rules that a puzzle carries as unapplied.

// unappliedOf returns those rules. Only a grid can have any.
func unappliedOf(item read.Item) []string {
	if grid, ok := item.Puzzle.(*sudoku.Puzzle); ok {
		return grid.Unapplied
	}
	return nil
}

// admit refuses a puzzle whose answer would depend on an unapplied rule.
func (f *inputFlags) admit(ctx context.Context, item read.Item) error {
	if len(unappliedOf(item)) == 0 || f.ignoreUnapplied || f.onlyCopies {
		return nil
	}
	m, err := item.Puzzle.Model()
	if err != nil {
		return item.At.Errorf("%v", err)
	}
	if err = answer.Admit(ctx, choose.InProcess(choose.Effort{}), m); errors.Is(err, answer.ErrUnapplied) {
		return item.At.Errorf("%v; state it instead with --rules or a puzzle file's require:, or give --ignore-unapplied", err)
	}
	return err
}

// noteUnapplied follows an answer that was given without those rules.
func (a *app) noteUnapplied(f *inputFlags, item read.Item) {
	switch rules := unappliedOf(item); {
	case len(rules) == 0 || f.onlyCopies:
	case f.certify:
		a.fail(statusGaveUp, item.At.Errorf("the answer is not certified, since this is not applied: %s", answer.Quote(rules)))
	default:
		a.note("%v: not applied: %s", item.At, answer.Quote(rules))
	}
}

// admitAndNote is both, for a command that takes its puzzles one by one.
func (a *app) admitAndNote(ctx context.Context, f *inputFlags, item read.Item) error {
	err := f.admit(ctx, item)
	if err == nil {
		a.noteUnapplied(f, item)
	}
	return err
}

var errPassedOver = errors.New("the input is not certified, since a part of it was passed over; see the warnings")

// vouchForInput ends a batch. --certify does not vouch for a text that was read only in part.
func (a *app) vouchForInput(f *inputFlags) {
	if f.certify && f.passedOver.Load() {
		a.fail(statusGaveUp, errPassedOver)
	}
}
