//go:build !windows

package main

import "os"

// takesColour reports whether the terminal acts on escape codes.
func takesColour(*os.File) bool { return true }
