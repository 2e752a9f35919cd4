//go:build !js

package limit

func yield() {}
