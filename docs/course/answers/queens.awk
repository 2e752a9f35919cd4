# Prints the n queens as DIMACS. Square s is row int(s/n), column s%n, and variable s+1.
function add(clause) { clauses[++count] = clause "0" }

BEGIN {
    for (row = 0; row < n; row++) {
        clause = ""
        for (column = 0; column < n; column++) clause = clause (n * row + column + 1) " "
        add(clause)
    }
    for (a = 0; a < n * n; a++)
        for (b = a + 1; b < n * n; b++) {
            down = int(b / n) - int(a / n)
            across = b % n - a % n
            if (down == 0 || across == 0 || down == across || down == -across) add("-" (a + 1) " -" (b + 1) " ")
        }
    print "p cnf", n * n, count
    for (i = 1; i <= count; i++) print clauses[i]
}
