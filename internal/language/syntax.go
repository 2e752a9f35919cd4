package language

// An Expr is an expression of a model, as it is written.
type Expr struct {
	Op Op
	// At is the offset of its name or operator in the Source.
	At     int
	Source *Source
	// Name is that of an OpName, the words of an OpText, and the sign of a comparison.
	Name   string
	Number int
	Args   []*Expr
	// Loops belong to OpForall, OpExists and OpFor, whose body is Args[0].
	Loops []*Loop
	// Rows are the cells of an OpTable, the header first.
	Rows [][]string
}

// An Op says how an Expr is made of its Args.
type Op uint8

// The forms of expression. OpAnd, OpOr and OpAdd take any number of operands.
const (
	OpNumber Op = iota
	OpTruth     // false or true, as the Number 0 or 1
	OpText      // in quotes
	OpName
	OpApply // Args[0] with the rest in brackets: an index or a call
	OpList
	OpFor // stands only among the Args of an OpApply or an OpList
	OpRange
	OpMinus // minus before an integer, and "not" before a formula
	OpAdd
	OpSubtract // a term of an OpAdd
	OpTimes
	OpDivide
	OpModulo
	OpCompare
	OpIn
	OpNot
	OpAnd
	OpXor
	OpOr
	OpImplies
	OpIff
	OpForall
	OpExists
	OpIf
	OpField  // the column Name of Args[0]
	OpTable  // written out
	OpPrefer // a formula, and its cost if that is given
)

// A Name is a name where it is declared.
type Name struct {
	Text string
	At   int
}

// A Loop is "i in R" or "(a, b) in edges", with the condition that follows it.
type Loop struct {
	Names   []Name
	IsTuple bool
	Over    *Expr
	Where   *Expr // or nil
}

// A Statement is one declaration, rule or objective. A line that declares several
// names gives a Statement for each.
type Statement struct {
	// Keyword is one of the constants below.
	Keyword        string
	Line, LastLine int
	// Name is the declared name, or that of a rule if it has one.
	Name   Name
	Helper bool
	// Members are the values of an enum, or the parameters of a def.
	Members []Name
	// Texts has, for each of an enum's Members, nil or else the column or text that stands in its place.
	Texts []*Expr
	// Indices are the index sets of an atom or a var.
	Indices []*Expr
	// Body is the value, domain, formula or sum. It is nil if there is none.
	Body *Expr
	// Drawing is what follows the word draw.
	Drawing *Drawing
	// End is the offset at which a param ends.
	End int
}

// Declares reports whether the statement gives a name its meaning.
func (s Statement) Declares() bool {
	return s.Keyword == Param || s.Keyword == Enum || s.Keyword == AtomDecl || s.Keyword == Var || s.Keyword == Def
}

// The keywords of statements.
const (
	Param    = "param"
	Enum     = "enum"
	AtomDecl = "atom"
	Var      = "var"
	Def      = "def"
	Rule     = "rule"
	Minimize = "minimize"
	Maximize = "maximize"
	Show     = "show"
)
