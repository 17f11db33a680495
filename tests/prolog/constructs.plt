% Control constructs that are called as terms. Each shape is compiled once and shared by its instances.

halved(Goal, X, Y) :- Goal = ( integer(X), Y is X // 2 ).

% A conjunction of Count unifications, in a shape that no other Count gives.
chain(0, X, X, true) :- !.
chain(Count, X, Z, ( Step, Rest )) :-
    ( Count mod 2 =:= 0 -> Step = ( Y = X ) ; Step = ( Y is X + 0 ) ),
    Half is Count // 2,
    chain(Half, Y, Z, Rest).

long(0, Goal, Goal) :- !.
long(N, Last, ( true, Goal )) :- M is N - 1, long(M, Last, Goal).

in_a:where(a).
in_b:where(b).

own:forall(Left, Right) :- Left == ( a, b ), Right == ( 1 < 2 + 3 ).

:- begin_tests(constructs).

test(instances_share_nothing, Ys == [2, 4]) :- findall(Y, ( member(X, [4, 9]), halved(G, X, Y), G ), Ys).
test(shapes_differ_by_module, all(W == [a, b])) :- member(M, [in_a, in_b]), call(M:( true, where(W) )).
test(inner_module, W == b) :- G = ( true, in_b:where(W) ), in_a:G.
test(cut_is_local, all(X-Y == [1-a, 2-a])) :- member(X, [1, 2]), G = ( member(Y, [a, b]), ! ; Y = c ), G.
test(later_cut_stays_in_its_goal, all(X == [1, 2])) :- G = ( Cut = !, member(X, [1, 2]), Cut ), G.
test(later_condition_is_no_condition, all(X == [1, 2])) :- G = ( If = ( true -> X = 1 ), ( If ; X = 2 ) ), G.
test(deep_expression, X == 15) :- G = ( true, X is 1 + (2 + (3 + (4 + 5))) ), G.
test(unknown_function, error(type_error(evaluable, foo/1))) :- G = ( true, _ is 1 + foo(2) ), G.
test(not_callable, error(type_error(callable, ( fail, 1 )))) :- G = ( fail, 1 ), G.
test(too_long_for_a_shape, all(X == [1])) :- long(200, ( member(X, [1, 2]), ! ), G), G.
test(cyclic, R == inference_limit_exceeded) :- G = ( true, G ), call_with_inference_limit(G, 100, R).
test(own_definition_gets_the_terms) :- G = forall(( a, b ), 1 < 2 + 3), own:G.
test(later_definition_reaches_a_shape, [forall(member(Goal, [forall(fail, a), not(fail), nb_setarg(1, f(a), b)]))]) :-
    G = later:( true, Goal ), G, assertz(later:( Goal :- fail )), \+ G.
test(shapes_have_an_owner_with_no_clauses, error(permission_error(modify, static_procedure, _))) :-
    assertz(system:call(own)).
test(privileged, error(permission_error(access, private_procedure, _))) :- G = ( true, '$$cut'(0) ), system:G.
test(wakes_goals, fail) :- freeze(X, fail), G = ( X = 1, throw(too_late) ), G.
test(atoms_outlive_a_collection, all(X == [1, 2])) :-
    member(X, [1, 2]), atom_concat(made_, up, Name), G = ( true ; Name ), once(G), garbage_collect_atoms.
test(more_shapes_than_are_kept, Sum == 300) :-
    aggregate_all(sum(Y), ( between(1, 300, Count), chain(Count, 1, Y, G), G ), Sum).

:- end_tests(constructs).
