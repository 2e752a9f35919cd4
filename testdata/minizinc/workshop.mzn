% Five jobs share a crew of four. Finish them all as early as possible.
include "globals.mzn";

array [1..5] of int: hours = [3, 2, 4, 2, 3];
array [1..5] of int: hands = [2, 3, 1, 2, 2];

array [1..5] of var 0..20: start;
var 0..20: finish;

constraint cumulative(start, hours, hands, 4);
constraint start[1] + hours[1] <= start[4];
constraint forall (job in 1..5) (start[job] + hours[job] <= finish);

solve minimize finish;
output ["finish = \(finish)\n"];
