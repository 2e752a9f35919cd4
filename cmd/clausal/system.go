package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// This file holds what differs on Windows, as functions that any system can test.

// endOfInput names the keys that end what a person types.
var endOfInput = endOfInputOn(runtime.GOOS)

func endOfInputOn(system string) string {
	if system == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// expandWildcards does for Windows, whose shells leave it to each program, what other
// shells do: an argument with * or ? stands for the files that it matches. One that
// matches none stays, since it may be a product such as AB*C=DE.
func expandWildcards(system string, args []string) []string {
	if system != "windows" {
		return args
	}
	var expanded []string
	for i, arg := range args {
		isOutput := i > 0 && (args[i-1] == "-o" || args[i-1] == "--output")
		var files []string
		if strings.ContainsAny(arg, "*?") && !strings.HasPrefix(arg, "-") && !isOutput {
			files = matchingFiles(arg)
		}
		if len(files) == 0 {
			files = []string{arg}
		}
		expanded = append(expanded, files...)
	}
	return expanded
}

// matchingFiles is filepath.Glob by the rules of Windows: the case of a letter does
// not matter, and a bracket is a character like any other.
func matchingFiles(pattern string) (files []string) {
	folder, name := filepath.Split(pattern)
	folders := []string{folder}
	if strings.ContainsAny(folder[len(filepath.VolumeName(folder)):], "*?") {
		folders = matchingFiles(filepath.Clean(folder))
	}
	name = strings.ReplaceAll(strings.ToLower(name), "[", "[[]")
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be listed has no match
		for _, entry := range entries {
			if matches, _ := filepath.Match(name, strings.ToLower(entry.Name())); matches {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return files
}

// isClosedPipe reports whether a write failed because its reader has gone, as head does.
func isClosedPipe(system string, err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // as Windows numbers them
	return errors.Is(err, syscall.EPIPE) || system == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
