:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

quotient(X, Y, Z) :- Z #= X // Y.
power(X, Y, Z) :- X ^ Y #= Z.
below(X, Y) :- X #< Y + 1.

even(X) :-
    clpfd:make_propagator(even(X), Propagator),
    clpfd:init_propagator(X, Propagator),
    clpfd:trigger_once(Propagator).

:- multifile clpfd:run_propagator/2.
clpfd:run_propagator(even(X), State) :- ( integer(X) -> clpfd:kill(State), 0 =:= X mod 2 ; true ).

:- begin_tests(clpfd_arithmetic).

test(forwards, F == 15511210043330985984000000) :- once(factorial(25, F)).
test(backwards, all(N == [5])) :- factorial(N, 120).
test(big_backwards, N == 22) :- once(factorial(N, 1124000727777607680000)).
test(no_such_factorial, fail) :- factorial(_, 7).
test(square_root, D == -12\/12) :- X * X #= 144, fd_dom(X, D).
test(cube_root, X == -3) :- X^3 #= -27.
test(logarithm, X == 100) :- 2^X #= 2^100.
test(big_domain, all(X == [100000000000000000001, 100000000000000000002])) :-
    X #> 10^20, X #< 10^20 + 3, label([X]).
test(word_boundary, X == 9223372036854775808) :- X #= Y + 1, Y = 9223372036854775807.
test(shift_keeps_holes, D == 3\/5\/7) :- X in 1\/3\/5, Y #= X + 2, fd_dom(Y, D).
test(sum_keeps_holes_at_the_end, D == 3\/5\/7) :- X in 1\/3\/5, X + Y + Z #= 10, Z = 2, fd_dom(Y, D).
test(parity, fail) :- 2*_ + 4*_ #= 5.
test(equality_unifies, X == Y) :- X #= Y + Z, Z = 0.
test(aliasing_fails, fail) :- X #< Y, X = Y.
test(aliasing_intersects, D == 3..5) :- X in 1..5, Y in 3..9, X = Y, fd_dom(X, D).
test(propagation_ends) :- X #> 0, X #< Y, Y #< X.
test(division_by_zero, fail) :- quotient(1, 0, _).
test(divisor, X == 3) :- 10 // X #= 3.
test(negative_divisor, D == -5.. -4) :- 10 // X #= -2, fd_dom(X, D).
test(shift_back, X == 3) :- X << 2 #= 12.
test(shift_bounds, D == 1..8) :- N in 0..3, X #= 1 << N, fd_dom(X, D).
test(magnitude_is_a_domain, Gs == [clpfd:(Y in -2..2)]) :- abs(X) #< 3, copy_term(X, Y, Gs).
test(negative_exponent, fail) :- power(2, -1, _).
test(negative_exponent_of_one, Z == -1) :- power(-1, -3, Z).
test(expression_at_run_time, Z == 3) :- quotient(5 + 2, 2, Z).
test(result_is_expression) :- quotient(7, 2, 1 + 2).
test(float, error(domain_error(clpfd_expression, 1.0))) :- below(1.0, 2).
test(float_result, error(domain_error(clpfd_expression, 3.0))) :- quotient(7, 2, 3.0).
test(slash, error(domain_error(clpfd_expression, 6/2))) :- _ #= 6/2.
test(cyclic, error(domain_error(clpfd_expression, _))) :- X = X + 1, _ #= X.
test(bound_to_atom, error(type_error(integer, a))) :- X in 1..3, X = a.

:- end_tests(clpfd_arithmetic).

:- begin_tests(clpfd_domains).

test(empty, fail) :- _ in 3..1.
test(complement, D == inf..0\/4..sup) :- X in \ (1..3), fd_dom(X, D).
test(listed, D == 1..2\/9) :- X in {9, 1, 2}, fd_dom(X, D).
test(wide, [Min, Max, Size] == [-500, 500, 1000]) :-
    X in -500..500, X #\= 0, fd_inf(X, Min), fd_sup(X, Max), fd_size(X, Size).
test(unconstrained, D-Size == (inf..sup)-sup) :- fd_dom(X, D), fd_size(X, Size), \+ fd_var(X).
test(integer, D == 3..3) :- fd_dom(3, D).
test(unbound_end, error(instantiation_error)) :- _ in 1.._.
test(bad_end, error(domain_error(clpfd_domain, sup..inf))) :- _ in sup..inf.
test(not_a_list, error(type_error(list, a))) :- a ins 1..3.
test(not_an_integer, error(type_error(integer, a))) :- [a] ins 1..3.

:- end_tests(clpfd_domains).

:- begin_tests(clpfd_copies).

test(copy_is_independent, X-Y-Z == 1-3-4) :-
    X in 1..5, W #= X + 1, copy_term(X-W, Y-Z), X = 1, Y = 3.
