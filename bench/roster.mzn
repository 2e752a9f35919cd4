% The rules of examples/roster.clausal, for the peers. Each table is a matrix whose columns are in
% the order of its file. People and shifts count from 1, and shift 0 is a day off.
array[int, int] of int: staff;
array[int, int] of int: shifts;
array[int, int] of int: limits;
array[int, int] of int: rotation;
array[int, int] of int: leave;
array[int, int] of int: requests;
array[int, int] of int: cover;
set of int: Staff = index_set_1of2(staff);
set of int: Shift = index_set_1of2(shifts);
int: last = max(c in index_set_1of2(cover))(cover[c, 1]);
array[Staff, 0..last, 0..max(Shift)] of var 0..1: work;
function var int: on(int: p, int: d) = 1 - work[p, d, 0];
function var int: staffed(int: c) = sum(p in Staff)(work[p, cover[c, 1], cover[c, 2]]);

constraint forall(p in Staff, d in 0..last)(sum(work[p, d, ..]) = 1);
constraint forall(l in index_set_1of2(leave))(on(leave[l, 1], leave[l, 2]) = 0);
constraint forall(r in index_set_1of2(rotation), p in Staff, d in 1..last)(work[p, d-1, rotation[r, 1]] + work[p, d, rotation[r, 2]] <= 1);
constraint forall(l in index_set_1of2(limits))(sum(work[limits[l, 1], .., limits[l, 2]]) <= limits[l, 3]);
constraint forall(p in Staff)(
  sum(d in 0..last, s in Shift)(shifts[s, 2] * work[p, d, s]) in staff[p, 3]..staff[p, 2] /\
  forall(d in 0..last-staff[p, 4])(sum(j in d..d+staff[p, 4])(on(p, j)) <= staff[p, 4]) /\
  forall(n in 1..staff[p, 5]-1, d in 1..last-n)(sum(j in d..d+n-1)(on(p, j)) - on(p, d-1) - on(p, d+n) < n) /\
  forall(n in 1..staff[p, 6]-1, d in 1..last-n)(on(p, d-1) + on(p, d+n) - sum(j in d..d+n-1)(on(p, j)) < 2) /\
  sum(d in 0..last where d mod 7 = 6)(max(on(p, d-1), on(p, d))) <= staff[p, 7]);

solve minimize
  sum(r in index_set_1of2(requests))(requests[r, 5] * (requests[r, 4] + (1 - 2 * requests[r, 4]) * work[requests[r, 1], requests[r, 2], requests[r, 3]])) +
  sum(c in index_set_1of2(cover))(cover[c, 4] * max(0, cover[c, 3] - staffed(c)) + cover[c, 5] * max(0, staffed(c) - cover[c, 3]));
