package main

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/model"
)

// batchFlags are those of every command that works through puzzles.
type batchFlags struct {
	input  inputFlags
	output outputFlags
	workFlags
}

// add leaves the output flags to the command, which knows its formats.
func (f *batchFlags) add(cmd *cobra.Command) {
	f.input.add(cmd)
	f.workFlags.add(cmd)
}

// A job is the work on one puzzle.
type job struct {
	*batch.Task
	read.Item
	number int           // from 1, across all inputs
	stats  *engine.Stats // nil without --stats
	// whole says that no rule is unapplied, and nothing of the input so far was passed over.
	whole bool
	// refusal is set when the output's format cannot hold the puzzle.
	refusal error
	// model is built ahead of the work if there is a --timeout.
	model *model.Model
}

// query returns the question about the job's puzzle.
func (j *job) query(limit int) (engine.Query, error) {
	if j.model == nil {
		defer j.stats.Start(engine.Model).Stop()
		m, err := j.Puzzle.Model()
		if err != nil {
			return engine.Query{}, j.At.Errorf("%v", err)
		}
		j.model = m
	}
	return engine.Query{Model: j.model, Limit: limit, Workers: j.Cores, Stats: j.stats}, nil
}

// A puzzleBatch is what a command does with each puzzle.
type puzzleBatch struct {
	flags *batchFlags
	out   *output
	// work runs on several puzzles at once, and writes through job.InOrder.
	work func(context.Context, *job) error
	// placeholder keeps the place of a puzzle that is malformed or was given up on.
	placeholder func(write.Result) error
}

// runBatch works through the puzzles of the inputs. A puzzle that fails is
// reported, and the rest go on.
func (a *app) runBatch(ctx context.Context, inputs []input, b puzzleBatch) error {
	options := batch.Options{Workers: b.flags.workers()}
	if options.Workers < runtime.GOMAXPROCS(0) { // engines that race must share the cores of --jobs
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(options.Workers))
	}
	if slices.ContainsFunc(inputs, func(in input) bool { return in.size < 0 }) {
		options.Idle = b.out.Flush
	}
	defer a.startProgress(inputs, b.out)()
	total := newTotals()
	b.out.keep = false
	for i := range inputs {
		inputs[i].patience = time.Duration(b.flags.timeout)
	}
	b.flags.input.options.Runs = b.out.runs != nil
	err := batch.Run(ctx, options, a.jobs(inputs, b.flags), func(ctx context.Context, task *batch.Task, j *job) {
		j.Task = task
		if j.Run != nil {
			a.answerRun(ctx, b, j, total)
			return
		}
		err := b.attempt(ctx, j)
		task.InOrder(func() error {
			total.add(j.stats)
			a.progress.advance(total.puzzles)
			return a.settle(b, j, err)
		})
	})
	a.vouchForInput(&b.flags.input)
	if err == nil && b.flags.stats {
		err = b.out.Flush()
		a.say(total.String())
	}
	return err
}

func (a *app) jobs(inputs []input, f *batchFlags) iter.Seq[*job] {
	return func(yield func(*job) bool) {
		number, start := 0, time.Now()
		for item := range a.items(inputs, f.input.options) {
			if a.aboutData(item.Doubts) {
				f.input.passedOver.Store(true)
			}
			j := &job{Item: item, number: number + 1, whole: len(unappliedOf(item)) == 0 && !f.input.passedOver.Load()}
			number += item.Len()
			if f.stats {
				j.stats = new(engine.Stats)
				j.stats.Times[engine.Parse] = time.Since(start)
			}
			if !yield(j) {
				return
			}
			start = time.Now()
		}
	}
}

func (b puzzleBatch) attempt(ctx context.Context, j *job) error {
	if j.Err != nil {
		return b.flags.explain(j.Err)
	}
	if j.refusal = render.Rehearse(b.flags.output.format, j.Puzzle); j.refusal != nil {
		return nil
	}
	ctx, cancel := b.flags.limit(ctx)
	defer cancel()
	if b.flags.timeout > 0 && j.Puzzle != nil {
		watch := j.stats.Start(engine.Model)
		m, err := modelWithin(ctx, j.Puzzle)
		if watch.Stop(); err == nil {
			j.model = m
		} else if errors.Is(err, ctx.Err()) { // the work finds any other error again, and places it
			return b.flags.explain(err)
		}
	}
	if err := b.flags.input.admit(ctx, j.Item); err != nil {
		return b.flags.explain(err)
	}
	return b.flags.explain(b.work(ctx, j))
}

// settle reports how a job ended.
func (a *app) settle(b puzzleBatch, j *job, err error) error {
	if _, ok := errors.AsType[unusedFlag](j.Err); ok {
		return j.Err
	}
	a.warn(j.Item)
	if fault, hasPosition := errors.AsType[*source.Error](j.refusal); hasPosition {
		err = fault
	} else if j.refusal != nil {
		err = j.At.Errorf("%v", j.refusal)
	}
	if err == nil {
		a.noteUnapplied(&b.flags.input, j.Item)
		b.out.keep = true
		return nil
	}
	result := write.Result{Number: j.number, Status: write.Failed, Puzzle: j.Puzzle, Err: err}
	switch _, badInput := errors.AsType[*source.Error](err); {
	case badInput || j.Err != nil && !errors.Is(j.Err, context.DeadlineExceeded):
		a.fail(statusBadInput, err)
	case errors.Is(err, errors.ErrUnsupported):
		a.fail(statusBadInput, j.At.Errorf("%v", err))
	default:
		result.Status = write.Unknown
		a.fail(statusGaveUp, j.At.Errorf("%v", err))
	}
	if err := b.placeholder(result); !isRefusal(err) {
		return err
	}
	return nil
}

// writeResult writes a result of the job in its turn, and reports whether to go
// on. A format that cannot hold the puzzle is that puzzle's error alone.
func (a *app) writeResult(out *output, j *job, result write.Result) bool {
	result.Number, result.Puzzle = j.number, j.Puzzle
	result.Certified = result.Certified && j.whole
	return j.InOrder(func() error {
		err := out.results.Write(result)
		if isRefusal(err) {
			j.refusal = err
			return nil
		}
		if result.Status == write.Unsatisfiable {
			a.raise(statusNo)
		}
		return err
	})
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[*write.Refusal](err)
	return ok
}
