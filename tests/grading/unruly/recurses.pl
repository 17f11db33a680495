route(A, B, [A|C]) :- route(A, B, C), door(A, B).
double(N, Twice) :- Twice is 2 * N.
