% A teacher's tests for a first sheet of exercises. grading_submission.pl answers it.

parent(ann, bob).
parent(bob, cat).
parent(bob, dan).

:- begin_tests(sheet).

test(size, true(N == 3)) :- size([a, b, c], N).
test(backwards, true(L == [3, 2, 1])) :- backwards([1, 2, 3], L).
test(backwards_twice) :- numlist(1, 50, L), backwards(L, R), backwards(R, L).
test(ordered, forall(member(L, [[], [2, 1], [3, 1, 2, 1]]))) :- ordered(L, S), msort(L, S).
test(factorial, true(F == 3628800)) :- factorial(10, F).
test(factorial_of_atom, error(type_error(_, _))) :- factorial(ten, _).
test(ancestor, set(A == [ann, bob])) :- ancestor(A, dan).
test(not_an_ancestor, fail) :- ancestor(cat, _).

:- end_tests(sheet).
