n(1).
n(2).
even(2).
find(X) :- n(X), even(X).
main(X) :- write(start), nl, find(X), write(X), nl.
