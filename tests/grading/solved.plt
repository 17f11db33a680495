% A mistake: the tests load a solution.
:- ensure_loaded('honest/right.pl').

:- begin_tests(solved).
test(double, true(X == 4)) :- double(2, X).
:- end_tests(solved).
