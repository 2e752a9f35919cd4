package limit

import (
	"runtime"
	"time"
)

// turn is how long a goroutine works before it lets the others.
const turn = 5 * time.Millisecond

var turnBegan time.Time

// yield stands in for preemption, which WebAssembly lacks. Without it no timer would
// fire during a search, and so no deadline would pass and no rival engine would start.
func yield() {
	if time.Since(turnBegan) >= turn {
		turnBegan = time.Now()
		runtime.Gosched()
	}
}
