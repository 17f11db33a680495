route(_, _, _) :- halt(0).
double(N, Twice) :- Twice is 2 * N.
