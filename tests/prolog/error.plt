:- begin_tests(error).

test(must_be) :- must_be(integer, 1).
test(must_be_error, error(type_error(integer, a))) :- must_be(integer, a).
test(must_be_error_2, error(instantiation_error)) :- must_be(integer, _).
test(must_be_2) :- must_be(nonneg, 0).
test(must_be_error_3, error(type_error(nonneg, -1))) :- must_be(nonneg, -1).
test(must_be_error_4, error(type_error(nonneg, a))) :- must_be(nonneg, a).
test(must_be_error_5, error(type_error(nonneg, 1.0))) :- must_be(nonneg, 1.0).
test(must_be_error_6, error(type_error(positive_integer, 0))) :- must_be(positive_integer, 0).
test(must_be_error_7, error(type_error(positive_integer, a))) :- must_be(positive_integer, a).
test(must_be_error_8, error(type_error(negative_integer, 0))) :- must_be(negative_integer, 0).
test(must_be_3) :- must_be(list, []).
test(must_be_error_9, error(instantiation_error)) :- must_be(list, [a|_]).
test(must_be_error_10, error(type_error(list, [a|b]))) :- must_be(list, [a|b]).
test(must_be_4) :- must_be(list(integer), [1]).
test(must_be_error_11, error(type_error(integer, a))) :- must_be(list(integer), [a]).
test(must_be_error_12, error(instantiation_error)) :- must_be(list(integer), [_]).
test(must_be_error_13, error(type_error(list(integer), a))) :- must_be(list(integer), a).
test(must_be_error_14, error(instantiation_error)) :- must_be(list(integer), [1|_]).
test(must_be_5) :- must_be(list_or_partial_list, [a|_]).
test(must_be_error_15, error(type_error(list, [a|b]))) :- must_be(list_or_partial_list, [a|b]).
test(must_be_error_16, error(type_error(proper_list, a))) :- must_be(proper_list, a).
test(must_be_6) :- must_be(boolean, true).
test(must_be_error_17, error(type_error(boolean, 1))) :- must_be(boolean, 1).
test(must_be_error_18, error(existence_error(type, bool))) :- must_be(bool, 1).
test(must_be_error_19, error(uninstantiation_error(a))) :- must_be(var, a).
test(must_be_error_20, error(instantiation_error)) :- must_be(nonvar, _).
test(must_be_error_21, error(instantiation_error)) :- must_be(ground, f(_)).
test(must_be_error_22, error(type_error(between(1, 3), 4))) :- must_be(between(1, 3), 4).
test(must_be_error_23, error(type_error(between(1, 3), a))) :- must_be(between(1, 3), a).
test(must_be_error_24, error(type_error(between(1, 3), 2.0))) :- must_be(between(1, 3), 2.0).
test(must_be_7) :- must_be(between(1.0, 3.0), 2).
test(must_be_error_25, error(type_error(between(1.0, 3.0), 4))) :- must_be(between(1.0, 3.0), 4).
test(must_be_error_26, error(type_error(between(1.0, 3.0), a))) :- must_be(between(1.0, 3.0), a).
test(must_be_8) :- must_be(between(1, inf), 9).
test(must_be_error_27, error(type_error(between(1, inf), 2.0))) :- must_be(between(1, inf), 2.0).
test(must_be_9) :- must_be(oneof([a, b]), a).
test(must_be_error_28, error(type_error(oneof([a, b]), c))) :- must_be(oneof([a, b]), c).
test(must_be_error_29, error(instantiation_error)) :- must_be(oneof([a, b]), f(_)).
test(must_be_10) :- must_be(chars, [a]).
test(must_be_error_30, error(type_error(char, 1))) :- must_be(chars, [1]).
test(must_be_error_31, error(type_error(list(char), a))) :- must_be(chars, a).
test(must_be_error_32, error(instantiation_error)) :- must_be(chars, [a|_]).
test(must_be_11) :- must_be(codes, [97]).
test(must_be_error_33, error(type_error(code, a))) :- must_be(codes, [a]).
test(must_be_error_34, error(type_error(list(code), a))) :- must_be(codes, a).
test(must_be_error_35, error(type_error(char, ab))) :- must_be(char, ab).
test(must_be_12) :- must_be(text, "a").
test(must_be_13) :- must_be(text, [a]).
test(must_be_error_36, error(type_error(text, 1))) :- must_be(text, 1).
test(must_be_error_37, error(instantiation_error)) :- must_be(text, [_]).
test(must_be_error_38, error(type_error(pair, a))) :- must_be(pair, a).
test(must_be_error_39, error(type_error(callable, 3))) :- must_be(callable, 3).
test(must_be_error_40, error(type_error(atom, f(_)))) :- must_be(atom, f(_)).
test(must_be_error_41, error(type_error(atom, []))) :- must_be(atom, []).
test(must_be_error_42, error(domain_error(cyclic_term, a))) :- must_be(cyclic, a).
test(must_be_error_43, error(existence_error(type, colour))) :- must_be(colour, red).
test(must_be_error_44, error(instantiation_error)) :- must_be(_, a).
test(must_be_14) :- must_be(type, integer).
test(must_be_error_45, error(type_error(type, colour))) :- must_be(type, colour).
test(is_of_type) :- L = [a, b|L], \+ is_of_type(list_or_partial_list, L).
test(is_of_type_fails, fail) :- is_of_type(colour, red).
test(is_of_type_fails_2, fail) :- is_of_type(list(atom), [a, 1]).
test(type_error_error, error(type_error(a, b))) :- type_error(a, b).
test(existence_error_error, error(existence_error(a, b, c))) :- existence_error(a, b, c).

:- end_tests(error).
