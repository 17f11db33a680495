% The distances between all pairs of nodes in a weighted graph with cycles.

:- dynamic(edge/3).
:- table distance(_, _, min).

distance(X, Z, D) :- distance(X, Y, A), edge(Y, Z, B), D is A + B.
distance(X, Y, D) :- edge(X, Y, D).

add_edge(Nodes, From, Factor) :-
    To is (From * Factor + 1) mod Nodes + 1,
    Weight is (From * 31 + Factor * 17) mod 20 + 1,
    assertz(edge(From, To, Weight)).

main(Nodes) :-
    forall(( between(1, Nodes, From), member(Factor, [1, 7, 23]) ), add_edge(Nodes, From, Factor)),
    aggregate_all(sum(D), ( between(1, Nodes, X), distance(X, _, D) ), Total),
    write(Total), nl.
