:- begin_tests(rbtrees).

put_key(Key, Before, After) :- rb_insert(Before, Key, Key, After), is_rbtree(After).
del_key(Key, Before, After) :- rb_delete(Before, Key, Key, After), is_rbtree(After).
mixed(Tree) :- rb_new(Empty), foldl(put_key, [8, 3, 5, 12, 10, 1, 2, 11, 9, 4, 7, 6], Empty, Tree).

test(rb_keys, true(Keys == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])) :- mixed(T), rb_keys(T, Keys).
test(rb_visit, true(Pairs == [2-2, 4-4, 6-6, 7-7])) :-
    mixed(T), foldl(del_key, [8, 1, 5, 12, 10, 9, 11, 3], T, U), rb_visit(U, Pairs).
test(rb_previous, true([Next, Previous] == [6, 4])) :-
    mixed(T), rb_next(T, 5, Next, _), rb_previous(T, 5, Previous, _).
test(rb_next_fails, fail) :- mixed(T), rb_next(T, 12, _, _).
test(rb_next_fails_2, fail) :- mixed(T), rb_next(T, 5.5, _, _).
test(rb_delete_fails, fail) :- mixed(T), rb_delete(T, 0, _).
test(rb_update_fails, fail) :- mixed(T), rb_update(T, 0, a, _).
test(list_to_rbtree, true(T =@= t(black('', V1, V2, ''), black(black(black('', V1, V2, ''), a, 1, black('', V1, V2, '')), b, 2, black(black('', V1, V2, ''), c, 3, red(black('', V1, V2, ''), d, 4, black('', V1, V2, ''))))))) :-
    list_to_rbtree([a-1, b-2, c-3, d-4], T).
test(rb_in_enumerates, all([K, V] == [[a, 2], [b, 1]])) :-
    list_to_rbtree([b-1, a-2], T), rb_in(K, V, T).
test(rb_min_fails, fail) :- rb_new(T), rb_min(T, _, _).
test(unbound_tree, error(instantiation_error)) :- rb_lookup(a, _, _).
test(not_a_tree, error(type_error(rbtree, []))) :- rb_insert([], a, 1, _).
test(map_backtracks, all(V == [1, 2])) :- list_to_rbtree([a-[1, 2]], T), rb_map(T, [L, X]>>member(X, L), U), rb_lookup(a, V, U).

:- end_tests(rbtrees).