test(findall_keeps_constraints, all(L == [[1, 2], [1, 3], [2, 3]])) :-
    findall([X, Y], ([X, Y] ins 1..3, X #< Y), [L]), label(L).
test(ball_keeps_constraints, D == 4..sup) :- catch((X #> 3, throw(b(X))), b(Y), fd_dom(Y, D)).
test(assert_drops_constraints, [cleanup(retractall(kept(_)))]) :-
    X in 1..3, assertz(kept(X)), kept(Y), Y = 7.

:- end_tests(clpfd_copies).

:- begin_tests(clpfd_reification).

test(hole_decides, B == 0) :- X in 1\/3, X #= 2 #<==> B.
test(listed_values, D == 1\/3) :- X #= 1 #\/ X #= 3, fd_dom(X, D).
test(undefined_is_false, B == 0) :- _ // 0 #\= _ #<==> B.
test(divisor_may_be_zero, all(Y-B == [0-0, 1-1])) :- Y in 0..1, 4 // Y #= 4 #<==> B, label([Y]).
test(tuples, B == 0) :- tuples_in([[X, Y]], [[1, 2], [3, 4]]) #<==> B, X = 1, Y = 4.
test(order_found, O == (>)) :- zcompare(O, X, 3), X #> 3.
test(order_imposed, D == inf..2) :- zcompare(O, X, 3), O = (<), fd_dom(X, D).
test(orders_shared, P == (<)) :- zcompare(O, X, 0), zcompare(P, Y, 0), O = P, X = -1, Y \= 0.
test(order_shown, Gs == [clpfd:zcompare(P, A, B)]) :- zcompare(O, X, Y), copy_term(O-X-Y, P-A-B, Gs).
test(not_reifiable, error(domain_error(clpfd_reifiable_expression, 2))) :- 2 #<==> _.

:- end_tests(clpfd_reification).

:- begin_tests(clpfd_globals).

test(all_different_is_lazy) :- [X, Y, Z] ins 1..2, all_different([X, Y, Z]).
test(all_distinct_is_not, fail) :- [X, Y, Z] ins 1..2, all_distinct([X, Y, Z]).
test(all_distinct_wide, D == 2..999) :-
    [X, Y] ins 1\/1000, Z in 1..1000, all_distinct([X, Y, Z]), fd_dom(Z, D).
test(element, D == 10\/30) :- element(I, [10, 20, 30], X), I #\= 2, fd_dom(X, D).
test(circuits, N == 24) :- length(L, 5), circuit(L), aggregate_all(count, label(L), N).
test(magic_series, all(L == [[1, 2, 1, 0], [2, 0, 2, 0]])) :-
    L = [A, B, C, D], global_cardinality(L, [0-A, 1-B, 2-C, 3-D]), label(L).
test(cumulative, Starts == [0, 3, 0]) :-
    Starts = [A, B, C], Starts ins 0..9,
    cumulative([task(A, 3, _, 1, _), task(B, 2, _, 2, _), task(C, 2, _, 1, _)], [limit(2)]),
    once(label(Starts)).
test(counter_from_sequence, N == 7) :-
    automaton([p(3), p(4)], p(V), [0, 0], [source(a), sink(a)], [arc(a, 0, a, [C+V])], [C], [0], [N]).
test(own_propagator, all(X == [2, 4])) :- X in 1..5, even(X), label([X]).
test(ragged, fail) :- transpose([[1, 2], [3]], _).
test(repeated_key, error(domain_error(gcc_unique_key_pairs, _))) :-
    global_cardinality([_], [1-_, 1-_]).
test(sum_relation, error(domain_error(scalar_product_relation, =))) :- sum([_], =, 1).
test(sum_of_expressions, error(type_error(integer, _))) :- sum([_+1], #=, 1).

:- end_tests(clpfd_globals).

:- begin_tests(clpfd_labeling).

solutions(Options, Solutions) :-
    X in 1..3, Y in 2..3, findall(X-Y, labeling(Options, [X, Y]), Solutions).

test(ff, L == [1-2, 2-2, 3-2, 1-3, 2-3, 3-3]) :- solutions([ff], L).
test(down, L == [3-3, 3-2, 2-3, 2-2, 1-3, 1-2]) :- solutions([down], L).
test(max_chooses_again, L == [3-3, 3-2, 2-3, 1-3, 2-2, 1-2]) :- solutions([max, down], L).
test(enum_stays, L == [3-3, 3-2, 2-3, 2-2, 1-3, 1-2]) :- solutions([max, down, enum], L).
test(two_objectives, all(X-Y == [2-2, 1-2, 2-1, 1-1])) :-
    [X, Y] ins 1..2, labeling([max(X+Y), min(X)], [X, Y]).
test(others_are_narrowed, D == 3..5) :-
    [X, Y] ins 1..2, Z in 1..5, Z #> X + Y, once(label([X, Y])), fd_dom(Z, D).
test(by_chance, S == [1-2, 1-3, 2-2, 2-3, 3-2, 3-3]) :-
    solutions([random_variable(1), random_value(2)], L), msort(L, S), L \== S.
test(infinite, error(instantiation_error)) :- X #> 0, label([X]).
test(open_objective, error(instantiation_error)) :- [X, Y] ins 1..3, labeling([min(Y)], [X]).
test(unknown_option, error(domain_error(labeling_option, fast))) :- labeling([fast], []).
test(clash, error(domain_error(consistent_labeling_options, [up, down]))) :- labeling([up, down], []).

:- end_tests(clpfd_labeling).
