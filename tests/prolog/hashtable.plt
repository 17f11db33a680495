:- begin_tests(hashtable).

test(grows, Pairs == Expected) :-
    numlist(1, 20, Keys), pairs_keys_values(Expected, Keys, Keys), ht_pairs(Table, Expected),
    ht_size(Table, 20), ht_pairs(Table, Pairs).
test(undone_by_backtracking, Pairs == [a-1]) :-
    ht_pairs(Table, [a-1]),
    \+ \+ ( foldl([Key, T, T]>>ht_put(T, Key, 2), [a, b, c, d, e, f], Table, _), ht_del(Table, a, 2) ),
    ht_pairs(Table, Pairs).
test(keys_are_compared_not_unified, fail) :- ht_pairs(Table, [f(_)-1, 1-1]), ( ht_get(Table, f(a), _) ; ht_get(Table, 1.0, _) ).
test(unbound_value_is_shared, V == 1) :- ht_new(Table), ht_put(Table, a, X), ht_put(Table, a, _, none, V), X = 1.
test(unbound_key, error(instantiation_error)) :- ht_new(Table), ht_put(Table, _, 1).

:- end_tests(hashtable).
