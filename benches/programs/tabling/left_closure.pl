% Transitive closure by left recursion: one table with one consumer.

:- table path/2.

path(X, Z) :- path(X, Y), edge(Y, Z).
path(X, Y) :- edge(X, Y).
