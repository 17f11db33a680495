:- begin_tests(gensym).

test(gensym, true([X, Y, Z] == [a1, b1, a2])) :-
    reset_gensym(a), reset_gensym(b), gensym(a, X), gensym(b, Y), gensym(a, Z).
test(gensym_error, error(instantiation_error)) :- gensym(_, _).

:- end_tests(gensym).
