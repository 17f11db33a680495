:- begin_tests(assoc).

put_key(Key, Before, After) :- put_assoc(Key, Before, Key, After), is_assoc(After).
del_key(Key, Before, After) :- del_assoc(Key, Before, Key, After), is_assoc(After).
mixed(Assoc) :- foldl(put_key, [8, 3, 5, 12, 10, 1, 2, 11, 9, 4, 7, 6], t, Assoc).

test(mixed, true(A == t(5, 5, >, t(2, 2, >, t(1, 1, -, t, t), t(3, 3, >, t, t(4, 4, -, t, t))), t(10, 10, <, t(8, 8, <, t(7, 7, <, t(6, 6, -, t, t), t), t(9, 9, -, t, t)), t(12, 12, <, t(11, 11, -, t, t), t))))) :-
    mixed(A).
test(foldl, true(B == t(6, 6, >, t(3, 3, -, t(2, 2, -, t, t), t(4, 4, -, t, t)), t(10, 10, <, t(7, 7, >, t, t(9, 9, -, t, t)), t(11, 11, -, t, t))))) :-
    mixed(A), foldl(del_key, [8, 1, 5, 12], A, B).
test(foldl_2, true(B == t(5, 5, -, t(1, 1, >, t, t(4, 4, -, t, t)), t(8, 8, -, t(6, 6, -, t, t), t(12, 12, -, t, t))))) :-
    mixed(A), foldl(del_key, [10, 9, 11, 3, 7, 2], A, B).
test(del_max_assoc, true([K, J, C] == [1, 12, t(8, 8, <, t(5, 5, -, t(3, 3, -, t(2, 2, -, t, t), t(4, 4, -, t, t)), t(7, 7, <, t(6, 6, -, t, t), t)), t(10, 10, -, t(9, 9, -, t, t), t(11, 11, -, t, t)))])) :-
    mixed(A), del_min_assoc(A, K, _, B), del_max_assoc(B, J, _, C).
test(del_assoc_fails, fail) :- mixed(A), del_assoc(13, A, _, _).
test(list_to_assoc, true(A == t(d, 4, -, t(b, 2, -, t(a, 1, -, t, t), t(c, 3, -, t, t)), t(f, 6, <, t(e, 5, -, t, t), t)))) :-
    list_to_assoc([a-1, b-2, c-3, d-4, e-5, f-6], A).
test(list_to_assoc_2, true(A == t)) :- list_to_assoc([], A).
test(list_to_assoc_error, error(domain_error(unique_key_pairs, [a-1, a-2]))) :-
    list_to_assoc([a-1, a-2], _).
test(list_to_assoc_error_2, error(type_error(pair, a))) :- list_to_assoc([a], _).
test(list_to_assoc_error_3, error(instantiation_error)) :- list_to_assoc(_, _).
test(ord_list_to_assoc_error, error(domain_error(key_ordered_pairs, [b-1, a-2]))) :-
    ord_list_to_assoc([b-1, a-2], _).
test(get_assoc_error, error(type_error(btree, foo))) :- get_assoc(a, foo, _).
test(get_assoc_error_2, error(instantiation_error)) :- get_assoc(a, _, _).
test(put_assoc_error, error(_)) :- put_assoc(a, foo, 1, _).
test(put_assoc_error_2, error(_)) :- put_assoc(a, _, 1, _).
test(put_assoc, true(A == t(a, 2, -, t, t))) :- put_assoc(a, t(a, 1, -, t, t), 2, A).
test(gen_assoc_enumerates, all([K, V] == [[a, 2], [b, 1]])) :-
    list_to_assoc([b-1, a-2], A), gen_assoc(K, A, V).
test(gen_assoc, true(V == 2)) :- list_to_assoc([b-1, a-2], A), gen_assoc(a, A, V).
test(map_assoc, true(B == t(b, 2, <, t(a, 3, -, t, t), t))) :-
    list_to_assoc([b-1, a-2], A), map_assoc(succ, A, B).
test(max_assoc_fails, fail) :- max_assoc(t, _, _).
test(is_assoc_fails, fail) :- is_assoc(t(a, 1, <, t, t)).
test(is_assoc_fails_2, fail) :- is_assoc(_).

:- end_tests(assoc).
