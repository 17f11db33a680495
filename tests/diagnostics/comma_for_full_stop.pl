parent(tom, bob),
parent(bob, ann).

father(X) :-
    parent(X, _),

mother(X) :- parent(X, _).

happy(X) :- rich(X),
rich(ann).
rich(bob).

odd(X) :- X mod 2 =:= 1,
odd(none).
