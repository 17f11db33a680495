:- begin_tests(option).

test(option, true(X == 1)) :- option(a(X), [a = 1]).
test(option_2, true(X == 3)) :- option(a(X), [a = 1, a(3)]).
test(option_fails, fail) :- option(a(1), [a(2), a(1)]).
test(option_fails_2, fail) :- option(a(1), [a(2)], 1).
test(option_3) :- option(a, [a]).
test(select_option, true([X, Rest] == [1, [b(2)]])) :- select_option(a(X), [a = 1, b(2)], Rest).
test(merge_options, true(M == [a(2), b(1), c(4)])) :- merge_options([b(1), a = 2], [a(3), c(4)], M).
test(merge_options_2, true(M == [c(3), a(4)])) :- merge_options([], [c(3), a = 4], M).

:- end_tests(option).
