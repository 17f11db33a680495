:- begin_tests(nb_set).

test(nb_set_to_list, true(L == [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19])) :-
    empty_nb_set(S), forall((between(1, 40, I), J is I mod 20), add_nb_set(J, S)), nb_set_to_list(S, L).
test(add_nb_set_enumerates, all(New == [true, true, false, true, true])) :-
    empty_nb_set(S), member(T, [f(X, X), f(_, _), f(Y, Y), 1, 1.0]), add_nb_set(T, S, New).
test(size_nb_set, true(N == 0)) :- empty_nb_set(S), \+ add_nb_set(a, S, false), size_nb_set(S, N).

:- end_tests(nb_set).
