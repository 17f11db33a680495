% library(assoc) as a table of frequencies.

tally(0, _, _, Table, Table) :- !.
tally(N, Range, Seed, Table0, Table) :-
    Next is Seed * 48271 mod 2147483647,
    Key is Next mod Range,
    (   get_assoc(Key, Table0, Count0)
    ->  Count is Count0 + 1
    ;   Count = 1
    ),
    put_assoc(Key, Table0, Count, Table1),
    N1 is N - 1,
    tally(N1, Range, Next, Table1, Table).

main(N) :-
    Range is N // 4 + 1,
    empty_assoc(Empty),
    tally(N, Range, 1, Empty, Table),
    assoc_to_list(Table, Pairs),
    list_to_assoc(Pairs, Copy),
    assoc_to_values(Copy, Counts),
    max_list(Counts, Most),
    length(Counts, Keys),
    write(Keys-Most), nl.
