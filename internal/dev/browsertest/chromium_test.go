package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// All tests share one Chromium, which the first of them starts.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	// idle are the tabs that earlier tests have left. A new one takes far longer than most tests.
	idle []context.Context
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.ctx != nil {
		_ = chromedp.Cancel(chromium.ctx)
	}
	_ = os.RemoveAll(site.folder)
}

func sharedChromium(t *testing.T) {
	path := testenv.Program(t, "chromium")
	chromium.once.Do(func() {
		chromium.ctx, _ = chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root cannot have the sandbox
		))
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
}

// open shows the page at a fragment, such as "lab". It has its own server, and
// so its own storage.
func open(t *testing.T, fragment string) *page {
	sharedChromium(t)
	p := &page{t: t, server: newServer(t)}
	p.start(fragment)
	return p
}

// secondTab opens the same site with the same storage.
func (p *page) secondTab(fragment string) *page {
	other := &page{t: p.t, server: p.server}
	other.start(fragment)
	return other
}

// takeTab finds a tab, which it gives back when the test ends.
func (p *page) takeTab() {
	if n := len(chromium.idle); n > 0 {
		p.ctx, chromium.idle = chromium.idle[n-1], chromium.idle[:n-1]
	} else {
		p.ctx, _ = chromedp.NewContext(chromium.ctx)
		must(p.t, chromedp.Do(p.ctx))
	}
	p.browser = chromiumTab{p}
	p.t.Cleanup(func() {
		if p.t.Failed() || p.spoilt {
			_ = chromedp.Cancel(p.ctx)
		} else {
			chromium.idle = append(chromium.idle, p.ctx)
		}
	})
}

func (p *page) start(fragment string) {
	p.takeTab()
	ctx, stopReading := context.WithCancel(p.ctx)
	var console []chromedp.ConsoleMessage
	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range messages {
			if err != nil && ctx.Err() == nil {
				p.t.Errorf("reading the console: %v", err)
			}
			console = append(console, message)
		}
	})
	p.t.Cleanup(func() {
		stopReading()
		reading.Wait()
		for _, m := range console {
			if (m.Type == chromedp.ConsoleError || m.IsException()) && (!p.refusals || m.Source != "network") {
				p.t.Errorf("console: %v (%s:%d)", m, m.URL, m.Line)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.server.URL+"/#"+fragment))
	p.visible("main > :not([hidden])")
}

func run[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

type chromiumTab struct{ *page }

func (c chromiumTab) evaluate(script string) string {
	c.t.Helper()
	return run(c.page, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) moveTo(x, y float64) {
	c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (c chromiumTab) clickAt(x, y float64) { c.do(chromedp.MouseClickXY(x, y)) }

func (c chromiumTab) press(keys string, modifiers ...chromedp.Modifier) {
	c.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (c chromiumTab) refresh() { c.do(chromedp.Reload()) }

func (c chromiumTab) choose(selector, path string) {
	c.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}
