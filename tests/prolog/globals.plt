:- begin_tests(globals).

test(backtrackable, V == 1) :- b_setval(g1, 1), \+ \+ b_setval(g1, 2), b_getval(g1, V).
test(first_value_is_undone, fail) :- \+ \+ b_setval(g2, 1), nb_current(g2, _).
test(lasting, V == f(2, "s")) :- forall(member(X, [1, 2]), nb_setval(g3, f(X, "s"))), nb_getval(g3, V).
test(lasting_is_a_copy) :- nb_setval(g4, f(X)), X = 1, nb_getval(g4, f(Y)), var(Y).
test(missing, error(existence_error(variable, g5))) :- nb_getval(g5, _).
test(enumerated, all(K == [g6])) :- nb_setval(g6, rare_value), nb_current(K, V), V == rare_value.
test(flag_counts, N == 3) :- forall(between(1, 3, _), flag(g7, Old, Old + 1)), get_flag(g7, N).
test(flag_key_is_the_functor, V == done) :- flag(g8(a), _, done), get_flag(g8(b), V).

:- end_tests(globals).
