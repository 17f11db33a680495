:- begin_tests(aggregate).

test(aggregate_all, true(N == 0)) :- aggregate_all(count, fail, N).
test(aggregate_all_2, true(N == 2)) :- aggregate_all(count, member(_, [a, b]), N).
test(aggregate_all_3, true(S == 7.0)) :- aggregate_all(sum(X * 2), member(X, [1, 2.5]), S).
test(aggregate_all_fails, fail) :- aggregate_all(max(_), fail, _).
test(aggregate_all_4, true(M == 2)) :- aggregate_all(max(X), member(X, [1+1, 1]), M).
test(aggregate_all_error, error(type_error(evaluable, a/0))) :-
    aggregate_all(max(X), member(X, [a, b]), _).
test(aggregate_all_5, true(M == 4)) :- aggregate_all(max(X-Y), member(X-Y, [1-2, 5-1]), M).
test(aggregate_all_6, true(M == 1.5)) :- aggregate_all(min(X), member(X, [2, 1.5, 3]), M).
test(aggregate_all_7, true(M == max(2, b))) :-
    aggregate_all(max(X, W), member(X-W, [1-a, 2-b, 2-c]), M).
test(aggregate_all_8, true(M == min(1, b))) :-
    aggregate_all(min(X, W), member(X-W, [2-c, 1-b, 1-a]), M).
test(aggregate_all_fails_2, fail) :- aggregate_all(min(_, _), fail, _).
test(aggregate_all_9, true(L == [2, 1])) :- aggregate_all(bag(X), Y^member(X-Y, [2-a, 1-b]), L).
test(aggregate_all_10, true(L == [a, b])) :- aggregate_all(set(X), member(X, [b, a, b]), L).
test(aggregate_all_11, true(R == r(2, 3, 2))) :-
    aggregate_all(r(count, sum(X), max(X)), member(X, [1, 2]), R).
test(aggregate_all_12, true(R == 0-[])) :- aggregate_all(count-bag(_), fail, R).
test(aggregate_all_fails_3, fail) :- aggregate_all(r(max(_), count), fail, _).
test(aggregate_all_error_2, error(domain_error(aggregate_template, foo))) :-
    aggregate_all(foo, true, _).
test(aggregate_all_error_3, error(type_error(aggregate_template, 1))) :-
    aggregate_all(foo(1), true, _).
test(aggregate_all_error_4, error(instantiation_error)) :- aggregate_all(_, true, _).
test(aggregate_all_13, true(L == [2, 3, 1])) :-
    aggregate_all(bag(X), D, member(D-X, [b-1, a-2, a-2, a-3]), L).
test(aggregate_enumerates, all([K, N] == [[a, 2], [b, 1]])) :-
    aggregate(count, V^member(K-V, [a-1, b-2, a-3]), N).
test(aggregate_fails, fail) :- aggregate(count, fail, _).
test(aggregate, true(M == max(3, b))) :- aggregate(max(V, K), member(K-V, [a-1, b-3, c-3]), M).
test(aggregate_2, true(M == max(4, b))) :- aggregate(max(V + 1, K), member(K-V, [a-1, b-3]), M).
test(aggregate_3, true(M == 2)) :- aggregate(max(V + 1), member(V, [1]), M).
test(aggregate_error, error(type_error(evaluable, x/0))) :-
    aggregate(min(V, K), member(K-V, [b-x, a-y]), _).
test(aggregate_enumerates_2, all([K, R] == [[a, r(2, [1, 3])], [b, r(1, [2])]])) :-
    aggregate(r(count, bag(V)), member(K-V, [a-1, b-2, a-3]), R).
test(foreach_fails, fail) :- foreach(member(X, [1, 2]), _ = X).
test(foreach, true(Y == 1)) :- foreach(member(X, [1, 1]), Y = X).
test(foreach_2) :- foreach(fail, fail).

:- end_tests(aggregate).
