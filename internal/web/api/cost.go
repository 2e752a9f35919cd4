package api

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/model"
)

// What the stages of a request take, in bytes.
const (
	// readingBase is for the model of a short text, which may yet state a 64x64
	// grid, or maxInstances rules.
	readingBase = 40 * megabyte
	// workingBase is for a small problem, and for any answer.
	workingBase = 4 * megabyte
	// perTextByte covers a request's JSON, and the problem that is read from it.
	perTextByte = 80
	// perUnpackedByte is for a workbook's XML, and perCell for the empty cells that this leaves out.
	perUnpackedByte, perCell = 8, 24
	// perRule is for a rule or a variable of a model.
	perRule = 400
	// perTransition is for one step of an automaton, once it is unrolled.
	perTransition = 8

	// perGeneratedChoice is for one value of one cell of a game that is being made.
	perGeneratedChoice = 4 << 10

	// A short clause costs this much in a formula that is only listed or written, in
	// one that a solver works on, and in the grader's several solvers.
	perListedClause, perSolvedClause, perGradedClause = 96, 200, 300
)

// reserveReading returns the memory that a text and the files take once they are read. The
// request's own size has covered that, except for workbooks, which are compressed.
func (m readOptions) reserveReading(ctx context.Context, textBytes int) (int, error) {
	plain, unpacked := perTextByte*textBytes, 0
	for _, content := range m.Files {
		plain += perTextByte * len(content)
		if book, err := zip.NewReader(bytes.NewReader(content), int64(len(content))); err == nil {
			unpacked += perCell * sheet.MaxCells
			for _, part := range book.File {
				unpacked += perUnpackedByte * int(min(part.UncompressedSize64, MaxMemory))
			}
		}
	}
	if unpacked == 0 {
		return plain, nil
	}
	return plain + unpacked, reserve(ctx, readingBase+plain+unpacked)
}

// reserveModel reserves the memory for a model that is far larger than its text, before it
// is built. Building cannot be interrupted, so this also bounds its time.
func (p problem) reserveModel(ctx context.Context) error {
	grid, ok := kind.Can[interface{ PairBytes(perRule int) int }](p.Puzzle)
	if !ok || grid.PairBytes(perRule) < workingBase {
		return nil
	}
	return reserve(ctx, p.bytes+readingBase+grid.PairBytes(perRule))
}

// reserveSearch reserves the memory for the engine that answers questions about a model.
func (p problem) reserveSearch(ctx context.Context) error {
	if !propagate.Suits(p.model) {
		return p.reserveClauses(ctx, encode.Options{}, perSolvedClause)
	}
	return reserve(ctx, p.bytes+transitions(p.model)*perTransition)
}

// transitions guesses the size of a model's automata once they are unrolled, as
// a propagator and the encoder's own estimate both must do.
func transitions(m *model.Model) (n int) {
	for _, rule := range m.Rules() {
		if _, ok := rule.Constraint.(model.Automaton); ok {
			scope := rule.Constraint.Scope()
			values := 0
			for _, v := range scope {
				values = max(values, min(m.Domains()[v].Len(), model.MaxSpan))
			}
			// Its state is taken to be a sum of the values so far.
			n += len(scope) * values * (values * values / 2)
		}
	}
	return n
}

// reserveClauses reserves the memory for the problem's formula, before it is built.
func (p problem) reserveClauses(ctx context.Context, options encode.Options, perClause int) error {
	size, err := p.estimate(ctx, options)
	if err != nil {
		return err
	}
	return reserve(ctx, p.bytes+bytesOf(size, perClause))
}

func bytesOf(size emit.Size, perClause int) int {
	return (size.Clauses + size.Literals/4 + 2*size.Variables) * perClause
}

func (p problem) estimate(ctx context.Context, options encode.Options) (size emit.Size, err error) {
	if p.model == nil {
		for _, literals := range p.Theory.Formula.Clauses() {
			size.Literals += len(literals)
		}
		size.Variables, size.Clauses = p.Theory.Formula.NumVars(), p.Theory.Formula.NumClauses()
		return size, nil
	}
	if cellChoices(p.model) > maxCellChoices {
		return size, errors.New("the lab encodes grids up to 25×25; clausal encode takes larger ones")
	}
	unrolled := transitions(p.model)
	if unrolled*perListedClause > 2*MaxMemory { // each takes about a clause, so counting them would only waste seconds
		return size, errTooLarge
	}
	if err := reserve(ctx, p.bytes+readingBase+unrolled*perTransition); err != nil {
		return size, err
	}
	m := p.model
	if options.Encoding == "" {
		options.Encoding = sat.ExportEncoding(p.Puzzle)
	}
	if !options.Encoding.Textbook() {
		if m, err = presolve.Run(ctx, m); err != nil {
			return size, err
		}
	}
	if size, err = encoder.Estimate(ctx, m, options); errors.Is(err, emit.ErrTooManyClauses) {
		err = errTooLarge // the page's own limit is far lower, so advice on this one would mislead
	}
	return size, err
}

const maxCellChoices = 25 * 25 * 25

// cellChoices counts the values of all cells of a grid.
func cellChoices(m *model.Model) (n int) {
	for v, domain := range m.Domains() {
		if meta.PositionOf(m, model.Var(v)).IsCell() {
			n += domain.Len()
		}
	}
	return n
}
