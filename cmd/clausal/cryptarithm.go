package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// addCryptarithmFlags adds the flags that change the rules of cryptarithms.
func addCryptarithmFlags(cmd *cobra.Command, o *cryptarithm.Options) {
	cmd.Flags().BoolVar(&o.LeadingZeros, "leading-zeros", false, "let the words of a cryptarithm start with 0")
	cmd.Flags().Var((*base)(&o.Base), "base", "the base of a cryptarithm, from 2 to 36 (default 10)")
	cmd.Flags().Var((*digits)(&o.Digits), "digits", "the digits that letters may stand for, such as 1-9 or 0,2,4-6")
}

// A base is the flag --base. It is 0 until it is set.
type base int

func (b *base) String() string { return strconv.Itoa(int(*b)) }
func (b *base) Type() string   { return "B" }

func (b *base) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n == 0 || (cryptarithm.Options{Base: n}).Validate() != nil {
		return errors.New("expected a whole number from 2 to 36")
	}
	*b = base(n)
	return nil
}

// A digits is the flag --digits.
type digits string

func (d *digits) String() string { return string(*d) }
func (d *digits) Type() string   { return "list" }

// Set allows the digits of any base, because each puzzle may state its own.
func (d *digits) Set(text string) error {
	*d = digits(text)
	return cryptarithm.Options{Base: cryptarithm.MaxBase, Digits: text}.Validate()
}
