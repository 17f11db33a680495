:- begin_tests(solution_sequences).

test(limit_enumerates, all(X == [a, b])) :- limit(2, member(X, [a, b, c])).
test(limit, true(X == a)) :- limit(1, member(X, [a, b])).
test(limit_fails, fail) :- limit(0, true).
test(limit_enumerates_2, all(X == [a, b])) :- limit(infinite, member(X, [a, b])).
test(limit_error, error(instantiation_error)) :- limit(_, true).
test(offset_enumerates, all(X == [b, c])) :- offset(1, member(X, [a, b, c])).
test(offset_error, error(domain_error(not_less_than_zero, -1))) :- offset(-1, true).
test(call_nth_enumerates, all([X, N] == [[a, 1], [b, 2]])) :- call_nth(member(X, [a, b]), N).
test(call_nth, true(X == b)) :- call_nth(member(X, [a, b, c]), 2).
test(call_nth_error, error(domain_error(not_less_than_one, 0))) :- call_nth(true, 0).
test(call_nth_error_2, error(type_error(integer, a))) :- call_nth(true, a).
test(distinct_enumerates, all(X =@= [b, f(_), a, f(_)])) :-
    distinct(member(X, [b, f(_), a, b, f(_)])).
test(distinct_enumerates_2, all([K, V] == [[a, 1], [b, 3]])) :-
    distinct(K, member(K-V, [a-1, a-2, b-3])).
test(limit_enumerates_3, all(X == [1, 2, 0])) :-
    limit(3, distinct(X, (between(1, inf, N), X is N mod 3))).
test(order_by_enumerates, all([K, V] == [[a, 2], [a, 1], [b, 1], [b, 1]])) :-
    order_by([asc(K), desc(V)], member(K-V, [b-1, a-1, a-2, b-1])).
test(order_by_enumerates_2, all([K, V] == [[b, 2], [b, 1], [a, 2], [a, 1]])) :-
    order_by([desc(K)], member(K-V, [a-2, b-2, a-1, b-1])).
test(order_by_error, error(domain_error(order_specifier, foo))) :- order_by([foo], true).
test(order_by_error_2, error(domain_error(non_empty_list, []))) :- order_by([], true).
test(group_by_enumerates, all([K, Bag] == [[a, [2]], [b, [1, 3]]])) :-
    group_by(K, V, member(K-V-_, [b-1-x, a-2-y, b-3-z]), Bag).

:- end_tests(solution_sequences).
