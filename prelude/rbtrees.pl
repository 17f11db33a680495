% Red-black trees. A tree is t(Nil, Node), and a node is red(Left, Key, Value, Right) or
% black(Left, Key, Value, Right). Nil, which is black('', _, _, ''), stands for every empty node.
% No red node has a red child, and all paths down pass equally many black nodes.

%! rb_new(-Tree)
%  Tree is a new, empty tree.
%  ?- rb_new(T), rb_size(T, 0).
rb_new(t(Nil, Nil)) :- Nil = black('', _, _, '').

%! rb_empty(?Tree)
%  Tree has no keys.
%  ?- rb_new(T), rb_empty(T).
rb_empty(Tree) :- rb_new(Tree).

root(Tree, Nil, Root) :-
    (   var(Tree) -> instantiation_error(Tree)
    ;   Tree = t(Own, Top) -> Nil = Own, Root = Top
    ;   type_error(rbtree, Tree)
    ).

% Takes apart a node that is not empty.
parts(red(L, K, V, R), red, L, K, V, R).
parts(black(L, K, V, R), black, L, K, V, R) :- L \== ''.

node(red, L, K, V, R, red(L, K, V, R)).
node(black, L, K, V, R, black(L, K, V, R)).

empty(black(Left, _, _, _)) :- Left == ''.

blacken(red(L, K, V, R), black(L, K, V, R)).
blacken(black(L, K, V, R), black(L, K, V, R)).

%! is_rbtree(@Term)
%  Term is a well-formed red-black tree.
%  ?- list_to_rbtree([a-1], T), is_rbtree(T), \+ is_rbtree([]).
is_rbtree(Term) :-
    nonvar(Term), Term = t(_, Root), acyclic_term(Root),
    black_depth(Root, _), rb_keys(Term, Keys), is_ordset(Keys).

black_depth(Node, Depth) :-
    nonvar(Node),
    (   empty(Node)
    ->  Depth = 0
    ;   parts(Node, Colour, L, _, _, R), black_depth(L, Below), black_depth(R, Below),
        (   Colour == red
        ->  L = black(_, _, _, _), R = black(_, _, _, _), Depth = Below
        ;   Depth is Below + 1
        )
    ).

%! rb_lookup(+Key, -Value, +Tree)
%  Key has Value in Tree.
%  ?- list_to_rbtree([a-1], T), rb_lookup(a, V, T), V == 1.
rb_lookup(Key, Value, Tree) :- root(Tree, _, Root), lookup(Root, Key, Value).

lookup(Node, Key, Value) :-
    parts(Node, _, L, K, V, R),
    compare(Order, Key, K),
    ( Order == (<) -> lookup(L, Key, Value) ; Order == (>) -> lookup(R, Key, Value) ; Value = V ).

%! rb_in(?Key, ?Value, +Tree)
%  Enumerates the keys and values of Tree, by ascending key.
%  ?- list_to_rbtree([b-2, a-1], T), findall(K, rb_in(K, _, T), Ks), Ks == [a, b].
rb_in(Key, Value, Tree) :- root(Tree, _, Root), entry(Root, Key, Value).

entry(Node, Key, Value) :-
    parts(Node, _, L, K, V, R),
    ( entry(L, Key, Value) ; Key = K, Value = V ; entry(R, Key, Value) ).

%! rb_min(+Tree, -Key, -Value)
%  Key is the smallest key of Tree, with Value.
%  ?- list_to_rbtree([a-1, b-2], T), rb_min(T, K, V), K-V == a-1.
rb_min(Tree, Key, Value) :- root(Tree, _, Root), leftmost(Root, Key, Value).

leftmost(Node, Key, Value) :-
    parts(Node, _, L, K, V, _),
    ( empty(L) -> Key = K, Value = V ; leftmost(L, Key, Value) ).

%! rb_max(+Tree, -Key, -Value)
%  Key is the largest key of Tree, with Value.
%  ?- list_to_rbtree([a-1, b-2], T), rb_max(T, K, V), K-V == b-2.
rb_max(Tree, Key, Value) :- root(Tree, _, Root), rightmost(Root, Key, Value).

rightmost(Node, Key, Value) :-
    parts(Node, _, _, K, V, R),
    ( empty(R) -> Key = K, Value = V ; rightmost(R, Key, Value) ).

%! rb_next(+Tree, +Key, -Next, -Value)
%  Next, with Value, is the key that follows Key in Tree.
%  ?- list_to_rbtree([a-1, b-2], T), rb_next(T, a, K, V), K-V == b-2.
rb_next(Tree, Key, Next, Value) :- root(Tree, _, Root), lookup(Root, Key, _), above(Root, Key, none, Next-Value).

