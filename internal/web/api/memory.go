package api

import (
	"context"
	"errors"
)

// A request says how much memory its next stage will take before it takes it.

const megabyte = 1 << 20

// MaxMemory is the most bytes that one request may take.
const MaxMemory = 384 * megabyte

// ErrNoRoom is what a host's function returns when the memory is in use. It ends the
// request, which the host can start again once there is room.
var ErrNoRoom = errors.New("the memory is in use")

var errTooLarge = errors.New("this problem is too large for the page; the command line takes larger ones")

type reserveKey struct{}

// WithReserve returns a context for a host that shares its memory among requests. Before
// each stage, reserve is told how many bytes the request holds from then on, in all.
func WithReserve(ctx context.Context, reserve func(bytes int) error) context.Context {
	return context.WithValue(ctx, reserveKey{}, reserve)
}

func reserve(ctx context.Context, bytes int) error {
	if bytes > MaxMemory {
		return errTooLarge
	}
	if host, ok := ctx.Value(reserveKey{}).(func(int) error); ok {
		return host(bytes)
	}
	return nil
}
