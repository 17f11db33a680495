loop :- loop.

leaf.
twig :- leaf.
branch :- twig.

nat(0).
nat(s(N)) :- nat(N).

edge(a, b). edge(b, a). edge(b, c). edge(c, d).

path(X, X, [X]).
path(X, Z, [X|Path]) :- edge(X, Y), path(Y, Z, Path).

first(X) :- member(X, [1, 2]), !.
first(3).

late :- loop.
late.

depths(Goal, Limit, Results) :- findall(Result, call_with_depth_limit(Goal, Limit, Result), Results).
counts(Goal, Limit, Results) :- findall(Result, call_with_inference_limit(Goal, Limit, Result), Results).

:- use_module(library(time)).
:- begin_tests(limits).

test(time_runs_out, throws(time_limit_exceeded)) :- call_with_time_limit(0.01, loop).
test(time_in_a_built_in, throws(time_limit_exceeded)) :- call_with_time_limit(0.01, sleep(1000)).
test(no_time, throws(time_limit_exceeded)) :- call_with_time_limit(0, true).
test(time_is_once, all(X == [1])) :- call_with_time_limit(1000, member(X, [1, 2])).
test(outer_time, throws(time_limit_exceeded(outer))) :-
    call_with_time_limit(0.01, call_with_time_limit(1000, loop, inner), outer).
test(inner_time, Which == inner) :-
    call_with_time_limit(1000, catch(call_with_time_limit(0.01, loop, inner), time_limit_exceeded(Which), true), outer).
test(alarm_is_gone) :-
    catch(ignore(call_with_time_limit(0.02, fail)), time_limit_exceeded, true),
    catch(call_with_time_limit(0.02, throw(ball)), _, true),
    catch(call_with_time_limit(0.02, true), time_limit_exceeded, true),
    sleep(0.04).
test(time_cleans_up, How == exception(time_limit_exceeded)) :-
    catch(setup_call_catcher_cleanup(true, call_with_time_limit(0.01, loop), Why, nb_setval(how, Why)), _, true),
    nb_getval(how, How).

test(inferences_run_out, Rs == [inference_limit_exceeded]) :- counts(loop, 100, Rs).
test(inferences_are_exact, Short-Enough == [inference_limit_exceeded]-[!]) :-
    counts(branch, 2, Short), counts(branch, 3, Enough).
test(inferences_for_each_solution, Rs == [true, true, true, true, true, true, true, true, !]) :-
    counts(member(_, [1, 2, 3, 4, 5, 6, 7, 8, 9]), 3, Rs).
test(inferences_after_a_solution, Rs == [true, inference_limit_exceeded]) :- counts(( true ; loop ), 100, Rs).
test(inferences_of_a_failure, Rs == []) :- counts(fail, 100, Rs).
test(inferences_stop_at_the_exit, nondet) :-
    call_with_inference_limit(member(_, [1, 2]), 5, true), numlist(1, 50, L), reverse(L, _).
test(inner_inferences, Inner-Outer == inference_limit_exceeded-(!)) :-
    call_with_inference_limit(call_with_inference_limit(loop, 10, Inner), 1000, Outer).
test(outer_inferences, Rs == [inference_limit_exceeded]) :-
    counts(( call_with_inference_limit(loop, 1000000000, _), loop ), 100, Rs).
test(negative_limit, error(domain_error(not_less_than_zero, -1))) :- call_with_inference_limit(true, -1, _).

test(depth_of_each_solution, Rs == [1, 2, 3, depth_limit_exceeded]) :- depths(nat(_), 3, Rs).
test(depth_of_a_failure, Rs == []) :- depths(edge(d, _), 3, Rs).
test(depth_after_a_branch_was_cut_off, Rs == [6]) :- depths(late, 5, Rs).
test(depth_with_a_cut, all(X == [1])) :- call_with_depth_limit(first(X), 9, _).
test(depth_in_the_library, Rs == [2, 3, 4]) :- depths(member(_, [a, b, c]), 9, Rs).
test(depth_in_control, Rs == [[7], [4], [4], [4], [8]]) :-
    maplist([G, R]>>depths(G, 20, R),
            [findall(x, branch, _), once(branch), catch(branch, _, true), ( leaf, branch ), bagof(x, branch, _)], Rs).
test(depth_is_deterministic, R == 3) :- call_with_depth_limit(branch, 9, R).
test(deepening, Limit-Path == 4-[a, b, c, d]) :-
    between(1, inf, Limit),
    call_with_depth_limit(path(a, d, Path), Limit, Result), Result \== depth_limit_exceeded, !.

:- end_tests(limits).
