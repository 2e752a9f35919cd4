% FlatZinc has no arrays of two dimensions, so the rows follow each other.
predicate clausal_table_int(array [int] of var int: xs, array [int] of int: tuples);

predicate fzn_table_int(array [int] of var int: xs, array [int, int] of int: tuples) =
  if length(xs) = 0 then true else clausal_table_int(xs, array1d(tuples)) endif;