above(Node, Key, Nearest, Pair) :-
    (   parts(Node, _, L, K, V, R)
    ->  ( Key @< K -> above(L, Key, K-V, Pair) ; above(R, Key, Nearest, Pair) )
    ;   Pair = Nearest
    ).

%! rb_previous(+Tree, +Key, -Previous, -Value)
%  Previous, with Value, is the key that precedes Key in Tree.
%  ?- list_to_rbtree([a-1, b-2], T), rb_previous(T, b, K, V), K-V == a-1.
rb_previous(Tree, Key, Previous, Value) :-
    root(Tree, _, Root),
    lookup(Root, Key, _), below(Root, Key, none, Previous-Value).

below(Node, Key, Nearest, Pair) :-
    (   parts(Node, _, L, K, V, R)
    ->  ( Key @> K -> below(R, Key, K-V, Pair) ; below(L, Key, Nearest, Pair) )
    ;   Pair = Nearest
    ).

%! rb_update(+Tree, +Key, ?Value, -NewTree)
%  NewTree is Tree with Value for Key, which must be present.
%  ?- list_to_rbtree([a-1], T), rb_update(T, a, 2, U), rb_lookup(a, 2, U).
rb_update(Tree, Key, Value, NewTree) :- rb_update(Tree, Key, _, Value, NewTree).

%! rb_update(+Tree, +Key, -Old, ?New, -NewTree)
%  Key has the value Old in Tree, and New in NewTree.
%  ?- list_to_rbtree([a-1], T), rb_update(T, a, V, 2, U), V == 1, rb_lookup(a, 2, U).
rb_update(Tree, Key, Old, New, t(Nil, NewRoot)) :- root(Tree, Nil, Root), update(Root, Key, Old, New, NewRoot).

update(Node, Key, Old, New, Updated) :-
    parts(Node, Colour, L, K, V, R),
    compare(Order, Key, K),
    (   Order == (<) -> node(Colour, NewL, K, V, R, Updated), update(L, Key, Old, New, NewL)
    ;   Order == (>) -> node(Colour, L, K, V, NewR, Updated), update(R, Key, Old, New, NewR)
    ;   Old = V, node(Colour, L, K, New, R, Updated)
    ).

%! rb_apply(+Tree, +Key, :Goal, -NewTree)
%  Goal takes the value of Key in Tree to its value in NewTree.
%  ?- list_to_rbtree([a-1], T), rb_apply(T, a, succ, U), rb_lookup(a, 2, U).
rb_apply(Tree, Key, Goal, NewTree) :- rb_update(Tree, Key, Old, New, NewTree), call(Goal, Old, New).

%! rb_insert(+Tree, +Key, ?Value, -NewTree)
%  NewTree is Tree with Key set to Value.
%  ?- rb_new(T), rb_insert(T, a, 1, U), rb_lookup(a, 1, U).
rb_insert(Tree, Key, Value, NewTree) :- insert_at_root(Tree, Key, Value, _, NewTree).

%! rb_insert_new(+Tree, +Key, ?Value, -NewTree)
%  Like rb_insert/4, but fails if Tree has Key.
%  ?- rb_new(T), rb_insert_new(T, a, 1, U), \+ rb_insert_new(U, a, 2, _).
rb_insert_new(Tree, Key, Value, NewTree) :- insert_at_root(Tree, Key, Value, added, NewTree).

insert_at_root(Tree, Key, Value, How, t(Nil, NewRoot)) :-
    root(Tree, Nil, Root),
    insert(Root, Key, Value, How, Grown),
    blacken(Grown, NewRoot).

insert(Node, Key, Value, How, Grown) :-
    (   parts(Node, Colour, L, K, V, R)
    ->  compare(Order, Key, K),
        (   Order == (<) -> insert(L, Key, Value, How, NewL), mend_left(Colour, NewL, K, V, R, Grown)
        ;   Order == (>) -> insert(R, Key, Value, How, NewR), mend_right(Colour, L, K, V, NewR, Grown)
        ;   How = replaced, node(Colour, L, K, Value, R, Grown)
        )
    ;   How = added, Grown = red(Node, Key, Value, Node)
    ).

% Builds a node whose left child may be red with a red child.
mend_left(red, L, K, V, R, red(L, K, V, R)).
mend_left(black, L, K, V, R, Node) :-
    (   two_reds(L, A, K1, V1, B, K2, V2, C)
    ->  Node = red(black(A, K1, V1, B), K2, V2, black(C, K, V, R))
    ;   Node = black(L, K, V, R)
    ).

