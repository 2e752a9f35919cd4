//go:build !amd64 || purego

package kernel

const cpuLanes = 1

func sweepAVX2(_ *[laneCount][10]uint64, _, _ *[laneCount]uint16) (contradicted, solved, stalled uint32) {
	panic("kernel: built without AVX2")
}

func sweepAVX512(_ *[laneCount][10]uint64, _, _ *[laneCount]uint16) (contradicted, solved, stalled uint32) {
	panic("kernel: built without AVX-512")
}

func storeAVX512(*[9]uint64, *Grid) { panic("kernel: built without AVX-512") }
