:- begin_tests(ctypes).

test(is_alpha_fails, fail) :- is_alpha(0'1).
test(is_digit_fails, fail) :- is_digit(0'g, 16, _).
test(is_digit, true(C == 98)) :- is_digit(C, 16, 11).
test(is_paren_enumerates, all([O, C] == [[40, 41], [91, 93], [123, 125]])) :- is_paren(O, C).
test(to_lower, true(C == 49)) :- to_lower(0'1, C).
test(to_upper, true(C == 65)) :- to_upper(0'A, C).
test(upper_lower, true(C == 97)) :- upper_lower(0'A, C).
test(upper_lower_fails, fail) :- upper_lower(_, 0'1).

:- end_tests(ctypes).
