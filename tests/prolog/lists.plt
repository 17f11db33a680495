:- begin_tests(lists).

test(member_enumerates, all(X == [a, b, c])) :- member(X, [a, b, c]).
test(member) :- member(c, [a, b, c]).
test(limit_enumerates, all(L =@= [[a|_], [_, a|_]])) :- limit(2, member(a, L)).
test(append_enumerates, all([X, Y] == [[[], [1, 2]], [[1], [2]], [[1, 2], []]])) :-
    append(X, Y, [1, 2]).
test(append, [nondet, true(X == [b])]) :- append([[a], X, [c]], [a, b, c]).
test(append_error, error(instantiation_error)) :- append(_, [a]).
test(append_error_2, error(type_error(list, foo))) :- append(foo, _).
test(prefix_enumerates, all(P == [[], [a], [a, b]])) :- prefix(P, [a, b]).
test(select_enumerates, all([X, R] == [[a, [b, c]], [b, [a, c]], [c, [a, b]]])) :-
    select(X, [a, b, c], R).
test(select_enumerates_2, all(L == [[x, a, b], [a, x, b], [a, b, x]])) :- select(x, L, [a, b]).
test(select_enumerates_3, all(L == [[x, b, a], [a, b, x]])) :- select(a, [a, b, a], x, L).
test(select, [nondet, true(L == [x])]) :- select(a, [a], x, L).
test(selectchk_fails, fail) :- selectchk(a, [a, b, a], [a, b]).
test(selectchk, true(L == [a, b])) :- selectchk(a, L, [b]).
test(nextto_enumerates, all([X, Y] == [[1, 2], [2, 3]])) :- nextto(X, Y, [1, 2, 3]).
test(delete, true([X, L] =@= [_, [b]])) :- delete([a, X, b], a, L).
test(nth0_enumerates, all([I, X] == [[0, a], [1, b]])) :- nth0(I, [a, b], X).
test(nth0, true(L =@= [_, _, x|_])) :- nth0(2, L, x).
test(nth0_fails, fail) :- nth0(-1, [a], _).
test(nth0_error, error(type_error(integer, a))) :- nth0(a, [a], _).
test(nth0_fails_2, fail) :- nth0(5, [a], _).
test(nth1_fails, fail) :- nth1(0, [a], _).
test(nth1_fails_2, fail) :- nth1(-1, [a], _).
test(nth1_error, error(type_error(integer, 1.0))) :- nth1(1.0, [a], _).
test(nth1, true(I == 2)) :- nth1(I, [a, b], b).
test(nth0_enumerates_2, all([I, X, R] == [[0, a, [b]], [1, b, [a]]])) :- nth0(I, [a, b], X, R).
test(nth1_enumerates, all([I, L] == [[1, [x, a, b]], [2, [a, x, b]], [3, [a, b, x]]])) :-
    nth1(I, L, x, [a, b]).
test(nth1_error_2, error(type_error(positive_integer, 0))) :- nth1(0, [a], _, _).
test(nth0_error_2, error(type_error(nonneg, -1))) :- nth0(-1, [a], _, _).
test(last_fails, fail) :- last([], _).
test(last, true(X == b)) :- last([a, b], X).
test(proper_length, true(N == 2)) :- proper_length([a, b], N).
test(same_length, true(L =@= [_, _])) :- same_length(L, [a, b]).
test(reverse, true(L == [b, a])) :- reverse(L, [a, b]).
test(reverse_2, true(T == [b])) :- reverse([a|T], [b, a]).
test(limit_enumerates_2, all([X, Y] =@= [[[], []], [[V1], [V1]], [[V2, V3], [V3, V2]]])) :-
    limit(3, reverse(X, Y)).
test(permutation_enumerates, all(P == [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]])) :-
    permutation([1, 2, 3], P).
test(permutation_enumerates_2, all(P == [[1, 2, 3], [1, 3, 2], [2, 1, 3], [3, 1, 2], [2, 3, 1], [3, 2, 1]])) :-
    permutation(P, [1, 2, 3]).
