//go:build js

// Command wasm is package api as WebAssembly, for the static site. It runs in a web worker,
// where static/workers/api.js calls it with one request at a time.
package main

import (
	"context"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/clausal-sat/clausal/internal/web/api"
)

func main() {
	debug.SetMemoryLimit(api.MaxHeap)
	js.Global().Set("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go serve(args[0].String(), args[1].String(), args[2]) // a callback itself must not wait for a timer
		return nil
	}))
	select {}
}

// serve calls send with the JSON of each reply, and whether that is the last.
func serve(route, body string, send js.Value) {
	ctx := api.WithInterim(context.Background(), func(interim api.Reply) { send.Invoke(textOf(interim), false) })
	reply := api.Within(ctx, api.DefaultTimeout, api.MaxHeap, func(ctx context.Context) api.Reply {
		return api.Call(ctx, route, []byte(body))
	})
	send.Invoke(textOf(reply), true)
}

func textOf(reply api.Reply) string {
	var text strings.Builder
	if err := reply.Write(&text); err != nil {
		return textOf(api.Reply{Err: err})
	}
	return text.String()
}
