predicate clausal_table_bool_reif(array [int] of var bool: xs, array [int] of bool: tuples, var bool: b);

predicate fzn_table_bool_reif(array [int] of var bool: xs, array [int, int] of bool: tuples, var bool: b) =
  if length(xs) = 0 then b else clausal_table_bool_reif(xs, array1d(tuples), b) endif;
