package choose_test

import _ "github.com/clausal-sat/clausal/internal/kind/builtin" // gives the tests' puzzles their abilities
