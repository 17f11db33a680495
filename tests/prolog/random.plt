:- begin_tests(random).

test(random_between_fails, fail) :- random_between(2, 1, _).
test(random_between_error, error(type_error(integer, a))) :- random_between(a, 1, _).
test(random_between, true(X == 4)) :- random_between(4, 4, X).
test(random_error, error(type_error(number, a))) :- random(1, a, _).
test(<) :- random(1.0, 2, X), float(X), X >= 1, X < 2.
test(random_member_fails, fail) :- random_member(_, []).
test(random_member_error, error(type_error(list, a))) :- random_member(_, a).
test(random_select_fails, fail) :- random_select(_, [], _).
test(random_select, true(L == [a])) :- random_select(a, L, []).
test(msort, true(Sorted == [a, b])) :- random_permutation(L, [b, a]), msort(L, Sorted).
test(random_permutation_error, error(instantiation_error)) :- random_permutation(_, _).
test(randset_fails, fail) :- randset(3, 2, _).
test(length, true(N == 3)) :- randset(3, 1000, S), is_ordset(S), length(S, N).
test(maybe_error, error(type_error(between(0.0, 1.0), 2))) :- maybe(2).
test(==) :- set_random(seed(1)), randseq(5, 50, A), set_random(seed(1)), randseq(5, 50, B), A == B.

:- end_tests(random).
