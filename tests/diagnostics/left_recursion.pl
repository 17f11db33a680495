parent(tom, bob).

ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z).
ancestor(X, Y) :- parent(X, Y).

married(ann, bob).
married(X, Y) :- married(Y, X).

sum --> sum, [+], [_].
sum --> [_].
