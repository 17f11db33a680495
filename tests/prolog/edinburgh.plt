:- begin_tests(edinburgh).

test(display, true(S == "f('A b','[|]'(1,[]),+(-(1),a))")) :-
    with_output_to(string(S), display(f('A b', [1], - 1 + a))).

:- end_tests(edinburgh).
