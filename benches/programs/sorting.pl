% The library's sorts, and a merge sort, on one long list.

randoms(0, _, []) :- !.
randoms(N, Seed, [X|Xs]) :-
    Next is Seed * 48271 mod 2147483647,
    X is Next mod 100000,
    N1 is N - 1,
    randoms(N1, Next, Xs).

merge_sort([], []) :- !.
merge_sort([X], [X]) :- !.
merge_sort(List, Sorted) :-
    halve(List, Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    merge_lists(SortedLeft, SortedRight, Sorted).

halve([], [], []).
halve([X|Xs], [X|Left], Right) :- halve(Xs, Right, Left).

merge_lists([], Ys, Ys) :- !.
merge_lists(Xs, [], Xs) :- !.
merge_lists([X|Xs], [Y|Ys], [X|Zs]) :- X =< Y, !, merge_lists(Xs, [Y|Ys], Zs).
merge_lists(Xs, [Y|Ys], [Y|Zs]) :- merge_lists(Xs, Ys, Zs).

descending(Order, X, Y) :- compare(Order, Y, X).

keyed(X, Key-item(X)) :- Key is X mod 1000.

main(N) :-
    randoms(N, 1, List),
    msort(List, Sorted),
    merge_sort(List, Sorted),
    predsort(descending, List, Descending),
    sort(0, @>, List, Descending),
    maplist(keyed, List, Pairs),
    keysort(Pairs, ByKey),
    last(ByKey, Last),
    length(Descending, Distinct),
    write(Last-Distinct), nl.
