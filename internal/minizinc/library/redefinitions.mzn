% Each set variable becomes a Boolean for each possible member.
include "nosets.mzn";

% The reified builtins that the standard library does not declare. Without these, MiniZinc
% refuses a model that has the builtin under "or" or "not", as in b \/ xorall(xs).
predicate array_bool_xor_reif(array [int] of var bool: xs, var bool: r);
predicate bool2int_reif(var bool: a, var int: b, var bool: r);
predicate bool_lin_eq_reif(array [int] of int: ws, array [int] of var bool: xs, var int: c, var bool: r);
predicate bool_lin_le_reif(array [int] of int: ws, array [int] of var bool: xs, int: c, var bool: r);
predicate int_abs_reif(var int: a, var int: b, var bool: r);
predicate int_plus_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_times_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_div_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_mod_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_min_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_max_reif(var int: a, var int: b, var int: c, var bool: r);
predicate int_pow_reif(var int: a, var int: b, var int: c, var bool: r);
predicate array_int_maximum_reif(var int: m, array [int] of var int: xs, var bool: r);
predicate array_int_minimum_reif(var int: m, array [int] of var int: xs, var bool: r);
predicate array_int_element_reif(var int: i, array [int] of int: xs, var int: y, var bool: r);
predicate array_bool_element_reif(var int: i, array [int] of bool: xs, var bool: y, var bool: r);
predicate array_var_int_element_reif(var int: i, array [int] of var int: xs, var int: y, var bool: r);
predicate array_var_bool_element_reif(var int: i, array [int] of var bool: xs, var bool: y, var bool: r);
