package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

var clauseCount = regexp.MustCompile(`(?m)^p cnf \d+ (\d+)`)

// largeFlatZinc shows whether reading and encoding grow in proportion to the clauses.
func largeFlatZinc(b *bench) error {
	heading("File", "Clauses", "CPU", "CPU for each clause", "Peak memory")
	for _, megabytes := range []int{5, 15, 50} {
		path := filepath.Join(b.scratch, "large.fzn")
		if err := os.WriteFile(path, randomFlatZinc(megabytes<<20), 0o666); err != nil {
			return err
		}
		m, err := measureOnce(b.oneCore("encode", path))
		if err != nil {
			return err
		}
		header := clauseCount.FindStringSubmatch(m.output)
		if header == nil {
			return fmt.Errorf("encode wrote no formula for %d MB", megabytes)
		}
		clauses, _ := strconv.Atoi(header[1])
		row(fmt.Sprint(megabytes, " MB"), clauses, m.cpu, m.cpu/time.Duration(max(clauses, 1)), fmt.Sprintf("%.0f MB", m.peakMB))
	}
	return nil
}

// randomFlatZinc returns about so many bytes of the builtins that are commonest in the
// MiniZinc benchmarks.
func randomFlatZinc(size int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	var variables, constraints bytes.Buffer
	for i := 0; variables.Len()+constraints.Len() < size; i++ {
		fmt.Fprintf(&variables, "var 0..9: x%[1]d :: output_var;\nvar bool: p%[1]d;\nvar bool: q%[1]d;\nvar 0..1: n%[1]d;\n", i)
		if i == 0 {
			continue
		}
		fmt.Fprintf(&constraints, `constraint int_eq_reif(x%[1]d,%[4]d,p%[1]d) :: defines_var(p%[1]d);
constraint int_lin_le_reif([1,-1],[x%[1]d,x%[2]d],2,q%[1]d) :: defines_var(q%[1]d);
constraint bool2int(p%[1]d,n%[1]d) :: defines_var(n%[1]d);
constraint bool_clause([p%[2]d,q%[1]d],[q%[3]d]);
constraint int_lin_ne([1,-1],[x%[1]d,x%[3]d],0);
constraint int_lin_le([1,2,3],[n%[1]d,n%[2]d,n%[3]d],4);
`, i, random.IntN(i), random.IntN(i), random.IntN(10))
	}
	return append(append(variables.Bytes(), constraints.Bytes()...), "solve satisfy;\n"...)
}
