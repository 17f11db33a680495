% Transitive closure by right recursion: a table for each node, all waiting for each other.

:- table path/2.

path(X, Z) :- edge(X, Y), path(Y, Z).
path(X, Y) :- edge(X, Y).
