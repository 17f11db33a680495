edge(a, b).
edge(b, c).
edge(c, a).
edge(c, d).

:- table left/2, right/2, double/2.
left(X, Y) :- edge(X, Y).
left(X, Z) :- left(X, Y), edge(Y, Z).
right(X, Y) :- edge(X, Y).
right(X, Z) :- edge(X, Y), right(Y, Z).
double(X, Y) :- edge(X, Y).
double(X, Z) :- double(X, Y), double(Y, Z).

:- table even/1, odd/1.
even(0).
even(N) :- odd(M), M < 6, N is M + 1.
odd(N) :- even(M), N is M + 1.

:- table fib/2.
fib(N, N) :- N < 2, !.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.

:- table difference//1.
difference(V) --> difference(A), [-], !, [B], { V is A - B }.
difference(V) --> [V].

:- table term/1.
term(f(X, X)).
term(f(_, _)).
term(f(Y, Y)).
term("text").
term(1.0).
term(1).
term(100000000000000000000).
term([g(a), g(a)]).
term([X, X]) :- X = g(a).

:- table same/2.
same(X, X).

% Each of these counts to 3, with its recursive call in another kind of place.
:- table through/2.
through(_, 0).
through(call, N) :- G = ( through(call, M), member(D, [1, 5]), !, N is M + D ), G, N < 4.
through(interpreted, N) :-
    G = ( Module = user, Module:through(interpreted, M), member(D, [1, 5]), !, N is M + D ), G, N < 4.
through(guard, N) :- guarded_step(N).
through(catch, N) :- catch(( through(catch, M), throw(got(M)) ), got(K), N is K + 1), N < 4.
through(maplist, N) :- maplist(through(maplist), [M]), M < 3, N is M + 1.
through(branch, N) :- ( fail -> true ; through(branch, M) ), ( M < 3 -> N is M + 1 ).
through(cut, N) :- Step = 1, through(cut, M), integer(M), !, stepped(M, Step, N).
through(outer_cut, N) :- earlier(outer_cut, M, Step), !, stepped(Step, M, N).
through(inner_cut, N) :- committed(inner_cut, M), M < 3, N is M + 1.
through(woken, N) :- put_attr(V, counting, M), V = go, M < 3, N is M + 1.
through(constrained, N) :- put_attr(V, below, 3), through(constrained, M), V = M, N is M + 1.

earlier(How, M, Step) :- through(How, M), Step is 2 - 1.
committed(How, N) :- through(How, M), M >= 0, !, stepped(M, 0, N).
guarded_step(N) :- $, through(guard, M), stepped(M, 1, N).
stepped(A, B, N) :- N is A + B, N < 4.

counting:attr_unify_hook(M, _) :- user:through(woken, M).
below:attr_unify_hook(Bound, Value) :- Value < Bound.

:- dynamic log/1.
noted(Event) :- assertz(log(Event)).
events(Events) :- findall(Event, retract(log(Event)), Events).

:- table noisy/1, settled/0.
noisy(X) :- noted(ran), member(X, [1, 2]).
settled.
settled :- noted(second_clause).

:- table fact/1 as dynamic.

% Runs the goal in hook/1 part of the way through.
:- dynamic hook/1.
:- table outer/1, inner/1.
outer(0).
outer(N) :- inner(N).
inner(N) :- outer(M), M < 3, N is M + 1, ( N =:= 2, retract(hook(Goal)) -> Goal ; true ).

:- table guarded/1, risky/1.
guarded(0).
guarded(N) :- catch(risky(N), oops, N = caught).
guarded(N) :- guarded(M), M == 0, N = 1.
risky(N) :- guarded(N).
risky(_) :- throw(oops).