mend_right(red, L, K, V, R, red(L, K, V, R)).
mend_right(black, L, K, V, R, Node) :-
    (   two_reds(R, A, K1, V1, B, K2, V2, C)
    ->  Node = red(black(L, K, V, A), K1, V1, black(B, K2, V2, C))
    ;   Node = black(L, K, V, R)
    ).

two_reds(red(red(A, K1, V1, B), K2, V2, C), A, K1, V1, B, K2, V2, C).
two_reds(red(A, K1, V1, red(B, K2, V2, C)), A, K1, V1, B, K2, V2, C).

%! rb_delete(+Tree, +Key, -NewTree)
%  NewTree is Tree without Key, which must be present.
%  ?- list_to_rbtree([a-1], T), rb_delete(T, a, U), rb_empty(U).
rb_delete(Tree, Key, NewTree) :- rb_delete(Tree, Key, _, NewTree).

%! rb_delete(+Tree, +Key, -Value, -NewTree)
%  Key has Value in Tree, and NewTree lacks it.
%  ?- list_to_rbtree([a-1], T), rb_delete(T, a, V, _), V == 1.
rb_delete(Tree, Key, Value, t(Nil, NewRoot)) :-
    root(Tree, Nil, Root),
    remove(Root, Key, Value, Smaller, _),
    blacken(Smaller, NewRoot).

%! rb_del_min(+Tree, -Key, -Value, -NewTree)
%  Key is the smallest key of Tree, with Value, and NewTree lacks it.
%  ?- list_to_rbtree([a-1, b-2], T), rb_del_min(T, a, 1, U), rb_keys(U, [b]).
rb_del_min(Tree, Key, Value, NewTree) :- rb_min(Tree, Key, Value), rb_delete(Tree, Key, NewTree).

%! rb_del_max(+Tree, -Key, -Value, -NewTree)
%  Key is the largest key of Tree, with Value, and NewTree lacks it.
%  ?- list_to_rbtree([a-1, b-2], T), rb_del_max(T, b, 2, U), rb_keys(U, [a]).
rb_del_max(Tree, Key, Value, NewTree) :- rb_max(Tree, Key, Value), rb_delete(Tree, Key, NewTree).

% Short says whether the paths through Smaller have lost a black node.
remove(Node, Key, Value, Smaller, Short) :-
    parts(Node, Colour, L, K, V, R),
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(L, Key, Value, NewL, Lost), left_lost(Lost, Colour, NewL, K, V, R, Smaller, Short)
    ;   Order == (>)
    ->  remove(R, Key, Value, NewR, Lost), right_lost(Lost, Colour, L, K, V, NewR, Smaller, Short)
    ;   empty(R)
    ->  Value = V, make_up_for(Colour, L, Smaller, Short)
    ;   Value = V, leftmost(R, Next, _), remove(R, Next, NextValue, NewR, Lost),
        right_lost(Lost, Colour, L, Next, NextValue, NewR, Smaller, Short)
    ).

% A lost black node is made up for by turning a red one black, if there is one.
make_up_for(red, Node, Node, false).
make_up_for(black, Node, Black, Short) :-
    ( Node = red(_, _, _, _) -> blacken(Node, Black), Short = false ; Black = Node, Short = true ).

left_lost(false, Colour, L, K, V, R, Node, false) :- node(Colour, L, K, V, R, Node).
left_lost(true, Colour, L, K, V, R, Node, Short) :-
    (   R = black(RL, RK, RV, RR)
    ->  mend_right(black, L, K, V, red(RL, RK, RV, RR), Mended), make_up_for(Colour, Mended, Node, Short)
    ;   R = red(RL, RK, RV, RR), left_lost(true, red, L, K, V, RL, NewL, _),
        Node = black(NewL, RK, RV, RR), Short = false
    ).

right_lost(false, Colour, L, K, V, R, Node, false) :- node(Colour, L, K, V, R, Node).
right_lost(true, Colour, L, K, V, R, Node, Short) :-
    (   L = black(LL, LK, LV, LR)
    ->  mend_left(black, red(LL, LK, LV, LR), K, V, R, Mended), make_up_for(Colour, Mended, Node, Short)
    ;   L = red(LL, LK, LV, LR), right_lost(true, red, LR, K, V, R, NewR, _),
        Node = black(LL, LK, LV, NewR), Short = false
    ).

%! rb_visit(+Tree, -Pairs)
%  Pairs has the Key-Value pairs of Tree, by ascending key.
%  ?- list_to_rbtree([b-2, a-1], T), rb_visit(T, L), L == [a-1, b-2].
rb_visit(Tree, Pairs) :- root(Tree, _, Root), entries(Root, Pairs, []).

