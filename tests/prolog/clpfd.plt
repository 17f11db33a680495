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
clpfd:run_propagator(spy(X, Log), _) :- fd_dom(X, D), arg(1, Log, Ds), setarg(1, Log, [D|Ds]).

spy(X, Log) :- clpfd:make_propagator(spy(X, Log), Propagator), clpfd:init_propagator(X, Propagator).

% The residual goals of Term, in terms of its own variables.
shown(Term, Goals) :-
    copy_term(Term, Copy, Qualified),
    Copy = Term,
    maplist([Goal, Plain]>>strip_module(Goal, _, Plain), Qualified, Goals).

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

% The order of labeling by domain size depends on these domains, which are SWI-Prolog's.
:- begin_tests(clpfd_pruning).

pruned(X + Y #= 10, [X, Y], [1..2\/4..9, 1..9], [1..2\/4..9, 1..6\/8..9]).
pruned((Y #= X + 5, X #\= 3), [X, Y], [1..9, 0..20], [1..2\/4..9, 6..14]).
pruned((Y #= X + 5, X #\= 3, X #\= 1), [X, Y], [1..9, 0..20], [2\/4..9, 7\/9..14]).
pruned((all_different([Z, X]), all_different([W, X]), Y #= X + 1, W #= Z + 3, Z = 1),
       [X, Y], [1..9, 1..9], [2..3\/5..8, 3..4\/6..9]).
pruned(2*X + 4*Y #= Z, [X, Y, Z], [2..12, 0..7, 3..9], [2..4, 0..1, 4..8]).
pruned(X mod Y #= Z, [X, Y, Z], [0..24, 0..8, 3..36], [0..24, 1..8, 3..36]).
pruned(X mod 12 #= Z, [X, Z], [2..3\/5..10, 2..21], [2..3\/5..10, 2..3\/5..10]).
pruned(X mod 8 #= Z, [X, Z], [3..7\/9..11, 0..2], [9..10, 0..2]).
pruned(X rem Y #= Z, [X, Y, Z], [0..24, 0..8, 3..36], [0..24, 1..8, 3..7]).
pruned(X // Y #= Z, [X, Y, Z], [0..24, 0..8, 3..36], [0..24, 1..8, 3..24]).
pruned(X // Y #= 6, [X, Y], [2..34, 2..7], [12..34, 2..7]).
pruned(6 // Y #= Z, [Y, Z], [1..10, 0..1], [1..10, 0..1]).
pruned(8 // Y #= Z, [Y, Z], [0..9, 2..28], [1..4, 2..8]).
pruned(X ^ Y #= Z, [X, Y, Z], [2..4, 2..10, 3..28], [2..4, 2..10, 4..28]).
pruned(3 ^ Y #= Z, [Y, Z], [0..8, 2..14], [0..2, 2..9]).
pruned(0 ^ Y #= Z, [Y, Z], [1..5, 0..30], [1..5, 0..0]).
pruned(X >> Y #= Z, [X, Y, Z], [0..24, 0..8, 3..36], [0..24, 0..8, 3..36]).
pruned(max(X, Y) #= Z, [X, Y, Z], [1..5, 0..1, 5..18], [1..5, 0..1, 5..5]).
pruned(max(2, Y) #= Z, [Y, Z], [2..4, 3..4], [2..4, 3..4]).
pruned(max(X, 6) #= Z, [X, Z], [1..7, 1..6\/9..14], [1..6, 6..6]).
pruned(abs(X - 2) #= 1, [X], [1..3], [1..3]).
pruned(abs(X - Y) #> 2, [X, Y], [1..2, 1..9], [1..2, 1..9]).
pruned((abs(X - Y) #> 2, X = 5), [Y], [1..9], [1..2\/8..9]).
pruned(abs(5 - X) #>= 50, [X], [-99..99], [-99.. -45\/55..99]).
pruned(serialized([X, 4], [3, 3]), [X], [0..9], [0..9]).
pruned(serialized([X, Y], [3, 3]), [X, Y], [0..9, 0..1], [3..9, 0..1]).

% SWI-Prolog leaves these infinite.
pruned(X mod Y #= Z, [X, Y, Z], [2..26, 1..7, inf..sup], [2..26, 1..7, 0..6]).
pruned(X ^ Y #= Z, [X, Y, Z], [1..3, 0..2, inf..sup], [1..3, 0..2, 1..9]).
pruned(2 ^ Y #= Z, [Y, Z], [inf..sup, 1..1000], [0..9, 1..512]).
pruned(X // Y #= 3, [X, Y], [1..20, inf..sup], [3..20, 1..6]).

test(domains, [forall(pruned(Goal, Xs, Before, Expected)), After == Expected]) :-
    maplist(in, Xs, Before), call(Goal), maplist(fd_dom, Xs, After).

degrees(Z #= max(X, Y), [X, Y, Z], [2, 2, 3]).
degrees(element(X, [Y, 2, 3], Z), [X, Y, Z], [4, 2, 3]).
degrees(serialized([X, Y, Z], [1, 2, 3]), [X, Y, Z], [2, 2, 2]).
degrees(lex_chain([[X, Y], [Z, W]]), [X, Y, Z, W], [1, 0, 2, 1]).
degrees(X #< Y + 20, [X, Y], [1, 1]).
degrees(X #= Y, [X, Y], [0, 0]).

test(degrees, [forall(degrees(Goal, Xs, Expected)), Degrees == Expected]) :-
    Xs ins 1..9, call(Goal), maplist(fd_degree, Xs, Degrees).

:- end_tests(clpfd_pruning).

:- begin_tests(clpfd_residual_goals).

test(bounded_sum, Gs =@= [X in 1..5, X+Y #= A, Y in 1..5, A in 2..7]) :-
    [X, Y] ins 1..5, X + Y #=< 7, shown(X-Y, Gs).
test(reified_sum, Gs =@= [X in 1..5, X+1 #= A, Y in 1..5, Y #>= A #<==> B, B in 0..1, A in 2..6]) :-
    [X, Y] ins 1..5, X #< Y #<==> B, shown(X-Y-B, Gs).
test(reified_remainder, Gs =@= [X in 0..9, X mod 2 #= A, B in 0..1, A #= 0 #<==> B, A in 0..1]) :-
    X in 0..9, X mod 2 #= 0 #<==> B, shown(X-B, Gs).
test(long_reified_sum, N == 22) :-
    length(Xs, 20), Xs ins 0..1, foldl([X, S, S+X]>>true, Xs, 0, Sum), Sum #= 3 #<==> B,
    shown(Xs-B, Gs), length(Gs, N).
test(nested, Gs =@= [Y*Z #= A, A+1 #= X]) :- X #= Y*Z + 1, shown(X-Y-Z, Gs).
test(extreme, Gs == [X #>= Y, X #= max(Y, Z), X #>= Z]) :- X #= max(Y, Z), shown(X-Y-Z, Gs).
test(distance, Gs == [abs(X-Y) #>= 2]) :- abs(X - Y) #> 1, shown(X-Y, Gs).
test(apart_already, Gs == [X in 1..3, Y in 5..7]) :- X in 1..3, Y in 5..7, X #\= Y, shown(X-Y, Gs).
test(linear_first, Gs == [X #=< Y + -1, X*Y #= Z]) :- X #< Y, X*Y #= Z, shown(X-Y-Z, Gs).
test(known_order, Gs == [Y #=< X + -1]) :- zcompare(>, X, Y), shown(X-Y, Gs).
test(own_propagator, Gs == [Y in 1..5, even(Y)]) :-
    X in 1..5, even(X), copy_term(X, Y, [clpfd:Domain|Own]), Gs = [Domain|Own].

:- end_tests(clpfd_residual_goals).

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
test(own_propagator_sees_each_change, Log == log([5..5, 2\/4..9, 1..2\/4..9])) :-
    X in 1..9, Log = log([]), spy(X, Log), X #\= 3, X #> 1, X #> 0, X = 5.
test(own_propagator_follows_aliases, Last == 4..9) :-
    Y in 1..9, X in 1..9, Log = log([]), spy(X, Log), X = Y, Y #> 3, Log = log([Last|_]).
test(ragged, fail) :- transpose([[1, 2], [3]], _).
test(repeated_key, error(domain_error(gcc_unique_key_pairs, _))) :-
    global_cardinality([_], [1-_, 1-_]).
test(sum_relation, error(domain_error(scalar_product_relation, =))) :- sum([_], =, 1).
test(sum_of_expressions, error(type_error(integer, _))) :- sum([_+1], #=, 1).

:- end_tests(clpfd_globals).

:- begin_tests(clpfd_labeling).

solutions(Options, Solutions) :-
    X in 1..3, Y in 2..3, findall(X-Y, labeling(Options, [X, Y]), Solutions).

diagonals(Q, Up, Down, Row, Next) :- Up #= Q + Row, Down #= Q - Row, Next is Row + 1.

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
test(upto_in, all(X-D-N == [1-(2..3)-4, 2-(1\/3)-4, 3-(1..2)-4])) :-
    [X, Y] ins 1..3, Z in 1..2, X #\= Y, labeling([upto_in(N)], [Z, X, Y]), fd_dom(Y, D).
test(upto_in_leaves_the_free) :- X in 1..3, labeling([upto_in], [X]), var(X).
test(ff_over_diagonals, Qs == [1, 4, 7, 3, 8, 2, 5, 9, 6]) :-
    length(Qs, 9), Qs ins 1..9,
    foldl(diagonals, Qs, Ups, Downs, 1, _),
    maplist(all_different, [Qs, Ups, Downs]),
    once(call_nth(labeling([ff], Qs), 4)).
test(infinite, error(instantiation_error)) :- X #> 0, label([X]).
test(open_objective, error(instantiation_error)) :- [X, Y] ins 1..3, labeling([min(Y)], [X]).
test(unknown_option, error(domain_error(labeling_option, fast))) :- labeling([fast], []).
test(clash, error(domain_error(consistent_labeling_options, [up, down]))) :- labeling([up, down], []).

:- end_tests(clpfd_labeling).
