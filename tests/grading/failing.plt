% One failure of each kind.

half(N, Half) :- Half is N // 2.

:- begin_tests(half).

test(right, true(X == 2)) :- half(4, X).
test(wrong, true(X == 3)) :- half(5, X), write(working).
test(goal) :-
    half(6, X),
    member(X, [1, 2]).
test(raises) :- half(_, _).
test(succeeds, fail) :- half(2, _).
test(answers, all(X == [0, 2])) :- member(N, [1, 3]), half(N, X).
test(no_error, error(type_error(_, _))) :- half(2, _).
test(cases, forall(member(N, [2, 3]))) :- half(N, X), N =:= 2 * X.
test(asserted) :- half(2, X), assertion(X > 1).
test(caught) :- catch(assertion(fail), _, true).
test(choice) :- member(_, [a, b]).
test(later, blocked('not written')) :- fail.
test(halts) :- halt.

:- end_tests(half).
