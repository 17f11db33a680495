% Counts the pairs in the transitive closure of a cycle.

:- dynamic(edge/2).

main(Nodes) :-
    forall(between(1, Nodes, From), ( To is From mod Nodes + 1, assertz(edge(From, To)) )),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
