package endtoend

import (
	"context"
	"errors"
	"io"
	"maps"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A job runs one stage. Its input is built beforehand.
type job func(context.Context) error

// A stage is a package that can run long. Those in stage_table_test.go are all there are.
type stage struct {
	// long would run for seconds at least.
	long job
	// large would allocate far more than mostBeforeRefusal. If the stage cannot grow, it is
	// nil, and bounded says why.
	large   job
	bounded string
}

// mostBeforeRefusal is what a stage may allocate before it asks. Under a cap of 1 GB, the
// limit leaves several times as much free.
const mostBeforeRefusal = 48 << 20

func TestEveryStageStopsWithItsContext(t *testing.T) {
	for name, s := range stages(t) {
		t.Run(name, func(t *testing.T) {
			// The stage should be under way by then. It passes however late it starts.
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Millisecond)
			defer cancel()
			ended := make(chan error, 1)
			go func() { ended <- s.long(ctx) }()
			select {
			case err := <-ended:
				if !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("it ended with %v", err)
				}
			case <-time.After(time.Minute):
				t.Fatal("it runs on")
			}
		})
	}
}

func TestEveryStageAsksBeforeItGrows(t *testing.T) {
	for name, s := range stages(t) {
		if (s.large == nil) == (s.bounded == "") {
			t.Errorf("%s needs either a large job or the reason why it has none", name)
		}
		if s.large == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(limit.WithHeap(t.Context(), 0), 10*time.Second)
			defer cancel()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := s.large(ctx)
			runtime.ReadMemStats(&after)
			// A fault at a position in a text keeps only the words of its cause.
			refused := err != nil && strings.Contains(err.Error(), limit.ErrMemory.Error())
			if spent := after.TotalAlloc - before.TotalAlloc; !refused || spent > mostBeforeRefusal {
				t.Errorf("it allocated %d MB, and ended with %v", spent>>20, err)
			}
		})
	}
}

// A new package fails this test until it has a row in one of the two tables.
func TestNoStageIsLeftOut(t *testing.T) {
	list := exec.Command(testenv.Program(t, "go"), "list", "./...")
	list.Dir = testenv.Root(t)
	listing, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	unused := map[string]bool{}
	for name := range stages(t) {
		name, _, _ = strings.Cut(name, " ") // a package may have several rows
		unused[name] = true
	}
	for _, names := range notStages {
		for _, name := range names {
			unused[name] = true
		}
	}
	listed := maps.Clone(unused)
	short := strings.NewReplacer("github.com/clausal-sat/", "", "clausal/internal/", "", "clausal/", "")
	for path := range strings.FieldsSeq(string(listing)) {
		name := short.Replace(path)
		if delete(unused, name); !listed[name] && !strings.HasPrefix(name, "dev/") && !strings.HasPrefix(name, "bench") {
			t.Errorf("%s is in neither table of stage_table_test.go", name)
		}
	}
	if len(unused) > 0 {
		t.Errorf("there are no packages %v", slices.Sorted(maps.Keys(unused)))
	}
}

// endless is a text that has a start, and then lines for ever.
func endless(start string, line func(i int) string) io.Reader {
	return &lines{pending: start, line: line}
}

type lines struct {
	pending string
	line    func(i int) string
	count   int
}

func (l *lines) Read(buffer []byte) (n int, err error) {
	for n < len(buffer) {
		if l.pending == "" {
			l.count++
			l.pending = l.line(l.count) + "\n"
		}
		copied := copy(buffer[n:], l.pending)
		n, l.pending = n+copied, l.pending[copied:]
	}
	return n, nil
}
