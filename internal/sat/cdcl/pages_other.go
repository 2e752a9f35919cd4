//go:build !linux

package cdcl

func askForHugePages([]byte) {}
