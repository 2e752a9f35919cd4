% FlatZinc has no arrays of two dimensions, so the rows follow each other.
predicate clausal_table_bool(array [int] of var bool: xs, array [int] of bool: tuples);

predicate fzn_table_bool(array [int] of var bool: xs, array [int, int] of bool: tuples) =
  if length(xs) = 0 then true else clausal_table_bool(xs, array1d(tuples)) endif;
