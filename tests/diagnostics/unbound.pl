double(Half, Whole) :- Whole is Half*2.

report(X) :- double(X, Y), print(Y).
main :- report(_), nl.

size([], 0).
size([_|Xs], N) :- N is M+1, size(Xs, M).

increment(X) :- X is X+1.
