// Command site writes the game and the lab as static files, for any web space:
//
//	go run ./cmd/site FOLDER
//
// Run it in Clausal's source tree, from which it compiles the API to WebAssembly.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		log.Print("usage: go run ./cmd/site FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal("site: ", err)
	}
	fmt.Println(filepath.Join(os.Args[1], indexName))
}

func run(folder string) error {
	if err := refuseForeignIndex(folder); err != nil {
		return err
	}
	program, runtime, err := compile()
	if err != nil {
		return err
	}
	s, err := assemble(program, runtime)
	if err != nil {
		return err
	}
	return s.write(folder)
}

// compile returns the API as WebAssembly, and the JavaScript that this version of Go needs to run it.
func compile() (program, runtime []byte, err error) {
	stage, err := os.MkdirTemp("", "clausal-site-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	output := filepath.Join(stage, "api.wasm")
	if _, err = goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "github.com/clausal-sat/clausal/internal/web/wasm"); err != nil {
		return nil, nil, err
	}
	if program, err = os.ReadFile(output); err != nil {
		return nil, nil, err
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	runtime, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return program, runtime, err
}

func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(bytes.TrimSpace(output)), nil
}
