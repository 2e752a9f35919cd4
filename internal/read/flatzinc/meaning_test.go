package flatzinc

import (
	"math"
	"slices"
	"strings"
)

// This file says again what each builtin means, on plain numbers, as the oracle of the
// tests. An argument is a list: an array's entries, a set's members, or one value.
type arguments [][]int

func (a arguments) at(i int) int { return a[i][0] }

func dot(weights, values []int) (sum int) {
	for i, w := range weights {
		sum += w * values[i]
	}
	return sum
}

func count(list []int, value int) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(x int) bool { return x != value }))
}

func isElement(index int, list []int, value int) bool {
	return index >= 1 && index <= len(list) && list[index-1] == value
}

// An array of sets has a mask for each, in which bit k stands for the member k.
func maskOf(members []int) (mask int) {
	for _, member := range members {
		mask |= 1 << member
	}
	return mask
}

func isCircuit(next []int, first int, partial bool) bool {
	cycles, seen := 0, map[int]bool{}
	for node := range next {
		if count(next, first+node) != 1 || !partial && next[node] == first+node {
			return false
		}
	}
	for node := range next {
		if !seen[node] && next[node] != first+node {
			for cycles++; !seen[node]; node = next[node] - first {
				seen[node] = true
			}
		}
	}
	return cycles <= 1
}

func everyPair(n int, ok func(i, j int) bool) bool {
	for i := range n {
		for j := range i {
			if !ok(i, j) {
				return false
			}
		}
	}
	return true
}

func apart(start, length []int, i, j int, strict bool) bool {
	return start[i]+length[i] <= start[j] || start[j]+length[j] <= start[i] || !strict && length[i]*length[j] == 0
}

func noneNegative(list []int) bool { return len(list) == 0 || slices.Min(list) >= 0 }

func fitsCapacity(a arguments) bool {
	for now := -100; now < 100 && len(a[0]) > 0; now++ {
		load := 0
		for i, start := range a[0] {
			if start <= now && now < start+a[1][i] {
				load += a[2][i]
			}
		}
		if load > a.at(3) {
			return false
		}
	}
	return noneNegative(a[1]) && noneNegative(a[2])
}

func isAccepted(a arguments) bool {
	state := a.at(4)
	for _, symbol := range a[0] {
		if state == 0 || symbol < 1 || symbol > a.at(2) {
			return false
		}
		state = a[3][(state-1)*a.at(2)+symbol-1]
	}
	return state != 0 && slices.Contains(a[5], state)
}

func isInverse(a arguments) bool {
	for i, j := range a[0] {
		if !isElement(j-a.at(3)+1, a[2], i+a.at(1)) {
			return false
		}
	}
	return true
}

func meaningOf(name string) func(arguments) bool {
	for names, meaning := range meanings {
		if slices.Contains(strings.Fields(names), name) {
			return meaning
		}
	}
	return nil
}

