% Each of these looks like a mistake that has a warning, and is none.
entry(Key, Value, Entry) :- Pair = Key-Value, copy_term(Pair, Entry).

derivative(x, 1).
derivative(A+B, D) :- derivative(A, DA), derivative(B, DB), D = DA+DB.

power(_, 0, 1) :- !.
power(X, N, P) :- M is N-1, power(X, M, Q), P is X*Q.
half_power(N, P) :- power(2, N-1, P).

from(N, N).
from(Start, N) :- from(Start, M), N is M+1.

cycle([], Whole, X) :- cycle(Whole, Whole, X).
cycle([X|_], _, X).

absent(X, Xs) :- \+ member(X, Xs), atom(X).

greet :- write(hello),
nl.

:- table above/2.
above(X, Z) :- above(X, Y), above(Y, Z).
above(roof, floor).
