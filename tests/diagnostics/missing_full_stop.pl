parent(tom, bob)
parent(bob, ann).

grandparent(X, Z) :-
    parent(X, Y),
    parent(Y, Z)

ancestor(X, Y) :-
    parent(X, Y).

ancestor(X, Y) :-
    parent(X, Z)
    ancestor(Z, Y).

last(line)
