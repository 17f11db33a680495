:- begin_tests(thread).

test(concurrent_maplist, true(X == a)) :- concurrent_maplist(member, [X], [[a, b]]).
test(concurrent_maplist_fails, fail) :- concurrent_maplist(atom, [a, 1]).
test(concurrent_forall_fails, fail) :- concurrent_forall(member(X, [1, 2]), X > 1).

:- end_tests(thread).
