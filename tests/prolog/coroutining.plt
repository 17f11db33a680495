goals(Term, Goals) :- copy_term(Term, Copy, Goals), Copy = Term.

note(Item) :- b_getval(notes, Notes), b_setval(notes, [Item|Notes]).

notes(Goal, Notes) :- b_setval(notes, []), call(Goal), b_getval(notes, Newest), reverse(Newest, Notes).

even:attr_unify_hook(_, Value) :- 0 is Value mod 2.
even:attribute_goals(X, [even(X)|Goals], Goals).

:- begin_tests(dif).

test(identical, fail) :- dif(f(X), f(X)).
test(distinct) :- dif(f(X), g(X)), \+ attvar(X).
test(later, all(X == [b])) :- dif(X, a), member(X, [a, b]).
test(aliased, fail) :- dif(X, Y), X = Z, Y = Z.
test(aliased_through_others, fail) :- dif(X, Y), dif(A, 1), dif(B, 2), X = A, Y = B, A = B.
test(aliased_with_many, forall(member(Order, [X-Y, Y-X]))) :-
    Order = Old-New, dif(Old, a), dif(New, a), numlist(1, 20, Ns), maplist(dif(X), Ns),
    \+ \+ ( X = Y, Y \= 20, X \= a, X = b ),
    dif(X, Y), X \= Y.
test(both_at_once, fail) :- dif(X, Y), X-Y = a-a.
test(last_argument, fail) :- dif(f(X, Y), f(1, 2)), X = 1, Y = 2.
test(numbers_of_two_types) :- dif(X, 1), X = 1.0.
test(cyclic, fail) :- dif(X, Y), X = f(X), Y = f(f(Y)).
test(in_a_condition, R == no) :- dif(X, a), ( X = a -> R = yes ; R = no ).
test(copied, fail) :- dif(X, a), copy_term(X, Y), Y = a.
test(collected, fail) :- findall(X, dif(X, a), [a]).
test(settled_variables_are_plain) :- dif(f(X, Y), f(1, 2)), X = 2, \+ attvar(Y).
test(pairs_shown, Gs == [dif(f(Z, W), f(X, Y))]) :- dif(X-Y, Z-W), goals([X, Y, Z, W], Gs).
test(shown, Gs == [dif(X, a), dif(X, b), dif(Y, X)]) :-
    dif(a, X), dif(X, b), dif(Y, X), goals(X-Y, Gs).
test(shown_as_a_unifier, Gs == [dif(f(X, Z), f(a, c))]) :-
    dif([X, Y, Z], [a, b, c]), Y = b, goals(X-Z, Gs).
test(shown_after_a_binding, Gs == [dif(1, Y)]) :- dif(X, Y), X = 1, goals(Y, Gs).
test(entailed_by_aliasing, Gs == []) :- dif(f(X, Y), f(1, 2)), X = Y, goals(X, Gs).

% Whatever the order of the bindings, dif/2 fails exactly when its terms have become identical, and
% the goals that it shows allow the same bindings.
test(agrees_with_identity, forall(between(1, 60, Seed))) :-
    set_random(seed(Seed)),
    length(Xs, 4),
    maplist(random_term(2, Xs), [A, B]),
    random_member(Left-Right, [A-B, Xs-[A, B, a, b], f(A, B)-f(B, A)]),
    copy_term(Xs-Left-Right, Plain-PlainLeft-PlainRight),
    (   dif(Left, Right) -> bind_all(Xs, Plain, PlainLeft-PlainRight) ; Left == Right ).

random_term(Depth, Xs, Term) :-
    (   Depth > 0, maybe(0.4)
    ->  Below is Depth - 1, Term = f(A, B), maplist(random_term(Below, Xs), [A, B])
    ;   random_member(Term, [a, b|Xs])
    ).

