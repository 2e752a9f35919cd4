package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	otherProgram = regexp.MustCompile(`(?:^|\| |; )(minisat|cadical|picosat|cryptominisat5|parallel|qqwing)\b|--engine (minisat|cadical|picosat)|--solver-cmd '(\w+)`)
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

// TestDocs runs each "$ command" in a console block of the manual, and compares
// its standard output with the lines below it. A line "..." matches any lines.
func TestDocs(t *testing.T) {
	root := testenv.Root(t)
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		pages, _ := filepath.Glob(filepath.Join(root, pattern)) // the patterns are well formed
		for _, page := range pages {
			t.Run(strings.TrimPrefix(page, root), func(t *testing.T) {
				t.Parallel()
				text, err := os.ReadFile(page)
				if err != nil {
					t.Fatal(err)
				}
				checkLinks(t, page, string(text))
				runConsoleBlocks(t, root, string(text))
			})
		}
	}
}

func checkLinks(t *testing.T, page, text string) {
	for _, link := range relativeLink.FindAllStringSubmatch(text, -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Errorf("a broken link: %v", err)
		}
	}
}

func runConsoleBlocks(t *testing.T, root, text string) {
	dir := t.TempDir()
	for _, folder := range []string{"docs", "examples", "testdata"} {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(root, folder))); err != nil {
			t.Fatal(err)
		}
	}
	for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
		for _, step := range strings.Split("\n"+strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
			command, want, _ := strings.Cut(step+"\n", "\n")
			for _, match := range otherProgram.FindAllStringSubmatch(command, -1) {
				testenv.Program(t, match[1]+match[2]+match[3])
			}
			var stderr strings.Builder
			shell := exec.Command(testenv.Program(t, "sh"), "-c", command)
			shell.Dir, shell.Stderr = dir, &stderr
			got, _ := shell.Output() // a "no" is often the point, so the output alone decides
			pattern := strings.ReplaceAll("\n"+regexp.QuoteMeta(want), "\n"+`\.\.\.`+"\n", "\n(?:.*\n)*")
			if !regexp.MustCompile("^"+pattern+"$").MatchString("\n"+string(got)) || want == "" && shell.ProcessState.ExitCode() == int(statusBadInput) {
				t.Errorf("$ %s\ngot:\n%.3000s%s\nwant:\n%s", command, got, &stderr, want)
			}
		}
	}
}