var meanings = map[string]func(a arguments) bool{
	"int_eq bool_eq bool2int":          func(a arguments) bool { return a.at(0) == a.at(1) },
	"int_ne bool_ne bool_not bool_xor": func(a arguments) bool { return a.at(0) != a.at(1) },
	"int_le bool_le":                   func(a arguments) bool { return a.at(0) <= a.at(1) },
	"int_lt bool_lt":                   func(a arguments) bool { return a.at(0) < a.at(1) },
	"int_ge":                           func(a arguments) bool { return a.at(0) >= a.at(1) },
	"int_gt":                           func(a arguments) bool { return a.at(0) > a.at(1) },
	"bool_and":                         func(a arguments) bool { return a.at(0)+a.at(1) == 2 },
	"bool_or":                          func(a arguments) bool { return a.at(0)+a.at(1) > 0 },
	"array_bool_and":                   func(a arguments) bool { return count(a[0], 0) == 0 },
	"array_bool_or":                    func(a arguments) bool { return count(a[0], 1) > 0 },
	"array_bool_xor":                   func(a arguments) bool { return count(a[0], 1)%2 == 1 },
	"bool_clause":                      func(a arguments) bool { return count(a[0], 1)+count(a[1], 0) > 0 },

	"int_lin_eq bool_lin_eq": func(a arguments) bool { return dot(a[0], a[1]) == a.at(2) },
	"int_lin_le bool_lin_le": func(a arguments) bool { return dot(a[0], a[1]) <= a.at(2) },
	"int_lin_ne":             func(a arguments) bool { return dot(a[0], a[1]) != a.at(2) },
	"int_plus":               func(a arguments) bool { return a.at(0)+a.at(1) == a.at(2) },
	"int_times":              func(a arguments) bool { return a.at(0)*a.at(1) == a.at(2) },
	"int_div":                func(a arguments) bool { return a.at(1) != 0 && a.at(0)/a.at(1) == a.at(2) },
	"int_mod":                func(a arguments) bool { return a.at(1) != 0 && a.at(0)%a.at(1) == a.at(2) },
	"int_min":                func(a arguments) bool { return min(a.at(0), a.at(1)) == a.at(2) },
	"int_max":                func(a arguments) bool { return max(a.at(0), a.at(1)) == a.at(2) },
	"int_abs":                func(a arguments) bool { return max(a.at(0), -a.at(0)) == a.at(1) },
	"array_int_minimum":      func(a arguments) bool { return len(a[1]) > 0 && slices.Min(a[1]) == a.at(0) },
	"array_int_maximum":      func(a arguments) bool { return len(a[1]) > 0 && slices.Max(a[1]) == a.at(0) },
	"int_pow int_pow_fixed": func(a arguments) bool {
		return math.Trunc(math.Pow(float64(a.at(0)), float64(a.at(1)))) == float64(a.at(2))
	},
	`array_int_element array_var_int_element array_var_int_element_nonshifted
	array_bool_element array_var_bool_element array_var_bool_element_nonshifted`: func(a arguments) bool {
		return isElement(a.at(0), a[1], a.at(2))
	},
	"clausal_int_element2d clausal_bool_element2d": func(a arguments) bool {
		row, column := slices.Index(a[1], a.at(0)), slices.Index(a[3], a.at(2))
		return row >= 0 && column >= 0 && a[4][row*len(a[3])+column] == a.at(5)
	},

	"set_in":        func(a arguments) bool { return slices.Contains(a[1], a.at(0)) },
	"set_card":      func(a arguments) bool { return len(a[0]) == a.at(1) },
	"set_subset":    func(a arguments) bool { return maskOf(a[0])&^maskOf(a[1]) == 0 },
	"set_superset":  func(a arguments) bool { return maskOf(a[1])&^maskOf(a[0]) == 0 },
	"set_eq":        func(a arguments) bool { return slices.Equal(a[0], a[1]) },
	"set_ne":        func(a arguments) bool { return !slices.Equal(a[0], a[1]) },
	"set_le":        func(a arguments) bool { return slices.Compare(a[0], a[1]) <= 0 },
	"set_lt":        func(a arguments) bool { return slices.Compare(a[0], a[1]) < 0 },
	"set_union":     func(a arguments) bool { return maskOf(a[0])|maskOf(a[1]) == maskOf(a[2]) },
	"set_intersect": func(a arguments) bool { return maskOf(a[0])&maskOf(a[1]) == maskOf(a[2]) },
	"set_diff":      func(a arguments) bool { return maskOf(a[0])&^maskOf(a[1]) == maskOf(a[2]) },
	"set_symdiff":   func(a arguments) bool { return maskOf(a[0])^maskOf(a[1]) == maskOf(a[2]) },
	"array_set_element array_var_set_element array_var_set_element_nonshifted": func(a arguments) bool {
		return isElement(a.at(0), a[1], maskOf(a[2]))
	},

	"fzn_all_different_int all_different_int": func(a arguments) bool {
		return everyPair(len(a[0]), func(i, j int) bool { return a[0][i] != a[0][j] })
	},
	"clausal_table_int clausal_table_bool": func(a arguments) bool {
		rows := slices.Collect(slices.Chunk(a[1], len(a[0])))
		return slices.ContainsFunc(rows, func(row []int) bool { return slices.Equal(row, a[0]) })
	},
	"clausal_circuit":    func(a arguments) bool { return isCircuit(a[0], a.at(1), false) },
	"clausal_subcircuit": func(a arguments) bool { return isCircuit(a[0], a.at(1), true) },
	"clausal_inverse":    isInverse,
	"clausal_regular":    isAccepted,
	"fzn_cumulative":     fitsCapacity,
	"fzn_disjunctive": func(a arguments) bool {
		return noneNegative(a[1]) && everyPair(len(a[0]), func(i, j int) bool { return apart(a[0], a[1], i, j, false) })
	},
	"fzn_disjunctive_strict": func(a arguments) bool {
		return noneNegative(a[1]) && everyPair(len(a[0]), func(i, j int) bool { return apart(a[0], a[1], i, j, true) })
	},
	"fzn_diffn": func(a arguments) bool {
		return everyPair(len(a[0]), func(i, j int) bool { return apart(a[0], a[2], i, j, true) || apart(a[1], a[3], i, j, true) })
	},
	"fzn_diffn_nonstrict": func(a arguments) bool {
		return everyPair(len(a[0]), func(i, j int) bool { return apart(a[0], a[2], i, j, false) || apart(a[1], a[3], i, j, false) })
	},
}
