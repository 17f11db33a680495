% Association lists as AVL trees. A tree is t or t(Key, Value, Balance, Left, Right), where
% Balance is < if Left is one level deeper, > if Right is, and - if they are level.

%! empty_assoc(?Assoc)
%  Assoc has no keys.
%  ?- empty_assoc(A), \+ get_assoc(_, A, _).
empty_assoc(t).

%! is_assoc(@Term)
%  Term is a well-formed association list.
%  ?- list_to_assoc([a-1], A), is_assoc(A), \+ is_assoc([a-1]).
is_assoc(Term) :-
    acyclic_term(Term), balanced_depth(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

balanced_depth(Tree, Depth) :-
    nonvar(Tree),
    (   Tree = t(_, _, Balance, Left, Right)
    ->  balanced_depth(Left, LeftDepth), balanced_depth(Right, RightDepth),
        Lean is RightDepth - LeftDepth, lean(Lean, Expected), Balance == Expected,
        Depth is max(LeftDepth, RightDepth) + 1
    ;   Tree == t, Depth = 0
    ).

lean(-1, <).
lean(0, -).
lean(1, >).

need_assoc(Term) :-
    (   var(Term) -> instantiation_error(Term)
    ;   Term = t(_, _, _, _, _) -> true
    ;   Term == t -> true
    ;   type_error(assoc, Term)
    ).

%! get_assoc(+Key, +Assoc, -Value)
%  Key has Value in Assoc.
%  ?- list_to_assoc([a-1], A), get_assoc(a, A, V), V == 1.
get_assoc(Key, Assoc, Value) :-
    (   var(Assoc)
    ->  instantiation_error(Assoc)
    ;   Assoc = t(Here, Found, _, Left, Right)
    ->  compare(Order, Key, Here),
        (   Order == (<) -> get_assoc(Key, Left, Value)
        ;   Order == (>) -> get_assoc(Key, Right, Value)
        ;   Value = Found
        )
    ;   Assoc \== t, type_error(btree, Assoc)
    ).

%! get_assoc(+Key, +Assoc, ?Old, -NewAssoc, ?New)
%  Key has the value Old in Assoc, and New in NewAssoc.
%  ?- list_to_assoc([a-1], A), get_assoc(a, A, 1, B, 2), get_assoc(a, B, 2).
get_assoc(Key, Assoc, Old, NewAssoc, New) :-
    need_assoc(Assoc), get_assoc(Key, Assoc, Old), insert(Assoc, Key, New, NewAssoc, _).

%! gen_assoc(?Key, +Assoc, ?Value)
%  Enumerates the keys and values of Assoc, by ascending key.
%  ?- list_to_assoc([b-2, a-1], A), findall(K, gen_assoc(K, A, _), Ks), Ks == [a, b].
gen_assoc(Key, Assoc, Value) :-
    need_assoc(Assoc),
    ( ground(Key) -> get_assoc(Key, Assoc, Value) ; entry(Assoc, Key, Value) ).

entry(t(Here, Found, _, Left, Right), Key, Value) :-
    ( entry(Left, Key, Value) ; Key = Here, Value = Found ; entry(Right, Key, Value) ).

%! put_assoc(+Key, +Assoc, +Value, -NewAssoc)
%  NewAssoc is Assoc with Key set to Value.
%  ?- empty_assoc(E), put_assoc(a, E, 1, A), get_assoc(a, A, 1).
put_assoc(Key, Assoc, Value, NewAssoc) :- need_assoc(Assoc), insert(Assoc, Key, Value, NewAssoc, _).

insert(t, Key, Value, t(Key, Value, -, t, t), true).
insert(t(K, V, B, L, R), Key, Value, Tree, Grew) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(L, Key, Value, NewL, Deeper),
        (   Deeper == true
        ->  tip_left(B, K, V, NewL, R, Tree), ( B == (-) -> Grew = true ; Grew = false )
        ;   Tree = t(K, V, B, NewL, R), Grew = false
        )
    ;   Order == (>)
    ->  insert(R, Key, Value, NewR, Deeper),
        (   Deeper == true
        ->  tip_right(B, K, V, L, NewR, Tree), ( B == (-) -> Grew = true ; Grew = false )
        ;   Tree = t(K, V, B, L, NewR), Grew = false
        )
    ;   Tree = t(K, Value, B, L, R), Grew = false
    ).

