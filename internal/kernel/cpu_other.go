//go:build !amd64 || purego

package kernel

const hasLanes = false

func sweepAVX2(_ *laneTriads, _, _ *vector) (contradicted, solved, stalled uint32) {
	panic("kernel: built without AVX2")
}
