% The pairs of nodes at the same depth of a binary tree.

:- dynamic(parent/2).
:- table same_generation/2.

same_generation(X, Y) :- parent(X, P), same_generation(P, Q), parent(Y, Q).
same_generation(X, X).

main(Nodes) :-
    forall(between(2, Nodes, Child), ( Parent is Child // 2, assertz(parent(Child, Parent)) )),
    aggregate_all(count, ( between(1, Nodes, X), same_generation(X, _) ), Count),
    write(Count), nl.
