% The exercise is to write predicates that the library has too.

:- begin_tests(own).

test(last, true(X == c)) :- last([a, b, c], X).
test(delete, true(Rest == [b])) :- once(delete(a, [a, b], Rest)).
test(both, true(X == a)) :- once(delete(b, [a, b], Rest)), last(Rest, X).

:- end_tests(own).
