package flatzinc

import (
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

func init() {
	connective := func(names string, join func(a, b model.Constraint) model.Constraint) {
		register(names, func(t *translator, args []value) model.Constraint {
			return join(t.condition(args[0].term), t.condition(args[1].term))
		}, boolVar, boolVar)
	}
	connective("bool_and", func(a, b model.Constraint) model.Constraint { return model.And{a, b} })
	connective("bool_or", func(a, b model.Constraint) model.Constraint { return model.Or{a, b} })
	connective("bool_eq", func(a, b model.Constraint) model.Constraint { return model.Iff{A: a, B: b} })
	connective("bool_xor bool_not bool_ne", func(a, b model.Constraint) model.Constraint { return model.Iff{A: b, B: model.Not{Of: a}} })
	connective("bool_le", func(a, b model.Constraint) model.Constraint { return model.Or{model.Not{Of: a}, b} })
	connective("bool_lt", func(a, b model.Constraint) model.Constraint { return model.And{model.Not{Of: a}, b} })

	register("array_bool_and", func(t *translator, args []value) model.Constraint {
		return model.And(lists.Map(args[0].items, t.condition))
	}, boolVars)
	register("array_bool_or", func(t *translator, args []value) model.Constraint {
		return model.Or(lists.Map(args[0].items, t.condition))
	}, boolVars)
	register("array_bool_xor", func(t *translator, args []value) model.Constraint {
		return model.Xor(lists.Map(args[0].items, t.condition))
	}, boolVars)
	register("bool_clause", clause, boolVars, boolVars)
}

func clause(t *translator, args []value) model.Constraint {
	options := make(model.Or, 0, len(args[0].items)+len(args[1].items))
	for _, positive := range args[0].items {
		options = append(options, t.condition(positive))
	}
	for _, negative := range args[1].items {
		options = append(options, model.Not{Of: t.condition(negative)})
	}
	return options
}
