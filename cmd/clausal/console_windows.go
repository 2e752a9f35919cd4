package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesColour asks the console to act on escape codes, and reports whether it will.
// One that does not would print them.
func takesColour(terminal *os.File) bool {
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