% Builds a node whose left side has gained a level on its right side, given its old balance.
tip_left(>, K, V, L, R, t(K, V, -, L, R)).
tip_left(-, K, V, L, R, t(K, V, <, L, R)).
tip_left(<, K, V, t(LK, LV, LB, LL, LR), R, Tree) :-
    (   LB == (<) -> Tree = t(LK, LV, -, LL, t(K, V, -, LR, R))
    ;   LB == (-) -> Tree = t(LK, LV, >, LL, t(K, V, <, LR, R))
    ;   LR = t(MK, MV, MB, ML, MR), split_balance(MB, B1, B2),
        Tree = t(MK, MV, -, t(LK, LV, B1, LL, ML), t(K, V, B2, MR, R))
    ).

tip_right(<, K, V, L, R, t(K, V, -, L, R)).
tip_right(-, K, V, L, R, t(K, V, >, L, R)).
tip_right(>, K, V, L, t(RK, RV, RB, RL, RR), Tree) :-
    (   RB == (>) -> Tree = t(RK, RV, -, t(K, V, -, L, RL), RR)
    ;   RB == (-) -> Tree = t(RK, RV, <, t(K, V, >, L, RL), RR)
    ;   RL = t(MK, MV, MB, ML, MR), split_balance(MB, B1, B2),
        Tree = t(MK, MV, -, t(K, V, B1, L, ML), t(RK, RV, B2, MR, RR))
    ).

% The balances of the two children after a double rotation, from that of the new root.
split_balance(<, -, >).
split_balance(-, -, -).
split_balance(>, <, -).

%! del_assoc(+Key, +Assoc, ?Value, -NewAssoc)
%  Key has Value in Assoc, and NewAssoc lacks it.
%  ?- list_to_assoc([a-1], A), del_assoc(a, A, V, B), V == 1, empty_assoc(B).
del_assoc(Key, Assoc, Value, NewAssoc) :- remove(Assoc, Key, Value, NewAssoc, _).

remove(t(K, V, B, L, R), Key, Value, Tree, Shrank) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(L, Key, Value, NewL, Lower), left_changed(Lower, K, V, B, NewL, R, Tree, Shrank)
    ;   Order == (>)
    ->  remove(R, Key, Value, NewR, Lower), right_changed(Lower, K, V, B, L, NewR, Tree, Shrank)
    ;   Value = V, join(B, L, R, Tree, Shrank)
    ).

join(B, L, R, Tree, Shrank) :-
    (   L == t -> Tree = R, Shrank = true
    ;   R == t -> Tree = L, Shrank = true
    ;   B == (>)
    ->  remove_min(R, K, V, NewR, Lower), right_changed(Lower, K, V, B, L, NewR, Tree, Shrank)
    ;   remove_max(L, K, V, NewL, Lower), left_changed(Lower, K, V, B, NewL, R, Tree, Shrank)
    ).

left_changed(false, K, V, B, L, R, t(K, V, B, L, R), false).
left_changed(true, K, V, B, L, R, Tree, Shrank) :- tip_right(B, K, V, L, R, Tree), level(Tree, Shrank).

right_changed(false, K, V, B, L, R, t(K, V, B, L, R), false).
right_changed(true, K, V, B, L, R, Tree, Shrank) :- tip_left(B, K, V, L, R, Tree), level(Tree, Shrank).

% After one side is lowered, the node is lower exactly when it ends up level.
level(t(_, _, Balance, _, _), Level) :- ( Balance == (-) -> Level = true ; Level = false ).

%! del_min_assoc(+Assoc, ?Key, ?Value, -NewAssoc)
%  Key is the smallest key of Assoc, with Value, and NewAssoc lacks it.
%  ?- list_to_assoc([a-1, b-2], A), del_min_assoc(A, K, _, _), K == a.
del_min_assoc(Assoc, Key, Value, NewAssoc) :- remove_min(Assoc, Key, Value, NewAssoc, _).

remove_min(t(K, V, B, L, R), Key, Value, Tree, Shrank) :-
    (   L = t
    ->  Key = K, Value = V, Tree = R, Shrank = true
    ;   remove_min(L, Key, Value, NewL, Lower), left_changed(Lower, K, V, B, NewL, R, Tree, Shrank)
    ).

%! del_max_assoc(+Assoc, ?Key, ?Value, -NewAssoc)
%  Key is the largest key of Assoc, with Value, and NewAssoc lacks it.
%  ?- list_to_assoc([a-1, b-2], A), del_max_assoc(A, K, _, _), K == b.
del_max_assoc(Assoc, Key, Value, NewAssoc) :- remove_max(Assoc, Key, Value, NewAssoc, _).

