:- use_module(library('clp/bounds')).

:- begin_tests(bounds).

test(list_in_range, all(L == [[2, 1], [3, 1], [3, 2]])) :- L = [X, Y], N = 4, L in 1..N-1, X #> Y, label(L).
test(division_truncates, all(X == [4, 5])) :- X in 1..7, X / 2 #= 2, indomain(X).
test(connectives, all(L == [[1, 2], [2, 1], [2, 2]])) :-
    L = [X, Y], L in 1..2, #\ (X #= 3) #/\ (X #= 1 #=> Y #= 2), label(L).
test(only_the_optimum, all(L == [[3, 1]])) :- L = [X, _], L in 1..3, sum(L, #=, 4), labeling([max(X)], L).

:- end_tests(bounds).
