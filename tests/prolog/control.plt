% Control constructs, compiled and called, and the machine's own services.

digit(1).
digit(2).
digit(3).

cut_in_branch(X) :- digit(X), ( X > 1 -> ! ; true ).
cut_in_branch(last).

cut_in_condition(X) :- ( digit(X), !, X > 1 -> true ; X = else ).

soft(L, X) :- ( member(X, L) *-> true ; X = none ).

bound_in_one_arm(C, Y) :- ( C == a -> X = 1 ; C == b -> true ; X = f(Z), Z = 2 ), Y = g(X).

swap(0, A, B, A-B).
swap(N, A, B, R) :- N > 0, M is N - 1, swap(M, B, A, R).

sign(X, negative) :- X < 0.
sign(X, zero) :- X =:= 0.
sign(X, positive) :- X > 0.

blank([0, _, _], left).
blank([_, 0, _], middle).
blank([_, _, 0], right).

by_second(a, one).
by_second(b, two).
by_second(c, 1.5).
by_second(d, "text").

wide(A, B, C, D, E, F, G, H, I, J, [A, B, C, D, E, F, G, H, I, J]).
rotate(A, B, C, D, E, F, G, H, I, J, L) :- wide(J, A, B, C, D, E, F, G, H, I, L).

count_down(0, []) :- !.
count_down(N, [N|Ns]) :- M is N - 1, count_down(M, Ns).

total([], 0).
total([X|Xs], T) :- total(Xs, S), T is S + X.

deterministic(Goal) :- call_cleanup(Goal, Done = yes), Done == yes.

only_one(1) :- !.
only_one(_).

small:attr_unify_hook(Limit, Value) :- Value < Limit.

:- dynamic noted/1, seat/1.
note(X) :- assertz(noted(X)).
notes(L) :- findall(X, retract(noted(X)), L).

:- begin_tests(control).

test(cut_in_branch, L == [1, 2]) :- findall(X, cut_in_branch(X), L).
test(cut_in_condition, L == [else]) :- findall(X, cut_in_condition(X), L).
test(soft_cut, L == [a, b]) :- findall(X, soft([a, b], X), L).
test(soft_cut_else, L == [none]) :- findall(X, soft([], X), L).
test(arm_variables, L =@= [g(1), g(_), g(f(2))]) :- findall(Y, (member(C, [a, b, c]), bound_in_one_arm(C, Y)), L).
test(swapped_arguments, R == b-a) :- swap(3, a, b, R).
test(many_arguments, L == [j, a, b, c, d, e, f, g, h, i]) :- rotate(a, b, c, d, e, f, g, h, i, j, L).
test(guards_leave_no_choice, S == negative) :- deterministic(sign(-1, S)).
test(guards_on_floats, L == [positive]) :- findall(S, sign(0.5, S), L).
test(guards_on_expressions, L == [zero]) :- findall(S, sign(1 - 1, S), L).
test(index_inside_lists, P == left) :- deterministic(blank([0, 1, 2], P)).
test(index_on_any_argument, L == [a, c, d]) :-
    deterministic(by_second(A, one)), deterministic(by_second(B, 1.5)), by_second(C, "text"), L = [A, B, C].
test(called_cut_is_local, L == [1, 2, 3]) :- G = (digit(X), call(!)), findall(X, G, L).
test(called_cut_cuts, L == [1]) :- G = (digit(X), !), findall(X, G, L).
test(cut_bound_later, L == [1, 2, 3]) :- G = (Z = !, digit(X), Z), findall(X, G, L).
test(not_callable, E == type_error(callable, (fail, 1))) :- G = (fail, 1), catch(G, error(E, _), true).
test(catch_is_over_after_exit, B == outer) :-
    catch(( catch(digit(_), _, B = inner), throw(x) ), x, B = outer).
test(catch_is_back_on_redo, L == [1, caught]) :-
    findall(X, catch(( digit(X), ( X > 1 -> throw(x) ; true ) ), x, X = caught), L).
test(bag_dropped_by_exception, L == [1, 2, 3]) :-
    findall(X, ( digit(X), catch(findall(Y, ( digit(Y), Y > 1, throw(x) ), _), x, true) ), L).
test(cleanup_on_cut, L == [goal, cleanup, after]) :-
    call_cleanup(( digit(_), note(goal) ), note(cleanup)), !, note(after), notes(L).
test(cleanup_on_cut_then_failure, L == [cleanup]) :- ( \+ call_cleanup(digit(_), note(cleanup)) -> L = no ; notes(L) ).
test(cleanup_on_failure, L == [cleanup]) :- ( call_cleanup(fail, note(cleanup)) -> L = no ; notes(L) ).
test(cleanup_on_exception, L == [inner, outer, recovery]) :-
    catch(call_cleanup(call_cleanup(throw(x), note(inner)), note(outer)), x, note(recovery)), notes(L).
test(logical_update_view, L == [a, b]) :-
    assertz(seat(a)), assertz(seat(b)), findall(S, ( seat(S), retractall(seat(_)), assertz(seat(c)) ), L).
test(deep_recursion, T == 45150) :- count_down(300, L), total(L, T).
test(overflow_into_big, X == 1152921504606846976) :- A = 1152921504606846975, X is A + 1.
test(last_argument_blamed, E == type_error(evaluable, power/0)) :- X = money + power, catch(_ is X, error(E, _), true).
test(arguments_before_function, E == instantiation_error) :- X = size(_), catch(_ is X, error(E, _), true).
test(unknown_function, E == type_error(evaluable, size/1)) :- X = size(1), catch(_ is X, error(E, _), true).
test(cyclic_terms_unify, Y == X) :- X = f(X, X), Y = f(Y, f(Y, Y)), X = Y.
test(copy_keeps_cycles, Y == X) :- X = [a, b|X], findall(X, true, [Y]).
test(hook_runs_before_cut, R == yes) :- put_attr(X, small, 0), only_one(X), ( var(X) -> R = yes ; R = no ).
test(hook_decides_condition, R == no) :- put_attr(X, small, 5), ( X = 7 -> R = yes ; R = no ).
test(hook_decides_difference, R == yes) :- put_attr(X, small, 5), ( X \= 7 -> R = yes ; R = no ).
test(hook_filters_clauses, L == [1, 2]) :- put_attr(X, small, 3), findall(X, digit(X), L).

:- end_tests(control).
