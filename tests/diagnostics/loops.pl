edge(a, b).
edge(b, c).
edge(c, a).

reach(X, X).
reach(X, Z) :- edge(X, Y), reach(Y, Z).

walk(X, X, _).
walk(X, Z, Path) :- edge(X, Y), walk(Y, Z, [Y|Path]).

child(X, Y) :- parent(Y, X).
parent(X, Y) :- child(Y, X).

grow(Xs) :- grow([x|Xs]).

natural(0).
natural(s(N)) :- natural(N).

spin :- repeat, fail.

nested --> [a], nested, [b].
nested --> [].
