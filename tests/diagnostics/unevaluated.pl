countdown(0).
countdown(N) :- N > 0, M = N-1, countdown(M).

factorial(0, 1).
factorial(N, F) :- factorial(N-1, G), F is N*G.

size([], 0).
size([_|Xs], N) :- size(Xs, M), N = M+1.

stars(N) :- N =< 0.
stars(N) :- N > 0, write(*), M = N-1, stars(M).

before(N, Xs, X) :- I = N-1, nth1(I, Xs, X).
