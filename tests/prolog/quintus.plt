:- begin_tests(quintus).

test(pow, true(X == 8)) :- pow(2, 3, X).
test(pow_2, true(X == 0.5)) :- pow(2, -1, X).
test(pow_3, true(X == 4.0)) :- pow(2.0, 2, X).
test(midstring_enumerates, all([M, E] == [['', ab], [a, b], [ab, ''], ['', ab], [b, a], ['', ab]])) :-
    midstring(ab, M, E).
test(round, true(X == 3)) :- round(2.5, X).
test(log10, true(X == 3.0)) :- log10(1000, X).

:- end_tests(quintus).
