% member/2 under negation: every path that visits no node twice, and sets kept as lists.

edge(X, Y) :- Y is (X + 1) mod 18.
edge(X, Y) :- Y is (X * 2 + 3) mod 18.
edge(X, Y) :- Y is (X + 7) mod 18.

path(X, X, Visited, Visited).
path(X, Y, Visited, Path) :-
    edge(X, Z),
    \+ member(Z, Visited),
    path(Z, Y, [Z|Visited], Path).

without_duplicates([], []).
without_duplicates([X|Xs], [X|Ys]) :- \+ member(X, Xs), !, without_duplicates(Xs, Ys).
without_duplicates([_|Xs], Ys) :- without_duplicates(Xs, Ys).

main(N) :-
    forall(between(1, N, I),
           ( Goal is 1 + I mod 17,
             findall(Length, ( path(0, Goal, [0], Path), length(Path, Length) ), Lengths),
             length(Lengths, Count),
             without_duplicates(Lengths, Distinct),
             write(Count-Distinct), nl )).
