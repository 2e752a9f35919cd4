package classic

import (
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/kernel"
)

func TestWrongAnswerIsCaught(t *testing.T) {
	if checkAll(make([]kernel.Grid, 2), []kernel.Result{{}, {Count: 1}}) == nil {
		t.Error("the all-zero grid passed as a solution")
	}
}
