:- begin_tests(varnumbers).

test(varnumbers, true(T =@= f(V1, a, [V1, _]))) :-
    varnumbers(f('$VAR'(1), a, ['$VAR'(1), '$VAR'(0)]), T).
test(varnumbers_names, true([T, Names] =@= [f(V1, V2), [1=V2, 'X'=V1]])) :-
    varnumbers_names(f('$VAR'('X'), '$VAR'(1)), T, Names).
test(max_var_number, true(Max == -1)) :- max_var_number(f(a), -1, Max).

:- end_tests(varnumbers).
