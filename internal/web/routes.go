package web

import (
	"context"
	"encoding/json"
	"net/http"
)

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
			return nil, refuse(http.StatusBadRequest, "malformed request: %v", err)
		}
		return serve(ctx, request)
	}
}

// listOf maps a list. The result is never nil, so JSON has [] and not null.
func listOf[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// orEmpty makes JSON have [] for a nil list.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
