// Package api is what the game and the lab ask of the rules: a route's name and JSON go in,
// and a status and JSON come out. It keeps no state and knows no HTTP, so that it can run
// in a browser as well as behind the server of package web.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Call answers one request. The routes are those of docs/api.md.
func Call(ctx context.Context, name string, body []byte) Reply {
	serve := routes()[name]
	if serve == nil {
		return Failure(statusNotFound, "there is no route %.40q", name)
	}
	answer, err := serve(ctx, body)
	if err != nil {
		return replyTo(err)
	}
	return Reply{Status: statusOK, answer: answer}
}

// Routes returns the names that Call takes.
func Routes() []string { return slices.Sorted(maps.Keys(routes())) }

// A route answers one kind of request, given its body.
type route func(ctx context.Context, body []byte) (any, error)

// routes is version 1 of the API. Fields and routes may be added to it, but
// any other change needs a version 2 beside it.
func routes() map[string]route {
	return map[string]route{
		"catalog":    typed(serveCatalog),
		"read":       typed(serveRead),
		"edit":       typed(serveEdit),
		"generate":   typed(serveGenerate),
		"solve":      typed(serveSolve),
		"rate":       typed(serveRate),
		"answer":     typed(serveAnswer),
		"review":     typed(serveReview),
		"candidates": typed(serveCandidates),
		"hint":       typed(serveHint),
		"explain":    typed(serveExplain),
		"check":      typed(serveCheck),
		"clauses":    typed(serveClauses),
		"dimacs":     typed(serveDIMACS),
		"decode":     typed(serveDecode),
		"trace":      typed(serveTrace),
		"grade":      typed(serveGrade),
	}
}

// typed makes a route of a function from a request to its answer.
func typed[Request, Answer any](serve func(context.Context, Request) (Answer, error)) route {
	return func(ctx context.Context, body []byte) (any, error) {
		if err := reserve(ctx, readingBase+perTextByte*len(body)); err != nil {
			return nil, err
		}
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			return nil, fmt.Errorf("%w: %w", errMalformed, err)
		}
		return serve(ctx, request)
	}
}

// orEmpty makes JSON have [] for a nil list.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
