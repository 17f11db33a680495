:- begin_tests(yall).

test(fresh_variables_each_call, Ys == [2, 4]) :- maplist([X, Y]>>(Y is 2 * X), [1, 2], Ys).
test(shared_variable, S == a) :- maplist({S}/[X]>>(X = S), [a, _]).
test(extra_arguments, L == 2) :- call([X]>>atom_length(X), ab, L).
test(patterns, Sum == 3) :- foldl([_-V, S0, S]>>(S is S0 + V), [a-1, b-2], 0, Sum).
test(cut_is_local, all(N == [1, 2])) :- member(N, [1, 2]), call([X]>>(member(X, [a, b]), !), _).
test(changes_reach_the_original, State == last(2)) :-
    duplicate_term(last(0), State),
    Lambda = [X]>>nb_setarg(1, State, X),
    maplist(Lambda, [1, 2]).
test(too_few_arguments, error(domain_error(lambda_parameters, _))) :- Lambda = [_, _]>>true, call(Lambda, 1).
test(large_shared_term, Last-Count == x-2) :-
    functor(Array, a, 100),
    Lambda = {Array, Count}/[I]>>(arg(I, Array, x), Count = 2),
    maplist(Lambda, [1, 100]),
    arg(100, Array, Last).

:- end_tests(yall).
