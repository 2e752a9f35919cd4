package lower

import "testing"

// These move the limits at which a lowering changes its method, so that models small
// enough for brute force reach the method for large ones.

func WithBypasses(t *testing.T, budget int) { setForTest(t, &mostBypasses, budget) }
func WithoutTimes(t *testing.T)             { setForTest(t, &timesForEachTask, 0) }

func setForTest(t *testing.T, limit *int, value int) {
	usual := *limit
	*limit = value
	t.Cleanup(func() { *limit = usual })
}
