# Prints the minimal encoding as DIMACS, each pair of cells once. Cell c is 9i+j, so s(i,j,n) is 9c+n.
function add(clause) { clauses[++count] = clause "0" }
function box(c) { return 3 * int(c / 27) + int(c % 9 / 3) }

BEGIN {
    for (a = 0; a < 81; a++) {
        clause = ""
        for (n = 1; n <= 9; n++) clause = clause (9 * a + n) " "
        add(clause)
        for (b = 0; b < a; b++)
            if (int(a / 9) == int(b / 9) || a % 9 == b % 9 || box(a) == box(b))
                for (n = 1; n <= 9; n++) add("-" (9 * a + n) " -" (9 * b + n) " ")
    }
    print "p cnf", 729, count
    for (i = 1; i <= count; i++) print clauses[i]
}
