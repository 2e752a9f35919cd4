// Package batch works through a stream of inputs on several cores, and keeps
// their results in the input's order. [Buffer] and [File] take those results out.
//
// There is no reader or writer goroutine: a worker takes the next input itself,
// and writes its own results if it is their turn. A puzzle can take a few
// microseconds, which is less than waking another goroutine.
package batch

import (
	"context"
	"iter"
	"sync"
)

// These bound memory however long the input is.
const (
	aheadPerWorker = 64 // inputs begun after the oldest unfinished one
	heldPerTask    = 64 // steps of one task that wait for their turn
)

// Options say how a batch runs.
type Options struct {
	// Workers is the number of inputs worked on at once.
	Workers int
	// Idle, if not nil, is called in order whenever all that was read is done: the
	// time to flush, because whoever feeds the input may be waiting for an answer.
	Idle func() error
}

// A Task is the work on one input.
type Task struct {
	// Cores is this task's share of the workers, for work that can use several.
	Cores int

	run  *run
	held []func() error
	done bool
}

type run struct {
	Options
	ctx    context.Context
	cancel context.CancelCauseFunc

	mu       sync.Mutex
	advanced sync.Cond // the queue has moved on, or the run was stopped
	queue    []*Task   // unfinished or unwritten tasks, oldest first
	working  int       // tasks that are not done
}

// Run calls work for each input. It stops early when ctx ends or a step of
// InOrder fails, and returns that error. It waits for work in progress, but not
// for an input that is slow to come.
func Run[T any](ctx context.Context, o Options, inputs iter.Seq[T], work func(context.Context, *Task, T)) error {
	o.Workers = max(o.Workers, 1)
	r := &run{Options: o}
	r.advanced.L = &r.mu
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	defer r.cancel(nil)

	next, stop := iter.Pull(inputs)
	var reading sync.Mutex
	take := func() (input T, task *Task) {
		reading.Lock()
		defer reading.Unlock()
		if r.waitForRoom() {
			if input, ok := next(); ok {
				return input, r.begin()
			}
		}
		stop()
		return input, nil
	}
	var workers sync.WaitGroup
	for range o.Workers {
		workers.Go(func() {
			for input, task := take(); task != nil; input, task = take() {
				work(r.ctx, task, input)
				task.finish()
			}
		})
	}
	return r.wait(&workers)
}

func (r *run) wait(workers *sync.WaitGroup) error {
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-r.ctx.Done():
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.advanced.Broadcast()
	for r.working > 0 {
		r.advanced.Wait()
	}
	return context.Cause(r.ctx)
}

// waitForRoom reports false if the run was stopped.
func (r *run) waitForRoom() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.queue) >= aheadPerWorker*r.Workers && r.ctx.Err() == nil {
		r.advanced.Wait()
	}
	return r.ctx.Err() == nil
}

// begin queues a new task, or returns nil if the run was stopped.
func (r *run) begin() *Task {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return nil
	}
	r.working++
	task := &Task{Cores: max(1, r.Workers/r.working), run: r}
	r.queue = append(r.queue, task)
	return task
}

// InOrder runs step after the steps of all earlier inputs, and never beside
// another step. It may return before then. It reports false if the run was
// stopped, and the step is then dropped.
func (t *Task) InOrder(step func() error) bool {
	r := t.run
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(t.held) >= heldPerTask && r.ctx.Err() == nil {
		r.advanced.Wait()
	}
	if t == r.queue[0] {
		r.do(step)
	} else {
		t.held = append(t.held, step)
	}
	return r.ctx.Err() == nil
}

// finish passes the turn on, running the steps that were waiting for it.
func (t *Task) finish() {
	r := t.run
	r.mu.Lock()
	defer r.mu.Unlock()
	t.done = true
	r.working--
	for len(r.queue) > 0 {
		first := r.queue[0]
		for _, step := range first.held {
			r.do(step)
		}
		first.held = nil
		if !first.done {
			break
		}
		r.queue[0], r.queue = nil, r.queue[1:]
	}
	if len(r.queue) == 0 && r.Idle != nil {
		r.do(r.Idle)
	}
	r.advanced.Broadcast()
}

func (r *run) do(step func() error) {
	if r.ctx.Err() == nil {
		if err := step(); err != nil {
			r.cancel(err)
		}
	}
}
