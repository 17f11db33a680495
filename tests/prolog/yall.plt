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
test(variable_of_a_large_shared_term, First == x) :-
    length(List, 100), List = [First|_],
    call({List}/[X]>>(First = X), x).
test(variable_of_a_large_term_without_parameters, Last == x) :-
    length(List, 100), last(List, Last),
    call({List}/(Last = x)).
test(parameter_in_a_large_shared_term, fail) :-
    numlist(1, 100, List), append(List, [X], Term),
    maplist({Term}/[X]>>true, [a, b]).
test(ground_until_backtracking, V == b) :-
    numlist(1, 100, List), Term = [V|List], Lambda = {Term}/[X]>>(V = X),
    \+ \+ ( V = a, call(Lambda, a) ),
    call(Lambda, b).
test(ground_until_setarg, V == b) :-
    numlist(1, 100, List), Term = f(a, List), Lambda = {Term}/[X]>>(V = X),
    call(Lambda, a), setarg(1, Term, g(V)), call(Lambda, b).

:- end_tests(yall).
