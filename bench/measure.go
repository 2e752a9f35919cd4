package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A command is a process to time.
type command struct {
	args  []string
	stdin string // a file, or none
	env   []string
	limit time.Duration // after which the process is ended, or 0
	// cpuLimit is the same in seconds of CPU, which a busy machine does not change.
	cpuLimit int
	// timesOut allows the status of a run that its own --timeout has ended.
	timesOut bool
}

// oneCore is a clausal command that may use only one core, collector included.
func (b *bench) oneCore(args ...string) command {
	return command{args: slices.Concat([]string{b.clausal}, args), env: []string{"GOMAXPROCS=1"}}
}

// with is the command with more arguments.
func (c command) with(args ...string) command {
	c.args = slices.Concat(c.args, args)
	return c
}

// within is the command with a time limit.
func (c command) within(limit time.Duration) command {
	c.limit = limit
	return c
}

// allCores is a clausal command as a user would run it.
func (b *bench) allCores(args ...string) command {
	return command{args: slices.Concat([]string{b.clausal}, args)}
}

// A measurement is the cost of a command.
type measurement struct {
	cpu, wall time.Duration // cpu is user and system time
	peakMB    float64
	output    string
	status    int
	cutOff    bool // the limit ended it
}

// measure returns the least of each cost over the runs.
func (b *bench) measure(c command) (measurement, error) { return measureRuns(c, b.runs) }

func measureRuns(c command, runs int) (measurement, error) {
	best, err := measureInTurns(runs, c)
	if err != nil {
		return measurement{}, err
	}
	return best[0], nil
}

func measureOnce(c command) (measurement, error) {
	ctx := context.Background()
	if c.limit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, c.limit)
		defer cancel()
	}
	if c.cpuLimit > 0 {
		c.args = append([]string{"sh", "-c", `ulimit -t "$0" && exec "$@"`, fmt.Sprint(c.cpuLimit)}, c.args...)
	}
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), c.env...)
	if c.stdin != "" {
		input, err := os.Open(c.stdin)
		if err != nil {
			return measurement{}, err
		}
		defer func() { _ = input.Close() }() // it was only read
		cmd.Stdin = input
	}
	forgetPeak()
	start := time.Now()
	err := cmd.Run()
	wall, cutOff := time.Since(start), ctx.Err() != nil || c.cpuLimit > 0 && cmd.ProcessState != nil && !cmd.ProcessState.Exited()
	// 1 is clausal's "no", and 10 and 20 are a SAT solver's verdicts.
	const timedOut = 3
	if !cutOff && (!c.timesOut || cmd.ProcessState.ExitCode() != timedOut) && !slices.Contains([]int{0, 1, 10, 20}, cmd.ProcessState.ExitCode()) {
		return measurement{}, fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), err, stderr.Bytes())
	}
	state := cmd.ProcessState
	return measurement{state.UserTime() + state.SystemTime(), wall, peakMB(state), stdout.String(), state.ExitCode(), cutOff}, nil
}

func (b *bench) measureAll(commands ...command) ([]measurement, error) {
	return measureInTurns(b.runs, commands...)
}

// measureInTurns takes turns among the commands, so that a slow spell of the machine
// does not fall on one alone.
func measureInTurns(runs int, commands ...command) ([]measurement, error) {
	best := make([]measurement, len(commands))
	for run := range max(runs, 1) {
		for i, c := range commands {
			next, err := measureOnce(c)
			if err != nil {
				return nil, err
			}
			if run > 0 {
				best[i].cpu, best[i].wall = min(best[i].cpu, next.cpu), min(best[i].wall, next.wall)
			} else {
				best[i] = next
			}
		}
	}
	return best, nil
}
