% Each set variable becomes a Boolean for each possible member.
include "nosets.mzn";
