twice(X, Y) :- Y is 2 * X.
answer(42).

:- arithmetic_function(twice/1).
:- arithmetic_function(answer/0).

:- begin_tests(arithmetic).

test(nested, true(X == 13)) :- X is 1 + twice(twice(1 + 2)).
test(constant, true(X == 43)) :- X is answer + 1.
test(comparison) :- twice(2) > 3, 4 =:= twice(2).
test(at_run_time, true(X == 7)) :- arithmetic_expression_value(twice(3) + 1, X).

:- end_tests(arithmetic).
