// Command bench times clausal beside its peers, and prints a table for each suite.
//
//	go run ./bench                   every suite whose peer is installed
//	go run ./bench classic large     the suites named
//	go run ./bench puzzles.txt       the classic suite on these files
//
// Every figure is of a whole process, and the best of several runs.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A suite prints one table. It returns errNoPeer if it has nothing to compare with.
type suite struct {
	name string
	run  func(*bench) error
}

var suites = []suite{
	{"classic", classic},
	{"kernel", kernel},
	{"no-flag", noFlag},
	{"classic-sat", classicBySAT},
	{"formulas", hardFormulas},
	{"portfolio", portfolio},
	{"cubes", cubes},
	{"maxsat", maxSAT},
	{"opb", pseudoBoolean},
	{"proofs", proofWriting},
	{"verify", proofChecking},
	{"large", large},
	{"killers", killers},
	{"variants", variants},
	{"startup", startup},
	{"sums", sums},
	{"operators", operators},
	{"rating", rating},
	{"reasons", reasons},
	{"mistyped", mistypedKillers},
	{"generate", generating},
	{"native", nativeSets},
	{"native-sums", nativeSums},
	{"sparse", sparseGrids},
	{"long-count", longCount},
	{"hints", hints},
	{"iss", issCollections},
	{"language", language},
	{"pencil", pencil},
	{"minizinc", miniZinc},
	{"challenge", challenge},
	{"rosters", rosters},
	{"flatzinc", largeFlatZinc},
}

var errNoPeer = errors.New("skipped")

// A bench is what the suites share.
type bench struct {
	clausal string   // the binary under test
	data    string   // the folder of puzzle collections
	files   []string // the user's own classic puzzles, if any
	scratch string   // a folder that is removed at the end
	runs    int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.data, "data", "../shared/data", "the `folder` of puzzle collections")
	flag.StringVar(&b.clausal, "clausal", "", "the `binary` to time (default: build one)")
	flag.IntVar(&b.runs, "runs", 3, "runs of each command")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(args []string) (err error) {
	chosen, err := b.choose(args)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "clausal-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.clausal == "" {
		b.clausal = filepath.Join(b.scratch, "clausal")
		build := exec.Command("go", "build", "-o", b.clausal, "github.com/clausal-sat/clausal/cmd/clausal")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	for _, s := range chosen {
		fmt.Printf("\n## %s\n\n", s.name)
		if err := s.run(b); errors.Is(err, errNoPeer) {
			fmt.Println(err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// choose sorts the arguments into suites and files.
func (b *bench) choose(args []string) ([]suite, error) {
	var chosen []suite
	for _, arg := range args {
		if i := slices.IndexFunc(suites, func(s suite) bool { return s.name == arg }); i >= 0 {
			chosen = append(chosen, suites[i])
		} else if _, err := os.Stat(arg); err == nil {
			b.files = append(b.files, arg)
		} else {
			return nil, fmt.Errorf("%q is neither a suite nor a file", arg)
		}
	}
	switch {
	case len(chosen) > 0:
		return chosen, nil
	case len(b.files) > 0:
		return suites[:1], nil
	default:
		return suites, nil
	}
}

// path returns a file of the collections.
func (b *bench) path(name string) string { return filepath.Join(b.data, filepath.FromSlash(name)) }

// classicSets returns the files of 81-character lines to time.
func (b *bench) classicSets() []string {
	if len(b.files) > 0 {
		return b.files
	}
	return []string{b.path("classic/17-clue.txt"), b.path("classic/top1465.txt"), b.path("classic/hardest.txt")}
}

// need returns errNoPeer unless the program is installed.
func need(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%w: %s is not installed", errNoPeer, program)
	}
	return nil
}
