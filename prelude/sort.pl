% Sorting by a comparison of the caller's own.

%! predsort(:Compare, +List, -Sorted)
%  Sorts by call(Compare, Order, A, B), where Order is <, > or =. Of equal elements one is kept.
%  ?- predsort([O, A, B]>>compare(O, B, A), [1, 3, 2, 3], L), L == [3, 2, 1].
predsort(Compare, List, Sorted) :-
    ( is_list(List) -> true ; must_be(list, List) ),
    length(List, Count),
    sort_front(Count, Compare, List, _, Found),
    !,
    Sorted = Found.

% Sorts the first Count elements of List by merging its halves.
sort_front(Count, Compare, List, Rest, Sorted) :-
    (   Count > 1
    ->  Half is Count // 2, Others is Count - Half,
        sort_front(Half, Compare, List, Middle, Front),
        sort_front(Others, Compare, Middle, Rest, Back),
        merge_runs(Front, Back, Compare, Sorted)
    ;   Count =:= 1
    ->  List = [X|Rest], Sorted = [X]
    ;   Rest = List, Sorted = []
    ).

merge_runs(Front, Back, Compare, Merged) :-
    (   Front = [X|Xs], Back = [Y|Ys]
    ->  call(Compare, Order, X, Y),
        (   Order = (<) -> Merged = [X|More], merge_runs(Xs, Back, Compare, More)
        ;   Order = (>) -> Merged = [Y|More], merge_runs(Front, Ys, Compare, More)
        ;   Order = (=), Merged = [X|More], merge_runs(Xs, Ys, Compare, More)
        )
    ;   Front == [] -> Merged = Back
    ;   Merged = Front
    ).

%! locale_sort(+Atoms, -Sorted)
%  Sorts text by character code, whatever the locale, and keeps duplicates.
%  ?- locale_sort([b, a], L), L == [a, b].
locale_sort(Atoms, Sorted) :-
    map_list_to_pairs(atom_codes, Atoms, Pairs), keysort(Pairs, InOrder), pairs_values(InOrder, Sorted).