entries(Node, Pairs, Tail) :-
    (   parts(Node, _, L, K, V, R)
    ->  entries(L, Pairs, [K-V|Middle]), entries(R, Middle, Tail)
    ;   Pairs = Tail
    ).

%! rb_keys(+Tree, -Keys)
%  Keys has the keys of Tree in ascending order.
%  ?- list_to_rbtree([b-2, a-1], T), rb_keys(T, L), L == [a, b].
rb_keys(Tree, Keys) :- rb_visit(Tree, Pairs), pairs_keys(Pairs, Keys).

%! rb_size(+Tree, -Size)
%  Tree has Size keys.
%  ?- list_to_rbtree([b-2, a-1], T), rb_size(T, N), N == 2.
rb_size(Tree, Size) :- rb_visit(Tree, Pairs), length(Pairs, Size).

%! rb_map(+Tree, :Goal)
%  Goal holds for each value of Tree.
%  ?- list_to_rbtree([a-1], T), rb_map(T, integer).
rb_map(Tree, Goal) :- rb_visit(Tree, Pairs), pairs_values(Pairs, Values), maplist(Goal, Values), !.

%! rb_map(+Tree, :Goal, -NewTree)
%  NewTree has the keys of Tree, and Goal takes each old value to the new one.
%  ?- list_to_rbtree([a-1], T), rb_map(T, succ, U), rb_lookup(a, 2, U).
rb_map(Tree, Goal, t(Nil, NewRoot)) :- root(Tree, Nil, Root), map_values(Root, Goal, NewRoot).

map_values(Node, Goal, Mapped) :-
    (   parts(Node, Colour, L, K, V, R)
    ->  node(Colour, NewL, K, New, NewR, Mapped),
        call(Goal, V, New), map_values(L, Goal, NewL), map_values(R, Goal, NewR)
    ;   Mapped = Node
    ).

%! rb_partial_map(+Tree, +Keys, :Goal, -NewTree)
%  Like rb_map/3, but changes only the values of Keys.
%  ?- list_to_rbtree([a-1, b-1], T), rb_partial_map(T, [b], succ, U), rb_visit(U, [a-1, b-2]).
rb_partial_map(Tree, Keys, Goal, NewTree) :- foldl(apply_at(Goal), Keys, Tree, NewTree).

apply_at(Goal, Key, Tree, NewTree) :- rb_apply(Tree, Key, Goal, NewTree).

%! rb_fold(:Goal, +Tree, +Start, -End)
%  Like foldl/4 over the Key-Value pairs of Tree, by ascending key.
%  ?- list_to_rbtree([a-1, b-2], T), rb_fold([_-V, A, B]>>(B is A + V), T, 0, S), S == 3.
rb_fold(Goal, Tree, Start, End) :- rb_visit(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%! rb_clone(+Tree, -NewTree, -Pairs)
%  NewTree has the keys of Tree with unbound values, and Pairs lists its Key-Value pairs.
%  ?- list_to_rbtree([a-1], T), rb_clone(T, U, [a-2]), rb_lookup(a, V, U), V == 2.
rb_clone(Tree, t(Nil, NewRoot), Pairs) :-
    root(Tree, Nil, Root),
    map_values(Root, unrelated, NewRoot),
    entries(NewRoot, Pairs, []).

unrelated(_, _).

%! list_to_rbtree(+Pairs, -Tree)
%  Tree holds the Key-Value Pairs, whose keys should differ.
%  ?- list_to_rbtree([b-2, a-1], T), rb_lookup(b, 2, T).
list_to_rbtree(Pairs, Tree) :- sort(Pairs, Sorted), ord_list_to_rbtree(Sorted, Tree).

%! ord_list_to_rbtree(+Pairs, -Tree)
%  Like list_to_rbtree/2, for Pairs that are sorted by key.
%  ?- ord_list_to_rbtree([a-1, b-2], T), rb_lookup(b, 2, T).
ord_list_to_rbtree(Pairs, t(Nil, Root)) :-
    rb_new(t(Nil, _)),
    length(Pairs, Count),
    FullLevels is msb(Count + 1),
    build(Count, FullLevels, Nil, Pairs, [], Root).

% The full levels are black, and the partly filled one below them is red.
build(Count, Levels, Nil, Pairs, Rest, Node) :-
    (   Count =:= 0
    ->  Node = Nil, Rest = Pairs
    ;   RightCount is Count // 2, LeftCount is Count - 1 - RightCount, Below is Levels - 1,
        ( Levels > 0 -> Node = black(L, K, V, R) ; Node = red(L, K, V, R) ),
        build(LeftCount, Below, Nil, Pairs, [K-V|Middle], L),
        build(RightCount, Below, Nil, Middle, Rest, R)
    ).
