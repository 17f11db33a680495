:- begin_tests(solutions).

test(small_records_among_other_terms, L == [f(1, a), x, g(1, 2, 3, 4), g(1, 2, 3, 4, 5), [a|b], f(1.5), f(), 2-b]) :-
    findall(T, member(T, [f(1, a), x, g(1, 2, 3, 4), g(1, 2, 3, 4, 5), [a|b], f(1.5), f(), 2-b]), L).
test(groups_in_order, all(K-Vs == [a-[2], b-[3, 1]])) :- bagof(V, member(K-V, [b-3, a-2, b-1]), Vs).
test(no_solutions, fail) :- bagof(_, fail, _).
test(caret_under_a_module, S == [1, 2]) :- setof(V, lists:(K^member(K-V, [a-2, b-1])), S).
test(module_under_a_caret, S == [1, 2]) :- setof(V, K^(lists:member(K-V, [a-2, b-1])), S).
test(variant_witnesses, all(Vs == [[2], [1, 3]])) :- bagof(V, A^B^member(_-V, [f(A)-1, g-2, f(B)-3]), Vs).
test(free_variables_stay_shared, L == [Y, Z]) :- bagof(X, ( X = Y ; X = Z ), L).
test(unbound_goal, error(instantiation_error)) :- bagof(_, _^_, _).
test(chunks, all(L == [[1, 2], [3, 4]])) :- findnsols(2, X, between(1, 4, X), L).
test(chunks_of_compounds, all(L == [[f(1), f(2)], []])) :- findnsols(2, f(X), ( member(X, [1, 2]) ; fail ), L).

:- end_tests(solutions).
