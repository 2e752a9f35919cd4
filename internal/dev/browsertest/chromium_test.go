package browsertest

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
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
			// The rest saves work that no test looks at: a spinner, Chromium's own toolbar and pop-ups,
			// messages between its processes, and checking and optimising all of the WebAssembly for each page.
			chromedp.Flag("force-prefers-reduced-motion", true),
			chromedp.Flag("kiosk", true),
			chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"+
				"RenderDocument,SpareRendererForSitePerProcess,OptimizationHints,AutofillServerCommunication,PaintHolding"),
			chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
			chromedp.Flag("in-process-gpu", true),
			chromedp.Flag("disable-software-rasterizer", true),
			chromedp.Flag("js-flags", "--wasm-lazy-validation --no-wasm-tier-up --no-wasm-dynamic-tiering"),
		))
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
}

// open shows the page at a fragment, such as "lab". It has a new handler, and empty storage.
func open(t *testing.T, fragment string) *page {
	sharedChromium(t)
	p := &page{t: t, server: sharedServer(t)}
	p.takeTab()
	if eval[string](p, `location.href`) != p.server.blank() {
		p.do(chromedp.Navigate(p.server.blank()))
	}
	eval[any](p, `localStorage.clear()`)
	p.start(fragment)
	return p
}

// secondTab opens the same site with the same storage.
func (p *page) secondTab(fragment string) *page {
	other := &page{t: p.t, server: p.server}
	other.takeTab()
	other.start(fragment)
	return other
}

// newTab has no toolbar to draw, and does not report every request, element and style.
func newTab(t *testing.T) context.Context {
	ctx, _ := chromedp.NewContext(chromium.ctx)
	must(t, chromedp.Do(ctx))
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		_, err := chromedp.Call(ctx, disable, cdp.Empty{})
		must(t, err)
	}
	window, err := chromedp.Call(ctx, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	must(t, err)
	_, err = chromedp.Call(ctx, browser.SetWindowBounds, browser.SetWindowBoundsParams{
		WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: "fullscreen"},
	})
	must(t, err)
	return ctx
}

// takeTab finds a tab, which it gives back when the test ends.
func (p *page) takeTab() {
	if n := len(chromium.idle); n > 0 {
		p.ctx, chromium.idle = chromium.idle[n-1], chromium.idle[:n-1]
	} else {
		p.ctx = newTab(p.t)
	}
	p.browser = chromiumTab{p}
	p.t.Cleanup(func() {
		if p.t.Failed() || p.spoilt {
			_ = chromedp.Cancel(p.ctx)
			return
		}
		p.do(chromedp.Navigate(p.server.blank())) // or the page would go on working, and saving
		eval[any](p, `sessionStorage.clear()`)
		chromium.idle = append(chromium.idle, p.ctx)
	})
}

func (p *page) start(fragment string) {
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
	field, err := chromedp.Call(c.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("document.querySelector(%q)", selector)})
	must(c.t, err)
	_, err = chromedp.Call(c.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.Result.ObjectID})
	must(c.t, err)
}
