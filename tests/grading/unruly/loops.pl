route(A, B, C) :- repeat, catch(spin, _, true), A-B-C == never.
spin :- spin.
double(N, Twice) :- Twice is 2 * N.
