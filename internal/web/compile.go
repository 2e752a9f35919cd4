package web

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
)

// maxChoices admits a 25x25 grid, of 752,500 clauses. A 64x64 would take 33
// million, which is too much memory to hand to any request.
const maxChoices = 25 * 25 * 25

// A compileRequest carries a puzzle and the way to encode it. Empty choices
// mean what they do on the command line.
type compileRequest struct {
	puzzleRequest
	Encoding  encode.Encoding  `json:"encoding"`
	AtMostOne encode.AtMostOne `json:"amo"`
}

func (r compileRequest) compile(ctx context.Context) (*clausal.Compiled, error) {
	p, m, err := r.parse()
	if err != nil {
		return nil, err
	}
	if err := checkEncodable(m); err != nil {
		return nil, err
	}
	return clausal.Compile(ctx, p, encode.Options{Encoding: r.Encoding, AtMostOne: r.AtMostOne, Describe: true})
}

func checkEncodable(m *model.Model) error {
	choices := 0
	for v, domain := range m.Domains() {
		if !m.IsHelper(model.Var(v)) {
			choices += domain.Len()
		}
	}
	if choices > maxChoices {
		return errors.New("the lab encodes grids up to 25×25; clausal encode takes larger ones")
	}
	return nil
}

type dimacsAnswer struct {
	DIMACS string `json:"dimacs"`
}

func serveDIMACS(ctx context.Context, r compileRequest) (dimacsAnswer, error) {
	c, err := r.compile(ctx)
	if err != nil {
		return dimacsAnswer{}, err
	}
	var text strings.Builder
	err = c.WriteDIMACS(&text)
	return dimacsAnswer{text.String()}, err
}

type decodeRequest struct {
	compileRequest
	Answer string `json:"answer"`
}

type decodeAnswer struct {
	// Values is nil if the solver says that there is no solution.
	Values model.Assignment `json:"values"`
}

func serveDecode(ctx context.Context, r decodeRequest) (decodeAnswer, error) {
	c, err := r.compile(ctx)
	if err != nil {
		return decodeAnswer{}, err
	}
	answer, err := cnf.ReadAnswer("", strings.NewReader(r.Answer), c.Formula.NumVars())
	if err != nil || answer.Verdict == cnf.Unsatisfiable {
		return decodeAnswer{}, err
	}
	if answer.Verdict == cnf.Unknown {
		return decodeAnswer{}, clausal.ErrUndecided
	}
	if i := c.Formula.Falsified(answer.Assignment); i >= 0 {
		return decodeAnswer{}, fmt.Errorf("%w, or is for another encoding: it makes clause %d (%s) false",
			clausal.ErrWrongAnswer, i+1, c.OriginOf(i).Name)
	}
	solution, err := decode.Values(c.Map, answer.Assignment)
	if err != nil {
		return decodeAnswer{}, err
	}
	return decodeAnswer{solution}, c.Model.Check(solution)
}
