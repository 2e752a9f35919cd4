package model

import "github.com/clausal-sat/clausal/internal/meta"

// Position returns where v stands, or the zero Position.
func (m *Model) Position(v Var) meta.Position { return meta.PositionOf(m, v) }
