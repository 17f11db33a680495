:- begin_tests(counting).

refuses_one:attr_unify_hook(_, Value) :- Value \== 1.

test(length_extends, L =@= [a, _, _]) :- L = [a|_], length(L, 3).
test(length_enumerates, Ns == [1, 2, 3]) :- findall(N, limit(3, length([a|_], N)), Ns).
test(length_of_itself, fail) :- length(L, L).
test(length_of_a_cycle, error(type_error(list, _))) :- L = [a|L], length(L, _).
test(length_negative, error(domain_error(not_less_than_zero, -1))) :- length(_, -1).
test(memberchk_undoes_failed_tries, X == 2) :- memberchk(f(X, X), [f(1, 2), f(2, 2)]).
test(memberchk_extends, L =@= [a, b|_]) :- L = [a|_], memberchk(b, L).
test(memberchk_runs_hooks, X == 2) :- put_attr(X, refuses_one, true), memberchk(X, [1, 2]).
test(between_ends_without_a_choice, X == 3) :- between(1, 3, X), X > 2.
test(between_empty, fail) :- between(2, 1, _).
test(between_unbounded, X == 5) :- between(1, inf, X), X > 4, !.
test(between_into_big_integers, all(X == [9223372036854775807, 9223372036854775808])) :-
    between(9223372036854775807, 9223372036854775808, X).
test(between_checks_its_value, error(type_error(integer, a))) :- between(1, 2, a).
test(succ_of_nothing, fail) :- succ(_, 0).
test(succ_past_small_integers, X == 1152921504606846976) :- succ(1152921504606846975, X).
test(succ_negative, error(domain_error(not_less_than_zero, -1))) :- succ(-1, _).
test(plus_backwards, X == -2) :- plus(X, 5, 3).
test(divmod_by_zero, error(evaluation_error(zero_divisor))) :- divmod(1, 0, _, _).
test(negative_root, R/M == -3/ -1) :- nth_integer_root_and_remainder(3, -28, R, M).

:- end_tests(counting).
