module github.com/clausal-sat/clausal

go 1.26.0
