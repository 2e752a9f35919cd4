% An access with two indices stays whole, so that no arithmetic joins them.
predicate clausal_int_element2d(
  var int: idx1, set of int: rows, var int: idx2, set of int: columns, array [int] of var int: xs, var int: y
);
predicate clausal_bool_element2d(
  var int: idx1, set of int: rows, var int: idx2, set of int: columns, array [int] of var bool: xs, var bool: y
);
predicate clausal_int_element2d_reif(
  var int: idx1, set of int: rows, var int: idx2, set of int: columns, array [int] of var int: xs, var int: y, var bool: r
);
predicate clausal_bool_element2d_reif(
  var int: idx1, set of int: rows, var int: idx2, set of int: columns, array [int] of var bool: xs, var bool: y, var bool: r
);

predicate array_var_int_element2d_nonshifted(var int: idx1, var int: idx2, array [int, int] of var int: xs, var int: y) =
  clausal_int_element2d(idx1, index_set_1of2(xs), idx2, index_set_2of2(xs), array1d(xs), y);

predicate array_var_bool_element2d_nonshifted(var int: idx1, var int: idx2, array [int, int] of var bool: xs, var bool: y) =
  clausal_bool_element2d(idx1, index_set_1of2(xs), idx2, index_set_2of2(xs), array1d(xs), y);

function var int: clausal_flat_index(var int: idx1, set of int: rows, var int: idx2, set of int: columns) =
  (idx1 - min(rows)) * card(columns) + idx2 - min(columns) + 1;

predicate array_var_set_element2d_nonshifted(var int: idx1, var int: idx2, array [int, int] of var set of int: xs, var set of int: y) =
  array_var_set_element(clausal_flat_index(idx1, index_set_1of2(xs), idx2, index_set_2of2(xs)), array1d(xs), y);

predicate array_var_float_element2d_nonshifted(var int: idx1, var int: idx2, array [int, int] of var float: xs, var float: y) =
  array_var_float_element(clausal_flat_index(idx1, index_set_1of2(xs), idx2, index_set_2of2(xs)), array1d(xs), y);
