package browsertest

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func needsSite(t *testing.T) {
	if !*static {
		t.Skip("it needs -static")
	}
}

// eachFile visits the files of the static site.
func eachFile(t *testing.T, visit func(path string, content []byte)) {
	files := os.DirFS(siteFolder(t))
	must(t, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		visit(path, content)
		return err
	}))
}

func TestSiteIsAtMost6MBCompressed(t *testing.T) {
	needsSite(t)
	var compressed bytes.Buffer
	eachFile(t, func(_ string, content []byte) {
		w := gzip.NewWriter(&compressed)
		_, _ = w.Write(content) // a buffer takes everything
		must(t, w.Close())
	})
	if t.Logf("%d bytes", compressed.Len()); compressed.Len() > 6_000_000 {
		t.Error("that is too much")
	}
}

func TestSiteSaysThatItIsLoading(t *testing.T) {
	needsSite(t)
	sharedChromium(t)
	p, release := &page{t: t, server: newServer(t)}, make(chan bool)
	p.server.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") && <-release {
			http.NotFound(w, r)
		} else {
			webSpace(site.folder).ServeHTTP(w, r)
		}
	}))
	p.takeTab()
	p.do(chromedp.Navigate(p.server.URL + "/#lab"))
	p.says("#loading", "Loading")
	p.visible(".masthead nav")
	release <- true
	p.says("#loading", "could not be loaded")
	close(release)
	p.reload()
	p.wait(`$("#loading").hidden`)
}

func TestSiteWorksOfflineAndTakesUpANewVersion(t *testing.T) {
	needsSite(t)
	sharedChromium(t)
	p := &page{t: t, server: newServer(t), refusals: true}
	p.server.serve(webSpace(site.folder))
	p.takeTab()
	p.start(with("play", small))
	p.enter("r1c2=2")
	p.wait(`navigator.serviceWorker.controller`)
	p.server.serve(away)
	p.reload()
	p.shows(smallBegun)
	p.click("#study")
	p.says("#verdict", "Unique")

	const next = "clausal-0123456789ab"
	folder := t.TempDir()
	version := eval[string](p, `$('[name="clausal-program"]').content.replace(".wasm", "")`)
	change := strings.NewReplacer(version, next, "<span>Clausal</span>", "<span>Newer</span>")
	eachFile(t, func(path string, content []byte) {
		if !strings.HasPrefix(path, version) {
			content = []byte(change.Replace(string(content)))
		}
		path = filepath.Join(folder, change.Replace(path))
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, content, 0o600))
	})
	p.server.serve(webSpace(folder))
	p.reload()
	p.wait(`(caches.keys().then((names) => (window.kept = names)), kept.length === 1 && kept[0].endsWith(%q))`, next)
	p.server.serve(away)
	p.reload()
	p.says(".brand", "Newer")
	p.click(`nav [href="#play"]`)
	p.shows(smallBegun)
}

// pigeons takes any solver far longer than a test lasts.
const pigeons = `clausal 1
atom p(1..15, 1..14)
forall i in 1..15: exists h in 1..14: p(i,h)
forall h in 1..14, i in 1..15, j in 1..15 where i < j: -p(i,h) | -p(j,h) | (p(i,1) & -p(i,1))`

func TestLongWorkCanBeStoppedOrOvertaken(t *testing.T) {
	p := open(t, with("lab", "mine"))
	p.goTo("#" + with("lab", pigeons))
	p.visible("#working")
	undo := eval[string](p, "%s", placesOf("#notice-undo"))
	p.click("#stop")
	p.says("#findings", "Stopped")
	p.wait(`$("#working").hidden && %s === %q`, placesOf("#notice-undo"), undo)
	for i := range 4 { // more than there are workers
		p.fill("#source", pigeons+strings.Repeat("\n", i+1))
		p.visible("#working")
	}
	p.fill("#source", "a & -b")
	p.says("#verdict", "Unique")
}

func TestSiteOutlivesAWorkerThatHasNoMemory(t *testing.T) {
	needsSite(t)
	p := open(t, with("lab", "a | b"))
	p.says("#verdict", "Several")
	// A worker that is refused memory reports this, once Go's runtime has exited.
	eval[any](p, `((post) => (Worker.prototype.postMessage = function () {
		Worker.prototype.postMessage = post;
		this.dispatchEvent(new MessageEvent("message", {data: {crashed: true}}));
	}, null))(Worker.prototype.postMessage)`)
	p.fill("#source", "a & b")
	p.says("#findings", "short of memory")
	p.holds("#source", "a & b")
	p.fill("#source", "a & -a")
	p.says("#verdict", "No solution")
}
