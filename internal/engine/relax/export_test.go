package relax

// Distort has a function change the values and the multipliers that the simplex method returns.
func (r *Relaxation) Distort(change func([]float64)) { r.distort = change }
