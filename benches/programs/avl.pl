% An AVL tree whose nodes are t(Left, Key, Right, Height): insertion, search and traversal.

height(nil, 0).
height(t(_, _, _, H), H).

node(L, K, R, t(L, K, R, H)) :- height(L, HL), height(R, HR), H is max(HL, HR) + 1.

insert(nil, X, t(nil, X, nil, 1)).
insert(t(L, K, R, H), X, Tree) :-
    (   X < K
    ->  insert(L, X, L1), balance(L1, K, R, Tree)
    ;   X > K
    ->  insert(R, X, R1), balance(L, K, R1, Tree)
    ;   Tree = t(L, K, R, H)
    ).

balance(L, K, R, Tree) :-
    height(L, HL),
    height(R, HR),
    (   HL > HR + 1
    ->  rotate_right(L, K, R, Tree)
    ;   HR > HL + 1
    ->  rotate_left(L, K, R, Tree)
    ;   node(L, K, R, Tree)
    ).

rotate_right(t(A, X, B, _), Y, C, Tree) :-
    height(A, HA), height(B, HB), HA >= HB, !,
    node(B, Y, C, Right), node(A, X, Right, Tree).
rotate_right(t(A, X, t(B, Y, C, _), _), Z, D, Tree) :-
    node(A, X, B, Left), node(C, Z, D, Right), node(Left, Y, Right, Tree).

rotate_left(A, X, t(B, Y, C, _), Tree) :-
    height(B, HB), height(C, HC), HC >= HB, !,
    node(A, X, B, Left), node(Left, Y, C, Tree).
rotate_left(A, X, t(t(B, Y, C, _), Z, D, _), Tree) :-
    node(A, X, B, Left), node(C, Z, D, Right), node(Left, Y, Right, Tree).

contains(t(_, X, _, _), X) :- !.
contains(t(L, K, _, _), X) :- X < K, !, contains(L, X).
contains(t(_, _, R, _), X) :- contains(R, X).

keys(nil, Keys, Keys).
keys(t(L, K, R, _), Keys, Rest) :- keys(L, Keys, [K|Middle]), keys(R, Middle, Rest).

fill(0, _, Tree, Tree) :- !.
fill(N, Seed, Tree0, Tree) :-
    Next is Seed * 48271 mod 2147483647,
    insert(Tree0, Next, Tree1),
    N1 is N - 1,
    fill(N1, Next, Tree1, Tree).

main(N) :-
    fill(N, 1, nil, Tree),
    keys(Tree, Keys, []),
    forall(member(Key, Keys), contains(Tree, Key)),
    length(Keys, Count),
    height(Tree, Height),
    write(Count-Height), nl.