bind_all(Xs, Plain, Left-Right) :-
    term_variables(Plain, Free),
    copy_term(Xs, Shown, Goals),
    maplist(call, Goals),
    (   Free == []
    ->  true
    ;   random_member(X, Free),
        (   unifiable(Left, Right, Bindings), maybe(0.8)
        ->  random_member(Binding, Bindings)
        ;   random_member(Value, [a, b|Free]), Binding = (X = Value)
        ),
        call(Binding),
        copy_term(Plain, Copy),
        copy_term(Plain, Other),
        (   Left == Right
        ->  Xs \= Copy, Shown \= Other
        ;   Xs = Copy, Shown = Other, bind_all(Xs, Plain, Left-Right)
        )
    ).

:- end_tests(dif).

:- begin_tests(freeze).

test(bound, N == [a]) :- notes(freeze(1, note(a)), N).
test(in_order, N == [first, a, b]) :-
    notes((freeze(X, note(a)), freeze(Y, note(b)), X = Y, note(first), X = 1), N).
test(failing, fail) :- freeze(X, fail), X = 1.
test(several_solutions, all(Y == [1, 2])) :- freeze(X, member(Y, [1, 2])), X = go.
test(frozen, G == (dif(X, Y), freeze(X, m:g(Z)))) :- dif(X, Y), freeze(X, m:g(Z)), frozen(f(X), G).
test(nothing_frozen, G == true) :- frozen(_, G).

:- end_tests(freeze).

:- begin_tests(when).

test(ground, N == [half, a]) :-
    notes((when(ground(X-Y), note(a)), X = f(Z), Y = 1, note(half), Z = 2), N).
test(either_runs_once, N == [a]) :- notes((when((nonvar(X) ; nonvar(Y)), note(a)), X-Y = 1-2), N).
test(both, N == [half, a]) :-
    notes((when((nonvar(X), nonvar(Y)), note(a)), Y = 1, note(half), X = 1), N).
test(decided_by_aliasing, N == [a]) :- notes((when(?=(X, Y), note(a)), X = Y), N).
test(decided_by_a_clash, N == [a]) :- notes((when(?=(f(_, Y), f(1, 2)), note(a)), Y = 3), N).
test(shown, Gs == [when(nonvar(Y), m:g)]) :- when((nonvar(X), nonvar(Y)), m:g), X = 1, goals(Y, Gs).
test(unbound, error(instantiation_error)) :- when((nonvar(_), _), true).
test(no_condition, error(domain_error(when_condition, (nonvar(_) ; foo)))) :-
    when((nonvar(_) ; foo), true).
test(endless, error(type_error(expression, _))) :- C = (nonvar(_), C), when(C, true).

:- end_tests(when).

:- begin_tests(attributes).

test(own_hook, all(X == [2])) :- put_attr(X, even, true), member(X, [1, 2, 3]).
test(own_goals, Gs == [even(X)]) :- put_attr(X, even, true), goals(X, Gs).
test(no_goals, Gs == [put_attr(X, odd, 1)]) :- put_attr(X, odd, 1), goals(X, Gs).
test(copy_is_plain) :- dif(X, a), copy_term(X, Y, _), \+ attvar(Y), attvar(X).
test(residue, N == 2) :- call_residue_vars((freeze(_, fail), dif(_, a), dif(X, a), X = b), Vs), length(Vs, N).
test(no_new_residue, Vs == []) :- dif(_, a), call_residue_vars(true, Vs).
test(nested_residue, Vs == [X]) :- call_residue_vars(call_residue_vars(dif(X, a), _), Vs).
test(variants_have_the_same_attributes) :-
    freeze(X, a), freeze(Y, a), freeze(Z, b),
    X =@= Y, X \=@= Z, X \=@= _, f(_) \=@= f(X).
test(variables_in_attributes_are_renamed_too) :-
    put_attr(X, m, f(A, X)), put_attr(Y, m, f(B, Y)),
    X-A =@= Y-B, X-A \=@= Y-A.
test(subsumes_term_runs_hooks) :-
    dif(X, a), subsumes_term(f(X), f(b)), \+ subsumes_term(f(X), f(a)), subsumes_term(_, X), attvar(X).
test(subsumes_term_notices_what_hooks_bind) :- freeze(X, Y = 1), \+ subsumes_term(f(X, _), f(a, Y)).
test(memberchk_wakes_the_tail, L == [1, 2]) :- freeze(L, L = [1, 2]), memberchk(2, [0|L]).

:- end_tests(attributes).
