% A head that repeats a variable is skipped for different constants. The first call decides on that
% test, and later calls of every other kind go through it.

among(X, [X|_]).
among(X, [_|Xs]) :- among(X, Xs).

value(Key, [Key-Value|_], Value).
value(Key, [_|Pairs], Value) :- value(Key, Pairs, Value).

:- begin_tests(selection).

test(constants_first, all(X == [b, b])) :- X = b, among(X, [a, b, 1, f(b), b]).
test(unbound_element, all(X == [a, f(b)])) :- \+ among(c, [a]), among(X, [a, f(b)]).
test(unbound_item, all(Y == [b])) :- \+ among(c, [a]), among(b, [a, Y]).
test(partial_list, L = [a, b|_]) :- \+ among(c, [a]), L = [a|_], once(among(b, L)).
test(compounds_and_boxes, N == 3) :-
    \+ among(c, [a]),
    aggregate_all(count, ( member(X, [f(_), 1.0, "s"]), among(X, [1, f(a), s, "s", 1.0]) ), N).
test(constrained_item, all(Y == [b])) :- \+ among(c, [a]), dif(Y, a), member(X, [a, b]), among(X, [Y]).
test(deep_twin, all(V == [1, 3])) :- value(k, [j-0, k-1, k, g(j, 2), k-3], V).
test(library_member, all(Y == [b])) :- \+ member(c, [a, b]), member(b, [a, Y, 1]).

:- end_tests(selection).
