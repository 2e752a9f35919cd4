package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var _ = []pflag.Value{choice[string]{}, choices[string]{}, new(positive), new(duration)}

// A choice is a flag with fixed values.
type choice[T ~string] struct {
	value *T
	names []string
}

// addChoice adds a flag whose values are listed in its help and completed by the
// shell. Its default is what value holds now.
func addChoice[T ~string](cmd *cobra.Command, value *T, name string, choices []T, usage string) {
	c := choice[T]{value: value}
	for _, option := range choices {
		c.names = append(c.names, string(option))
	}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(c.names, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// addChoiceOrFirst is addChoice where an empty value stands for the first choice.
func addChoiceOrFirst[T ~string](cmd *cobra.Command, value *T, name string, choices []T, usage string) {
	addChoice(cmd, value, name, choices, usage)
	cmd.Flags().Lookup(name).DefValue = string(choices[0])
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "name" }

func (c choice[T]) Set(text string) error {
	if text = strings.ToLower(text); !slices.Contains(c.names, text) {
		return fmt.Errorf("expected one of %s", strings.Join(c.names, ", "))
	}
	*c.value = T(text)
	return nil
}

// A choices is a flag for several fixed values, given with commas or one by one.
type choices[T ~string] struct {
	choice[T]
	list *[]T
}

func addChoices[T ~string](cmd *cobra.Command, list *[]T, name string, options []T, usage string) {
	addChoice(cmd, new(T), name, options, usage)
	flag := cmd.Flags().Lookup(name)
	flag.Value = choices[T]{flag.Value.(choice[T]), list}
}

func (c choices[T]) Type() string { return "names" }

func (c choices[T]) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if err := c.choice.Set(strings.TrimSpace(name)); err != nil {
			return err
		}
		if !slices.Contains(*c.list, *c.value) {
			*c.list = append(*c.list, *c.value)
		}
	}
	return nil
}

// A positive is a flag for a number from 1 up. It is 0 until it is set.
type positive int

func (p *positive) String() string { return strconv.Itoa(int(*p)) }
func (p *positive) Type() string   { return "N" }

func (p *positive) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return errors.New("expected a whole number from 1 up")
	}
	*p = positive(n)
	return nil
}

// A duration is a flag for a time such as 5s or 2m. A bare number is seconds,
// and 0 is no limit.
type duration time.Duration

func (d *duration) Type() string { return "time" }

func (d *duration) String() string {
	if *d == 0 {
		return "0"
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		parsed, err = time.ParseDuration(text + "s")
	}
	if err != nil || parsed < 0 {
		return errors.New("expected a time such as 500ms, 5s or 2m")
	}
	*d = duration(parsed)
	return nil
}

// listFlags say how many solutions to print.
type listFlags struct {
	all  bool
	most positive
}

// wanted returns the most solutions to print, or 0 for all. Without a flag it is one.
func (f listFlags) wanted() int {
	if f.most == 0 && !f.all {
		return 1
	}
	return int(f.most)
}
