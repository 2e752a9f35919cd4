module github.com/clausal-sat/clausal

go 1.26.0

require (
	golang.org/x/sys v0.50.0
	golang.org/x/text v0.44.0
)

require (
	github.com/go-air/gini v1.0.4
	golang.org/x/image v0.48.0
	golang.org/x/sync v0.25.0
)
