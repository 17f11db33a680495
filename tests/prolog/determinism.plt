twice(1).
twice(2).
twice(2).

:- det((declared/2, count_down/1, tabled_inside/1, digits//0)).
declared(X, seen(X)) :- twice(X).
count_down(N) :- ( N =:= 0 -> true ; M is N - 1, count_down(M) ).
tabled_inside(Xs) :- setof(X, reach(X), Xs).
digits --> [1].

:- table reach/1.
reach(X) :- $(reach_from(X)).
reach(1).
reach_from(2).

guarded(X, Y) :- member(Y, [a, b]), $, twice(X).
guarded(_, c).
ends_in_guard(X) :- member(X, [a, b]), $ .
sum_down(0, Sum, Sum) :- !.
sum_down(N, Sum0, Sum) :- Term = f(N), $, arg(1, Term, K), M is K - 1, Sum1 is Sum0 + N, sum_down(M, Sum1, Sum).
guard_then_cut(X) :- $, member(X, [a, b]), !.
guard_inside(X, Y) :- ( $, twice(X) ), Y = done.
marked(X) :- $twice(X), atomic(X).

:- begin_tests(determinism).

test(declared, Y == seen(1)) :- declared(1, Y).
test(declared_choice, error(determinism_error(declared/2, det, nondet, property), context(declared/2, _))) :- declared(2, _).
test(declared_failure, error(determinism_error(declared/2, det, fail, property))) :- declared(3, _).
test(grammar_rule, error(determinism_error(digits/2, det, fail, property))) :- phrase(digits, [2]).
test(later_failure_is_no_error, fail) :- declared(1, _), fail.
test(recursion) :- count_down(20).
test(around_tables, Xs == [1, 2]) :- tabled_inside(Xs).
test(guard_cuts, all(Y == [a])) :- guarded(1, Y).
test(guard_choice, error(determinism_error(guarded/2, det, nondet, guard))) :- guarded(2, _).
test(guard_failure, error(determinism_error(guarded/2, det, fail, guard))) :- guarded(3, _).
test(last_guard, all(X == [a])) :- ends_in_guard(X).
test(guard_keeps_variables, Sum == 55) :- sum_down(10, 0, Sum).
test(cut_after_a_guard, all(X == [a])) :- guard_then_cut(X).
test(guard_before_more_goals, Y == done) :- guard_inside(1, Y).
test(goal) :- marked(1).
test(goal_choice, error(determinism_error(twice(2), det, nondet, goal))) :- marked(2).
test(goal_failure, error(determinism_error(twice(3), det, fail, goal))) :- marked(3).
test(exception_passes, throws(ball)) :- $throw(ball).
test(cut_stays_inside, all(X == [1, 2])) :- member(X, [1, 2]), $((member(_, [a, b]), !)).

:- end_tests(determinism).
