% Lists of Key-Value pairs.

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs has the given Keys and Values, in order.
%  ?- pairs_keys_values(P, [a, b], [1, 2]), P == [a-1, b-2].
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%! pairs_keys(?Pairs, ?Keys)
%  Keys are the keys of Pairs, in order.
%  ?- pairs_keys([a-1, b-2], K), K == [a, b].
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

%! pairs_values(?Pairs, ?Values)
%  Values are the values of Pairs, in order.
%  ?- pairs_values([a-1, b-2], V), V == [1, 2].
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a Key-Values pair for each run of Pairs with identical keys. Sort Pairs first.
%  ?- group_pairs_by_key([a-1, a-2, b-3], G), G == [a-[1, 2], b-[3]].
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    leading_values(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

leading_values(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Others], Next == Key
    ->  Values = [Value|More], leading_values(Others, Key, More, Rest)
    ;   Values = [], Rest = Pairs
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Transposed has a Value-Key pair for each Key-Value in Pairs, sorted on Value.
%  ?- transpose_pairs([a-2, b-1], T), T == [1-b, 2-a].
transpose_pairs(Pairs, Transposed) :- swap_sides(Pairs, Swapped), keysort(Swapped, Transposed).

swap_sides([], []).
swap_sides([Key-Value|Pairs], [Value-Key|Swapped]) :- swap_sides(Pairs, Swapped).

%! map_list_to_pairs(:KeyOf, +Values, -Pairs)
%  Pairs gives each of Values the key that call(KeyOf, Value, Key) finds.
%  ?- map_list_to_pairs(atom_length, [ab, c], P), P == [2-ab, 1-c].
map_list_to_pairs(KeyOf, Values, Pairs) :- add_keys(Values, KeyOf, Pairs).

add_keys([], _, []).
add_keys([Value|Values], KeyOf, [Key-Value|Pairs]) :-
    call(KeyOf, Value, Key),
    add_keys(Values, KeyOf, Pairs).
