package encode

// WithRatios runs a test with other ratios, so that small models reach the encodings
// that are meant for large ones.
func WithRatios(ratio int, test func()) {
	defer func(usual [len(ratios)]int) { ratios = usual }(ratios)
	for i := range ratios {
		ratios[i] = ratio
	}
	test()
}
