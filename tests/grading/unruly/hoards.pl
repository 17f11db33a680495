route(_, _, _) :- length(Large, 10000), repeat, assertz(kept(Large)), fail.
double(N, Twice) :- numlist(1, 20000, Large), assertz(kept(Large)), Twice is 2 * N.
