:- use_module(library(dcg/basics)).

:- begin_tests(dcg_basics).

test(string_enumerates, all([S, R] == [[[], [97, 98]], [[97], [98]], [[97, 98], []]])) :-
    phrase(string(S), `ab`, R).
test(string_without, true([S, R] == [[97, 98], []])) :- phrase(string_without(`,`, S), `ab`, R).
test(blanks, true(L == [])) :- phrase(blanks, L).
test(blanks_to_nl_fails, fail) :- phrase(blanks_to_nl, ` a`, _).
test(integer, true([N, R] == [12, [97]])) :- phrase(integer(N), `+12a`, R).
test(integer_fails, fail) :- phrase(integer(_), `-`, _).
test(integer_2, true(L == [45, 51])) :- phrase(integer(-3), L).
test(integer_3, true(R == [50])) :- phrase(integer(1), `12`, R).
test(number, true([N, R] == [1, [46, 101]])) :- phrase(number(N), `1.e`, R).
test(number_2, true([N, R] == [1000.0, []])) :- phrase(number(N), `+1e3`, R).
test(number_3, true([N, R] == [-0.125, [120]])) :- phrase(number(N), `-1.25E-1x`, R).
test(number_fails, fail) :- phrase(number(_), `2e`, _).
test(number_fails_2, fail) :- phrase(number(_), `.5`, _).
test(float_fails, fail) :- phrase(float(_), `1`).
test(float, true(N == 100.0)) :- phrase(float(N), `1e2`).
test(float_2, true(L == [49, 46, 53])) :- phrase(float(1.5), L).
test(digits, true([D, R] == [[], [97]])) :- phrase(digits(D), `a`, R).
test(digits_2, true(L == [49, 50])) :- phrase(digits(`12`), L).
test(xinteger, true(L == [102, 102])) :- phrase(xinteger(255), L).
test(alpha_to_lower_fails, fail) :- phrase(alpha_to_lower(_), `_`).
test(alpha_to_lower, true(L == [97])) :- phrase(alpha_to_lower(0'a), L).
test(prolog_var_name_fails, fail) :- phrase(prolog_var_name(_), `abc`, _).
test(atom, true(L == [102, 40, 120, 41])) :- phrase(atom(f(x)), L).
test(atom_error, error(instantiation_error)) :- phrase(atom(_), _).
test(csym_fails, fail) :- phrase(csym(_), `1a`, _).

:- end_tests(dcg_basics).