:- table refused/2.
refused(_, 1).
refused(negation, 2) :- \+ refused(negation, _).
refused(tnot, 2) :- tnot(refused(tnot, 2)).
refused(condition, X) :- ( refused(condition, _) -> X = 2 ; X = 3 ).
refused(soft, X) :- ( refused(soft, _) *-> X = 2 ; X = 3 ).
refused(once, X) :- call(once, refused(once, X)).
refused(forall, 2) :- forall(refused(forall, X), X > 5).
refused(cut_fail, 2) :- own_not(refused(cut_fail, _)).
refused(called_condition, X) :- G = ( refused(called_condition, _) -> X = 2 ; X = 3 ), G.
refused(called_forall, 2) :- G = forall(refused(called_forall, X), X > 5), G.
refused(called_cut_fail, 2) :- G = ( refused(called_cut_fail, _), !, fail ; true ), G.
refused(interpreted_cut_fail, 2) :- G = ( M = user, M:refused(interpreted_cut_fail, _), !, fail ; true ), G.
refused(findall, L) :- findall(X, refused(findall, X), L).
refused(setof, L) :- setof(X, refused(setof, X), L).
refused(count, N) :- aggregate_all(count, refused(count, _), N).
refused(max, N) :- aggregate_all(max(X), refused(max, X), N).
refused(limit, X) :- limit(1, refused(limit, X)).
refused(cleanup, X) :- call_cleanup(refused(cleanup, X), true).

own_not(Goal) :- Goal, !, fail.
own_not(_).

:- table wins/1, unreached/1.
wins(N) :- member(Take, [1, 2]), Left is N - Take, Left >= 0, tnot(wins(Left)).
unreached(X) :- member(X, [a, b, c, d]), \+ left(X, a).

:- table best(_, min, max, first, last, sum).
best(Key, V, V, V, V, V) :- member(Key-V, [k-2, j-7, k-1, k-4, k-3]).

:- table reached(index, lattice(ord_union/3)), longest(po(longer/2)), shape(_, last).
reached(X, [Y]) :- edge(X, Y).
reached(X, Set) :- edge(X, Y), reached(Y, Set).
longest(List) :- member(List, [[a], [b, c], [d]]).
longer(Old, New) :- length(Old, A), length(New, B), A >= B.
shape(f(X), Value) :- member(Value, [old(X), new(X)]).

:- table elsewhere:left/2.
elsewhere:left(X, Y) :- elsewhere:left(Y, X).
elsewhere:left(1, 2).

:- table constrained/1.
constrained(X) :- put_attr(X, below, 3).

:- begin_tests(tabling).

test(left_recursion_in_order, all(Y == [b, c, a, d])) :- left(a, Y).
test(closures_agree, [forall(member(P, [left, right, double])), N == 12]) :-
    aggregate_all(count, call(P, _, _), N).
test(repeated_variable, set(X == [a, b, c])) :- right(X, X).
test(no_path, fail) :- double(d, _).
test(mutual_recursion, all(N == [0, 2, 4, 6])) :- even(N).
test(memo, F == 354224848179261915075) :- fib(100, F).
test(grammar_with_a_cut, all(V-Rest == [10-[-, 3, -, 2], 7-[-, 2], 5-[]])) :-
    phrase(difference(V), [10, -, 3, -, 2], Rest).
test(variants_count_once,
     L =@= [f(A, A), f(_, _), "text", 1.0, 1, 100000000000000000000, [g(a), g(a)]]) :-
    findall(T, term(T), L).
test(answers_share_variables, A == B) :- same(f(A), f(B)).
test(suspends_anywhere,
     [forall(member(How, [call, interpreted, guard, catch, maplist, branch, cut, outer_cut, inner_cut, woken,
                          constrained])),
      L == [0, 1, 2, 3]]) :-
    findall(N, through(How, N), L).
test(modules_have_their_own, all(X-Y == [1-2, 2-1])) :- elsewhere:left(X, Y).
test(clauses_stay_visible, all(B =@= [edge(a, b), ( left(a, Y), edge(Y, b) )])) :-
    clause(left(a, b), B).
test(property) :- predicate_property(left(_, _), tabled), \+ predicate_property(edge(_, _), tabled).

test(clauses_run_once, E == [ran]) :- abolish_all_tables, once(noisy(_)), noisy(_), !, events(E).
test(a_cut_leaves_a_whole_table, all(X == [1, 2])) :-
    abolish_all_tables, once(noisy(_)), events(_), noisy(X).
test(ground_calls_stop_at_an_answer, E == []) :- settled, events(E).
test(dynamic, [Before, Stale, After] == [[1], [1], [1, 2]]) :-
    assertz(user:fact(1)), findall(X, fact(X), Before),
    assertz(user:fact(2)), findall(X, fact(X), Stale),
    abolish_table_subgoals(fact(_)), findall(X, fact(X), After).
