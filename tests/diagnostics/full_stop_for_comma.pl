rich(ann).

happy(X) :-
    rich(X).
    healthy(X).

greet :-
    write(hello).
    nl.
