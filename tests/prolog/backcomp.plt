:- begin_tests(backcomp).

test(concat_enumerates, all([A, B] == [['', ab], [a, b], [ab, '']])) :- concat(A, B, ab).
test(string_to_atom, true(S == "abc")) :- string_to_atom(S, abc).
test(string_to_list, true(S == "hi")) :- string_to_list(S, [104, 105]).
test(merge, true(L == [1, 3])) :- merge([1, 3], [], L).

:- end_tests(backcomp).
