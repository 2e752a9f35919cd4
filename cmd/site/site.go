package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/clausal-sat/clausal/internal/web"
)

// Only these two files keep their names from one version to the next. All others have the
// version in their path, so no cache can mix two versions, whatever headers a web space sends.
const indexName, offlineName = "index.html", "clausal-offline.js"

var (
	versioned = regexp.MustCompile(`^clausal-[0-9a-f]{12}(\.wasm)?$`)
	// ownAddress finds where the page names one of its files.
	ownAddress = regexp.MustCompile(`( (?:href|src)=")(\w)`)
)

// programTag is how the page knows that it has no server.
const programTag = `<meta name="clausal-program"`

// A site is the content of each file, by its path.
type site map[string][]byte

// assemble lays out the page around the API's WebAssembly, and Go's runtime for it.
func assemble(program, runtime []byte) (site, error) {
	page := site{}
	err := fs.WalkDir(web.Page(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			page[path], err = fs.ReadFile(web.Page(), path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	page["workers/api.js"] = slices.Concat(runtime, page["workers/api.js"])
	version := "clausal-" + page.digest(program)

	// A web space sends no policy, so the page states its own. Its workers start from a copy in memory.
	head := fmt.Sprintf(`  <meta http-equiv="Content-Security-Policy" content="%s; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; trusted-types workers">
  <meta name="referrer" content="no-referrer">
  %s content="%s.wasm" data-bytes="%d" data-offline="%s">
  <title>`, web.ContentPolicy, programTag, version, len(program), offlineName)
	index := ownAddress.ReplaceAll(page[indexName], []byte("${1}"+version+"/$2"))
	s := site{indexName: bytes.Replace(index, []byte("  <title>"), []byte(head), 1), version + ".wasm": program}
	for path, content := range page {
		if path != indexName && path != "workers/offline.js" {
			s[version+"/"+path] = content
		}
	}
	manifest, err := json.Marshal(map[string]any{"version": version, "files": slices.Sorted(maps.Keys(s))})
	s[offlineName] = fmt.Appendf(nil, "const site = %s;\n\n%s", manifest, page["workers/offline.js"])
	return s, err
}

func (s site) digest(program []byte) string {
	hash := sha256.New()
	hash.Write(program)
	for _, path := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(hash, "%s %d %s", path, len(s[path]), s[path])
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

func refuseForeignIndex(folder string) error {
	path := filepath.Join(folder, indexName)
	index, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || bytes.Contains(index, []byte(programTag)) {
		return nil
	}
	if err == nil {
		err = fmt.Errorf("%s is another page, which would be lost: choose a folder of its own", path)
	}
	return err
}

// write puts the site in the place of an earlier version, and leaves other files alone.
// The folder may be in use, so the files that name the others come last.
func (s site) write(folder string) error {
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(s)), func(path string) bool { return path == indexName || path == offlineName })
	for _, path := range append(paths, indexName, offlineName) {
		to := filepath.Join(folder, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(to, s[path], 0o666); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); versioned.MatchString(name) && s[name] == nil && s[name+".wasm"] == nil {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, name)))
		}
	}
	return err
}