test(abolish_only_what_unifies, E == [ran]) :-
    abolish_all_tables, noisy(1), noisy(2), events(_),
    abolish_table_subgoals(noisy(2)), noisy(1), noisy(2), events(E).
test(untable, E == [ran, ran]) :-
    setup_call_cleanup(untable(noisy/1), ( noisy(2), noisy(2), events(E) ), table(user:noisy/1)).
test(abolish_while_consuming, all(Y == [b, c, a, d])) :-
    left(a, Y), abolish_all_tables, garbage_collect.
test(changes_while_filling,
     [ forall(member(Goal, [ abolish_all_tables, abolish_table_subgoals(inner(_)),
                             table(user:outer/1), ( untable(inner/1), table(user:inner/1) ) ])),
       L == [0, 1, 2, 3] ]) :-
    abolish_all_tables, assertz(user:hook(( Goal, garbage_collect ))), findall(N, outer(N), L).
test(exception_leaves_no_table, Outer-Inner == [0, 1, 2, 3]-[1, 2, 3]) :-
    abolish_all_tables, assertz(user:hook(throw(oops))),
    catch(( outer(_), fail ), oops, true),
    findall(N, inner(N), Inner), findall(N, outer(N), Outer).
test(exception_inside_a_group, all(N == [0, caught, 1])) :- guarded(N).

test(stratified_tnot, all(N == [1, 2, 4, 5])) :- between(0, 6, N), wins(N).
test(stratified_negation, all(X == [d])) :- unreached(X).
test(tnot_needs_a_table, error(permission_error(tnot, non_tabled_procedure, edge/2))) :-
    tnot(user:edge(a, b)).
test(recursion_through_negation,
     [ forall(member(How, [negation, tnot, condition, soft, once, forall, cut_fail,
                           called_condition, called_forall, called_cut_fail, interpreted_cut_fail])),
       error(permission_error(negate, incomplete_table, refused/2)) ]) :-
    refused(How, _).
test(recursion_through_aggregation,
     [ forall(member(How, [findall, setof, count, max, limit, cleanup])),
       error(permission_error(_, incomplete_table, refused/2)) ]) :-
    refused(How, _).

test(modes, all(T == [k-[1, 4, 2, 3, 10], j-[7, 7, 7, 7, 7]])) :-
    best(K, Min, Max, First, Last, Sum), T = K-[Min, Max, First, Last, Sum].
test(lattice, Set == [a, b, c, d]) :- reached(a, Set).
test(partial_order, List == [b, c]) :- longest(List).
test(values_share_with_keys, K-V =@= f(X)-new(X)) :- shape(K, V).
test(moded_argument_is_a_result, error(uninstantiation_error([]))) :- longest([]).

test(constrained_answer, error(type_error(free_of_attvar, constrained(_)))) :- constrained(_).
test(constrained_call, error(type_error(free_of_attvar, left(_, a)))) :-
    put_attr(X, below, 3), left(X, a).
test(cyclic_call) :-
    X = f(X), catch(( same(X, _), fail ), error(type_error(acyclic_term, _), _), true).
test(unknown_mode, error(domain_error(tabled_mode, least))) :- table(p(least)).
test(unknown_option, error(domain_error(table_option, fast))) :- table(p/1 as fast).
test(incremental, error(unsupported(_))) :- table(p/1 as incremental).
test(built_in, error(permission_error(modify, static_procedure, _))) :- table(atom/1).
test(current_table, true(Calls == [seen(1), seen(2)])) :-
    table(seen/1), assertz(seen(_)), seen(2), seen(1),
    findall(G, (current_table(G, _), G = seen(_)), Found), msort(Found, Calls).
test(listing, true(Plain-Moded == true-true)) :-
    table((shown/1, least(min))), assertz(shown(1)), assertz(least(1)),
    with_output_to(string(P), listing(shown/1)), with_output_to(string(M), listing(least/1)),
    ( sub_string(P, _, _, _, "shown/1 as variant.\n") -> Plain = true ; Plain = P ),
    ( sub_string(M, _, _, _, "% tabled using answer subsumption\n") -> Moded = true ; Moded = M ).

:- end_tests(tabling).