test(permutation, nondet) :- permutation([1, 2], [2, 1]).
test(permutation_fails, fail) :- permutation([1, 2], [1]).
test(permutation_error, error(type_error(list, a))) :- permutation(a, _).
test(permutation_error_2, error(type_error(list, b))) :- permutation([a], b).
test(permutation_error_3, error(type_error(list, [a|b]))) :- permutation([a|b], _).
test(flatten, true([X, T, L] =@= [V1, V2, [a, V1, b, V2]])) :- flatten([a, [X, [b|T]], []], L).
test(flatten_2, true(L == [a])) :- flatten(a, L).
test(flatten_fails, fail) :- flatten([[a]], [[a]]).
test(clumped, true(L == [a-2, b-1])) :- clumped([a, a, b], L).
test(subseq_enumerates, all([S, R] == [[[], [a, b]], [[b], [a]], [[a], [b]], [[a, b], []]])) :-
    subseq([a, b], S, R).
test(subseq_enumerates_2, all(L == [[1, a, b], [a, 1, b], [a, b, 1]])) :- subseq(L, [a, b], [1]).
test(max_member_fails, fail) :- max_member(_, []).
test(max_member, true(X == f(a))) :- max_member(X, [1, f(a), b]).
test(max_member_error, error(_)) :- max_member(_, _).
test(min_member, true(X == 1.0)) :- min_member(X, [2, 1.0, 1]).
test(min_member_error, error(_)) :- min_member(_, [1|_]).
test(max_member_2, true(X == 1)) :- max_member(=<, X, [1, 1.0]).
test(min_member_2, true(X == 1)) :- min_member(=<, X, [1, 1.0]).
test(sum_list, true(S == 0)) :- sum_list([], S).
test(sum_list_2, true(S == 5.5)) :- sum_list([1, 2.5, 1+1], S).
test(sum_list_error, error(type_error(evaluable, a/0))) :- sum_list([a], _).
test(sum_list_error_2, error(_)) :- sum_list(_, _).
test(sum_list_error_3, error(_)) :- sum_list(foo, _).
test(max_list_fails, fail) :- max_list([], _).
test(max_list, true(M == 1+1)) :- max_list([1+1], M).
test(max_list_error, error(_)) :- max_list(_, _).
test(min_list, true(M == 1.5)) :- min_list([3, 1.5], M).
test(min_list_error, error(_)) :- min_list([3|_], _).
test(numlist_fails, fail) :- numlist(2, 1, _).
test(numlist, true(L == [1])) :- numlist(1, 1, L).
test(numlist_error, error(type_error(integer, a))) :- numlist(1, a, _).
test(numlist_error_2, error(instantiation_error)) :- numlist(_, 1, _).
test(is_set, true([X, Y] =@= [_, _])) :- is_set([X, Y]).
test(is_set_fails, fail) :- is_set([a|_]).
test(list_to_set, true([X, Y, S] =@= [V1, V2, [V1, 1, V2, 1.0]])) :-
    list_to_set([X, 1, Y, 1.0, X, 1], S).
test(list_to_set_error, error(type_error(list, a))) :- list_to_set(a, _).
test(intersection, true(L == [a, a])) :- intersection([a, b, a], [a], L).
test(intersection_error, error(_)) :- intersection(_, [a], _).
test(intersection_error_2, error(_)) :- intersection(foo, [a], _).
test(union, true(L == [a, a, b])) :- union([a, a, b], [b], L).
test(union_error, error(_)) :- union(_, [a], _).
test(union_error_2, error(_)) :- union(foo, [a], _).
test(subtract, true([X, L] == [a, []])) :- subtract([a, X], [a], L).
test(subtract_error, error(_)) :- subtract(_, [a], _).
test(subtract_error_2, error(_)) :- subtract(foo, [a], _).
test(subset_fails, fail) :- subset([d], [a]).
test(subset_error, error(_)) :- subset(_, [a]).
test(subset, true(X == a)) :- subset([X], [a, b]).
test(subset_error_2, error(_)) :- subset(foo, [a]).

:- end_tests(lists).
