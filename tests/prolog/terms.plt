:- begin_tests(terms).

test(subsumes_fails, fail) :- subsumes(f(a), f(_)).
test(term_subsumer, true(G =@= [_, b|_])) :- term_subsumer([a, b], [c, b, d], G).
test(same_functor, true(T =@= g(_, _))) :- same_functor(T, g(1, 2)).
test(same_functor_fails, fail) :- same_functor(a, f(1)).
test(same_functor_error, error(instantiation_error)) :- same_functor(_, _).
test(mapargs, true(T == f(0))) :- mapargs(succ, T, f(1)).
test(mapsubterms, true(T == f(a))) :- mapsubterms(=, f(a), T).
test(mapsubterms_2, true(T =@= [b, f(b, _)])) :- mapsubterms([a, b]>>true, [a, f(a, _)], T).

:- end_tests(terms).
