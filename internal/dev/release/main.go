// Command release builds the release archives, and a file of their checksums:
//
//	go run ./internal/dev/release v1.0.0 [FOLDER]
//
// Run it from the repository's top folder. The archives go to dist, unless FOLDER is given.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 || !regexp.MustCompile(`^v\d[\w.-]*$`).MatchString(os.Args[1]) {
		log.Fatal("usage: go run ./internal/dev/release VERSION [FOLDER], with a VERSION such as v1.0.0")
	}
	if err := release(os.Args[1], append(os.Args, "dist")[2]); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	site, err := os.MkdirTemp("", "clausal-site-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(site) }()
	build := exec.Command("go", "run", "./cmd/site", site)
	if build.Stderr = os.Stderr; build.Run() != nil {
		return errors.New("the static site cannot be built")
	}
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, content, err := archive(version, system, arch, os.DirFS(site))
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, name), content, 0o666)
			}
			if err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
			fmt.Println(filepath.Join(folder, name))
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}

// archive packs one folder that holds the program, the static site, the manual and the samples.
func archive(version, system, arch string, site fs.FS) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "clausal-release-")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = fmt.Sprintf("clausal-%s-%s-%s", version, system, arch)
	top := filepath.Join(stage, name)
	if err := errors.Join(copyManual(top), os.CopyFS(filepath.Join(top, "site"), site)); err != nil {
		return "", nil, err
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", top, "./cmd/clausal")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		content, err = zipped(os.DirFS(stage))
		return name + ".zip", content, err
	}
	content, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", content, err
}

func copyManual(to string) error {
	if err := os.CopyFS(filepath.Join(to, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	names := []string{"README.md", "CHANGELOG.md", "LICENSE"}
	for _, pattern := range []string{"examples/*.clausal", "examples/*/*.csv", "testdata/*.*", "testdata/*/*"} {
		samples, _ := filepath.Glob(pattern) // the patterns are well formed
		names = append(names, slices.DeleteFunc(samples, isForTests)...)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err == nil {
			err = os.MkdirAll(filepath.Join(to, filepath.Dir(name)), 0o777)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(to, name), text, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isForTests(name string) bool {
	folder := filepath.Base(filepath.Dir(name))
	return folder == "script" || folder == "compat"
}

func zipped(files fs.FS) ([]byte, error) {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	err := errors.Join(w.AddFS(files), w.Close())
	return content.Bytes(), err
}

func tarred(files fs.FS) ([]byte, error) {
	var content bytes.Buffer
	compressor := gzip.NewWriter(&content)
	w := tar.NewWriter(compressor)
	err := errors.Join(w.AddFS(files), w.Close(), compressor.Close())
	return content.Bytes(), err
}
