package kind

// Known reports whether a kind of that name is registered.
func Known(name string) bool {
	_, ok := table[name]
	return ok
}
