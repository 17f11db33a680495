:- begin_tests(occurs).

test(sub_term_enumerates, all(X == [f(a, [b]), a, [b], b, []])) :- sub_term(X, f(a, [b])).
test(contains_term, true(X == 1)) :- contains_term(g(X), f(g(1), g(2))).
test(sub_var_enumerates, all([] == [[], []])) :- sub_var(a, f(a, a)).
test(free_of_var_fails, fail) :- free_of_var(X, f(g(X))).
test(occurrences_of_term, true(N == 2)) :- occurrences_of_term(g(_), f(g(g(1))), N).

:- end_tests(occurs).
