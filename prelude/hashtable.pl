% Hash tables that are changed in place, until backtracking.
% A table is ht(Count, Size, Buckets). Each of the Size buckets is a list of Key-Value, or unbound.

%! ht_new(-Table)
%  Table is a new, empty hash table.
%  ?- ht_new(T), ht_size(T, 0).
ht_new(ht(0, 4, Buckets)) :- functor(Buckets, buckets, 4).

%! ht_is_hashtable(@Term)
%  Term is a hash table.
%  ?- ht_new(T), ht_is_hashtable(T), \+ ht_is_hashtable([]).
ht_is_hashtable(Term) :-
    nonvar(Term), Term = ht(Count, Size, Buckets),
    integer(Count), compound(Buckets), functor(Buckets, buckets, Size).

%! ht_size(+Table, -Count)
%  Table has Count keys.
%  ?- ht_pairs(T, [a-1]), ht_size(T, N), N == 1.
ht_size(ht(Count, _, _), Count).

%! ht_get(+Table, +Key, -Value)
%  Key has Value in Table.
%  ?- ht_pairs(T, [a-1]), ht_get(T, a, V), V == 1.
ht_get(Table, Key, Value) :- \+ ht_size(Table, 0), entry(Table, Key, _-Found), Value = Found.

%! ht_put(+Table, +Key, +Value)
%  Gives Key this value, in place of any other.
%  ?- ht_new(T), ht_put(T, a, 1), ht_put(T, a, 2), ht_pairs(T, [a-2]).
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

%! ht_put(+Table, +Key, +Value, +IfNew, -Old)
%  As ht_put/3. Old is the value that Key had, or else IfNew.
%  ?- ht_new(T), ht_put(T, a, [1|Old], [], Old), ht_get(T, a, V), V == [1].
ht_put(Table, Key, Value, IfNew, Old) :-
    (   ht_update(Table, Key, Found, Value)
    ->  Old = Found
    ;   Old = IfNew, add(Table, Key, Value)
    ).

%! ht_put_new(+Table, +Key, +Value)
%  Adds Key with Value. Fails if Table has Key.
%  ?- ht_new(T), ht_put_new(T, a, 1), \+ ht_put_new(T, a, 2).
ht_put_new(Table, Key, Value) :- \+ entry(Table, Key, _), add(Table, Key, Value).

%! ht_update(+Table, +Key, -Old, +New)
%  Replaces the value Old of Key by New, which may be bound later. Fails if Table lacks Key.
%  ?- ht_pairs(T, [a-1]), ht_update(T, a, Old, New), New is Old + 1, ht_get(T, a, 2).
ht_update(Table, Key, Old, New) :-
    ht_del(Table, Key, Old), add(Table, Key, New).

%! ht_del(+Table, +Key, -Value)
%  Removes Key, which has Value.
%  ?- ht_pairs(T, [a-1]), ht_del(T, a, 1), ht_size(T, 0).
ht_del(Table, Key, Value) :-
    bucket(Table, Key, Slot, Bucket),
    without(Bucket, Key, Found, Rest),
    Value = Found,
    Table = ht(Count, _, Buckets),
    setarg(Slot, Buckets, Rest),
    Fewer is Count - 1,
    setarg(1, Table, Fewer).

%! ht_gen(+Table, ?Key, ?Value)
%  Enumerates the keys of Table and their values, in no particular order.
%  ?- ht_pairs(T, [a-1]), ht_gen(T, K, V), K-V == a-1.
ht_gen(Table, Key, Value) :- entries(Table, Entries), member(Key-Value, Entries).

%! ht_pairs(?Table, ?Pairs)
%  Pairs is the list of each Key-Value in Table, sorted by key. An unbound Table is made from Pairs.
%  ?- ht_pairs(T, [b-2, a-1]), ht_pairs(T, Pairs), Pairs == [a-1, b-2].
ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list(pair), Pairs), ht_new(Table), maplist(put_pair(Table), Pairs)
    ;   entries(Table, Entries), keysort(Entries, Pairs)
    ).

put_pair(Table, Key-Value) :- ht_put(Table, Key, Value).

%! ht_keys(+Table, -Keys)
%  Keys is the sorted list of the keys of Table.
%  ?- ht_pairs(T, [b-2, a-1]), ht_keys(T, Keys), Keys == [a, b].
ht_keys(Table, Keys) :- entries(Table, Entries), pairs_keys(Entries, Unsorted), sort(Unsorted, Keys).

bucket(ht(_, Size, Buckets), Key, Slot, Bucket) :-
    term_hash(Key, Known),
    (   nonvar(Known) -> Hash = Known
    ;   var(Key) -> instantiation_error(Key)
    ;   functor(Key, Name, _), term_hash(Name, Hash)
    ),
    Slot is Hash mod Size + 1,
    arg(Slot, Buckets, Stored),
    ( var(Stored) -> Bucket = [] ; Bucket = Stored ).

entry(Table, Key, Entry) :- bucket(Table, Key, _, Bucket), in_bucket(Bucket, Key, Entry).

in_bucket([First|Rest], Key, Entry) :-
    ( First = Other-_, Other == Key -> Entry = First ; in_bucket(Rest, Key, Entry) ).

without([Entry|Entries], Key, Value, Rest) :-
    (   Entry = Other-Found, Other == Key
    ->  Value = Found, Rest = Entries
    ;   Rest = [Entry|More], without(Entries, Key, Value, More)
    ).

add(Table, Key, Value) :-
    Table = ht(Count, Size, _),
    ( Count < Size -> true ; grow(Table) ),
    place(Table, Key-Value),
    More is Count + 1,
    setarg(1, Table, More).

place(Table, Entry) :-
    Entry = Key-_,
    bucket(Table, Key, Slot, Bucket),
    arg(3, Table, Buckets),
    setarg(Slot, Buckets, [Entry|Bucket]).

grow(Table) :-
    entries(Table, Entries),
    arg(2, Table, Size),
    Larger is 4 * Size,
    functor(Buckets, buckets, Larger),
    setarg(2, Table, Larger),
    setarg(3, Table, Buckets),
    maplist(place(Table), Entries).

entries(ht(_, _, Buckets), Entries) :- Buckets =.. [_|All], include(nonvar, All, Lists), append(Lists, Entries).
