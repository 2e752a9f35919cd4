package builtin

import (
	"context"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/write"
)

func init() {
	register := func(name string, read func(context.Context, string, io.Reader) (*pb.Problem, error)) {
		kind.Register(kind.Kind[*pb.Problem]{
			Name: name,
			Parse: func(ctx context.Context, text string) (*pb.Problem, error) {
				return read(ctx, name, strings.NewReader(text))
			},
			Abilities: func(*pb.Problem) any { return pseudoBoolean{} },
		})
	}
	register(pb.WCNF, pb.ReadWCNF)
	register(pb.OPB, pb.ReadOPB)
}

// A pseudoBoolean has the abilities of a WCNF or OPB file.
type pseudoBoolean struct{}

// Spell implements write.Speller. The default format is the "v" lines of the competitions.
func (pseudoBoolean) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	switch solution, solved := r.Solution.(pb.Solution); {
	case solved && format == write.JSON:
		return write.AppendField(out, "model", solution.Literals()), nil
	case solved && format == write.Line:
		return append(out, strings.Join(solution.Literals(), " ")...), nil
	}
	return write.Plain(out, format, r)
}