remove_max(t(K, V, B, L, R), Key, Value, Tree, Shrank) :-
    (   R = t
    ->  Key = K, Value = V, Tree = L, Shrank = true
    ;   remove_max(R, Key, Value, NewR, Lower), right_changed(Lower, K, V, B, L, NewR, Tree, Shrank)
    ).

%! min_assoc(+Assoc, -Key, -Value)
%  Key is the smallest key of Assoc, with Value.
%  ?- list_to_assoc([a-1, b-2], A), min_assoc(A, K, V), K-V == a-1.
min_assoc(t(K, V, _, Left, _), Key, Value) :-
    ( Left = t -> Key = K, Value = V ; min_assoc(Left, Key, Value) ).

%! max_assoc(+Assoc, -Key, -Value)
%  Key is the largest key of Assoc, with Value.
%  ?- list_to_assoc([a-1, b-2], A), max_assoc(A, K, V), K-V == b-2.
max_assoc(t(K, V, _, _, Right), Key, Value) :-
    ( Right = t -> Key = K, Value = V ; max_assoc(Right, Key, Value) ).

%! list_to_assoc(+Pairs, -Assoc)
%  Assoc holds the Key-Value Pairs, whose keys must differ.
%  ?- list_to_assoc([b-2, a-1], A), get_assoc(b, A, 2).
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    ( keys_ascend(Sorted) -> from_sorted(Sorted, Assoc) ; domain_error(unique_key_pairs, Pairs) ).

%! ord_list_to_assoc(+Pairs, -Assoc)
%  Like list_to_assoc/2, for Pairs that are sorted by key.
%  ?- ord_list_to_assoc([a-1, b-2], A), get_assoc(b, A, 2).
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    ( keys_ascend(Pairs) -> from_sorted(Pairs, Assoc) ; domain_error(key_ordered_pairs, Pairs) ).

keys_ascend([]).
keys_ascend([Key-_|Pairs]) :- keys_above(Pairs, Key).

keys_above([], _).
keys_above([Key-_|Pairs], Previous) :- Previous @< Key, keys_above(Pairs, Key).

from_sorted(Pairs, Assoc) :- length(Pairs, Count), build(Count, Pairs, [], Assoc, _).

build(Count, Pairs, Rest, Tree, Depth) :-
    (   Count =:= 0
    ->  Rest = Pairs, Tree = t, Depth = 0
    ;   LeftCount is Count // 2, RightCount is Count - 1 - LeftCount,
        build(LeftCount, Pairs, [Key-Value|Middle], Left, LeftDepth),
        build(RightCount, Middle, Rest, Right, RightDepth),
        Lean is RightDepth - LeftDepth, lean(Lean, Balance),
        Tree = t(Key, Value, Balance, Left, Right), Depth is LeftDepth + 1
    ).

%! assoc_to_list(+Assoc, -Pairs)
%  Pairs has the Key-Value pairs of Assoc, by ascending key.
%  ?- list_to_assoc([b-2, a-1], A), assoc_to_list(A, L), L == [a-1, b-2].
assoc_to_list(Assoc, Pairs) :- need_assoc(Assoc), entries(Assoc, Pairs, []).

entries(t, Tail, Tail).
entries(t(Key, Value, _, Left, Right), Pairs, Tail) :-
    entries(Left, Pairs, [Key-Value|Middle]),
    entries(Right, Middle, Tail).

%! assoc_to_keys(+Assoc, -Keys)
%  Keys has the keys of Assoc in ascending order.
%  ?- list_to_assoc([b-2, a-1], A), assoc_to_keys(A, L), L == [a, b].
assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).

%! assoc_to_values(+Assoc, -Values)
%  Values has the values of Assoc, by ascending key.
%  ?- list_to_assoc([b-1, a-2], A), assoc_to_values(A, L), L == [2, 1].
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

%! map_assoc(:Goal, +Assoc)
%  Goal holds for each value of Assoc.
%  ?- list_to_assoc([a-1], A), map_assoc(integer, A).
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

%! map_assoc(:Goal, +Assoc, ?NewAssoc)
%  NewAssoc has the keys of Assoc, and Goal takes each old value to the new one.
%  ?- list_to_assoc([a-1], A), map_assoc(succ, A, B), get_assoc(a, B, 2).
map_assoc(Goal, Assoc, NewAssoc) :- need_assoc(Assoc), map_values(Assoc, Goal, NewAssoc).

map_values(t, _, t).
map_values(t(Key, Old, Balance, Left, Right), Goal, t(Key, New, Balance, NewLeft, NewRight)) :-
    map_values(Left, Goal, NewLeft),
    call(Goal, Old, New),
    map_values(Right, Goal, NewRight).
