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
	cmd.Flags().Func("base", "the base `B` of a cryptarithm, from 2 to 36 (default 10)", func(text string) (err error) {
		if o.Base, err = strconv.Atoi(text); err != nil || o.Base == 0 || (cryptarithm.Options{Base: o.Base}).Validate() != nil {
			return errors.New("expected a whole number from 2 to 36")
		}
		return nil
	})
	cmd.Flags().Func("digits", "the `list` of digits that letters may stand for, such as 1-9 or 0,2,4-6", func(text string) error {
		o.Digits = text
		return cryptarithm.Options{Base: cryptarithm.MaxBase, Digits: text}.Validate() // each puzzle may state its own base
	})
}
