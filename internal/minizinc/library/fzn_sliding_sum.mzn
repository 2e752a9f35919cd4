% The standard library uses running totals, which are wide. A window is narrow.
predicate fzn_sliding_sum(int: low, int: up, int: window_size, array [int] of var int: xs) =
  let { array [int] of var int: ys = array1d(xs) } in
  forall (i in 1..length(ys) - window_size + 1) (
    let { var int: total = sum (j in i..i + window_size - 1) (ys[j]) } in low <= total /\ total <= up
  );
