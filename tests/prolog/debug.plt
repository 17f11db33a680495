:- begin_tests(debug).

test(assertion, true(X =@= _)) :- assertion(member(X, [1, 2])).
test(debug) :- debug(quiet, "~w", [too, many]).
test(debugging_fails, fail) :- nodebug(quiet), debugging(quiet).

:- end_tests(debug).
