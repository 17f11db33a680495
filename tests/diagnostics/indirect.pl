% Errors in goals that something else calls.
scaled(Xs, Factor, Ys) :- maplist([X, Y]>>(Y is X*Factor), Xs, Ys).

late(X, Z) :- freeze(X, Y is X+Z), X = 1, write(Y).

greeting --> [hello].

lengths(Words, Lengths) :- maplist(atom_length, Words, Lengths).
