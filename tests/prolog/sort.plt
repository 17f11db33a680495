:- begin_tests(sort).

by_key(Order, A-_, B-_) :- compare(Order, A, B).
by_size(<, A, B) :- A < B.
by_size(>, A, B) :- A >= B.

test(predsort, true(L == [1-b, 2-a, 3-d])) :-
    predsort(by_key, [2-a, 1-b, 2-c, 3-d, 1-e, 2-f, 3-g], L).
test(predsort_2, true(L == [1.0, 1, 2.0, 2, 3])) :- predsort(by_size, [2, 1, 2.0, 3, 1.0], L).
test(predsort_3, true(L == [])) :- predsort(by_key, [], L).
test(predsort_fails, fail) :- predsort(by_key, [a, b], _).
test(predsort_unbound, error(instantiation_error)) :- predsort(by_key, _, _).

:- end_tests(sort).
