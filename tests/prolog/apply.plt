:- begin_tests(apply).

test(maplist_enumerates, all([X, Y] == [[1, 1], [1, 2], [2, 1], [2, 2]])) :-
    maplist(between(1, 2), [X, Y]).
test(maplist, true(L == [0, 1])) :- maplist(succ, L, [1, 2]).
test(maplist_fails, fail) :- maplist(atom, [a, 1]).
test(limit_enumerates, all(L == [[], [a], [a, a]])) :- limit(3, maplist(=(a), L)).
test(maplist_fails_2, fail) :- maplist(plus, [1], [1, 2], _).
test(maplist_fails_3, fail) :- maplist(atom, foo).
test(foldl, true(A == ba)) :- foldl(atom_concat, [a, b], '', A).
test(foldl_2, true(S == 7)) :- foldl(plus, [], 7, S).
test(scanl, true(L == [0, 1, 3, 6])) :- scanl(plus, [1, 2, 3], 0, L).
test(include, true([X, L] == [a, [a]])) :- include(=(a), [X, b], L).
test(exclude, true(L == [a])) :- exclude(integer, [1, a], L).
test(partition, true([P, F] == [[2], [1, 0]])) :- partition(<(1), [1, 2, 0], P, F).
test(partition_2, true([L, E, G] == [[<, <], [=], [>]])) :- partition(=, [<, >, =, <], L, E, G).
test(partition_error, error(type_error(oneof([<, =, >]), a))) :- partition(=, [a], _, _, _).
test(convlist, true(L == [2, 3])) :- convlist(succ, [1, 2], L).

:- end_tests(apply).
