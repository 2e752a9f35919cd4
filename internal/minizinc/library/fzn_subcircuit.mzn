% FlatZinc counts every array from 1, so the number of the first node goes along.
predicate clausal_subcircuit(array [int] of var int: xs, int: first);

predicate fzn_subcircuit(array [int] of var int: xs) =
  if length(xs) = 0 then true else clausal_subcircuit(xs, min(index_set(xs))) endif;
