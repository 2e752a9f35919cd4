package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// The main flows, which other tests run in Chromium, in one tab of Firefox.
func TestFirefox(t *testing.T) {
	f := startFirefox(t)
	for _, flow := range []struct {
		name, fragment string
		run            func(*page)
	}{
		{"moves", with("play", small), movesAndUndo},
		{"help", with("play", small), checkHintAndSolve},
		{"saves", "levels", importVersion1},
		{"model", "lab", editAModel},
		{"machine", "lab", watchLearning},
		{"keys", with("lab", small) + "&tab=machine", stepPastAFocusedChoice},
		{"grader", with("lab", small) + "&tab=grader", gradeOwnEncoding},
	} {
		t.Run(flow.name, func(t *testing.T) {
			f.t = t
			p := &page{t: t, server: newServer(t), browser: f} // another port, and so other storage
			f.send("WebDriver:Navigate", object{"url": p.server.URL + "/#" + flow.fragment})
			p.visible("main > :not([hidden])")
			flow.run(p)
		})
	}
}

type object = map[string]any

// A firefox is driven by its Marionette protocol, in which a message is its
// length, a colon, and JSON.
type firefox struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

func startFirefox(t *testing.T) *firefox {
	path, profile := testenv.Program(t, "firefox-esr"), t.TempDir()
	// Whatever Firefox would fetch for itself ends at this proxy. Loopback does not go through it.
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	port := proxy.Listener.Addr().(*net.TCPAddr).Port
	var preferences strings.Builder
	for name, value := range (object{
		"marionette.port": 0, "network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.http": "127.0.0.1", "network.proxy.http_port": port, "network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": port,
		"network.dns.disabled": true, "network.trr.mode": 5, "network.connectivity-service.enabled": false, "network.captive-portal-service.enabled": false,
		"fission.autostart": false, "dom.ipc.processPrelaunch.enabled": false, "ui.prefersReducedMotion": 1,
		"browser.newtabpage.enabled": false, "browser.newtab.preload": false, "browser.startup.page": 0, "browser.aboutwelcome.enabled": false,
		"browser.cache.disk.enable": false, "places.history.enabled": false, "app.normandy.enabled": false, "browser.translations.enable": false,
		"javascript.options.wasm_optimizingjit": false, // which would compile the whole program again for each flow
	}) {
		fmt.Fprintf(&preferences, "user_pref(%q, %#v);\n", name, value)
	}
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o600))

	process := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile, "--width=1280", "--height=900")
	process.Env = append(os.Environ(), "HOME="+profile)
	must(t, process.Start())
	f := &firefox{t: t}
	t.Cleanup(func() {
		// Asked to quit, it also ends its helper processes, which would go on writing to the profile.
		if f.conn != nil {
			f.write("Marionette:Quit", object{})
			defer func() { _ = f.conn.Close() }()
		}
		defer time.AfterFunc(patience, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait()
	})
	for deadline := time.Now().Add(patience); f.conn == nil; time.Sleep(20 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		} else if time.Now().After(deadline) {
			t.Fatal("Firefox did not start")
		}
	}
	f.in = bufio.NewReader(f.conn)
	f.read() // its greeting
	f.send("WebDriver:NewSession", object{"timeouts": object{"script": 2 * patience.Milliseconds()}})
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *firefox) write(command string, parameters object) {
	message, _ := json.Marshal([]any{0, 1, command, parameters})
	fmt.Fprintf(f.conn, "%d:%s", len(message), message)
}

func (f *firefox) read() []byte {
	var length int
	_, err := fmt.Fscanf(f.in, "%d:", &length)
	must(f.t, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.in, message)
	must(f.t, err)
	return message
}

func (f *firefox) send(command string, parameters object) (value any) {
	f.t.Helper()
	f.write(command, parameters)
	var reply [4]any // its type, its id, an error, and a result
	must(f.t, json.Unmarshal(f.read(), &reply))
	if reply[2] != nil {
		f.t.Fatalf("%s: %.500v", command, reply[2])
	}
	result, _ := reply[3].(object)
	return result["value"]
}

func (f *firefox) evaluate(script string) string {
	f.t.Helper()
	return f.send("WebDriver:ExecuteScript", object{"script": "return " + script}).(string)
}

func (f *firefox) act(device string, actions ...object) {
	f.send("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func pointerMove(x, y float64) object {
	return object{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0}
}

func (f *firefox) moveTo(x, y float64) { f.act("pointer", pointerMove(x, y)) }

func (f *firefox) clickAt(x, y float64) {
	f.act("pointer", pointerMove(x, y), object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// webDriverKeys respells the keys that have no character.
var webDriverKeys = strings.NewReplacer(kb.Delete, "\ue017", kb.PageUp, "\ue00e", kb.PageDown, "\ue00f", kb.End, "\ue010", kb.Escape, "\ue00c",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015")

func (f *firefox) press(keys string, modifiers ...chromedp.Modifier) {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	for _, modifier := range modifiers {
		key := map[chromedp.Modifier]string{chromedp.ModifierShift: "\ue008", chromedp.ModifierCtrl: "\ue009"}[modifier]
		actions = append(append([]object{{"type": "keyDown", "value": key}}, actions...), object{"type": "keyUp", "value": key})
	}
	f.act("key", actions...)
}

func (f *firefox) refresh() { f.send("WebDriver:Refresh", object{}) }

func (f *firefox) choose(selector, path string) {
	for _, id := range f.send("WebDriver:FindElement", object{"using": "css selector", "value": selector}).(object) {
		f.send("WebDriver:ElementSendKeys", object{"id": id, "text": path})
	}
}
