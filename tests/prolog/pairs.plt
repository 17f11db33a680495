:- begin_tests(pairs).

test(pairs_keys_values, true([K, V] == [[a, b], [1, 2]])) :- pairs_keys_values([a-1, b-2], K, V).
test(pairs_keys_values_2, true([P, V] =@= [[a-V1], [V1]])) :- pairs_keys_values(P, [a], V).
test(pairs_keys_fails, fail) :- pairs_keys([a], _).
test(pairs_values, true(P =@= [_-1])) :- pairs_values(P, [1]).
test(group_pairs_by_key, true(G == [a-[1], b-[2], a-[3, 4]])) :-
    group_pairs_by_key([a-1, b-2, a-3, a-4], G).
test(transpose_pairs, true(T == [0-c, 1-b, 1-a])) :- transpose_pairs([b-1, a-1, c-0], T).
test(map_list_to_pairs, true(P == [1-[a], 0-[]])) :- map_list_to_pairs(length, [[a], []], P).

:- end_tests(pairs).
