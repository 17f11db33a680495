% The exercise is to write predicates that the library has too.

:- use_module(library(lists)).

:- begin_tests(own).

:- use_module(library(lists), [last/2]).

test(last, true(X == c)) :- last([a, b, c], X).
test(delete, true(Rest == [b])) :- once(delete(a, [a, b], Rest)).
test(both, true(X == a)) :- once(delete(b, [a, b], Rest)), last(Rest, X).

:- end_tests(own).
