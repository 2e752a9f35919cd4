package main

import (
	"fmt"
	"strings"
	"time"
)

// heading starts a Markdown table.
func heading(columns ...any) {
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

// row prints a row at once, so that a long suite shows its progress.
func row(cells ...any) {
	for _, cell := range cells {
		if d, ok := cell.(time.Duration); ok {
			cell = threeDigits(d)
		}
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}

// ratio says how many times faster ours is than theirs.
func ratio(theirs, ours time.Duration) string {
	return fmt.Sprintf("%.2fx", float64(theirs)/float64(ours))
}
