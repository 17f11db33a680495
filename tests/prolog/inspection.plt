:- begin_tests(inspection).

test(functor_builds, T =@= f(_, _)) :- functor(T, f, 2).
test(functor_makes_a_list_cell, T =@= [_|_]) :- functor(T, '[|]', 2).
test(functor_of_a_number, N/A == 1.5/0) :- functor(1.5, N, A).
test(functor_needs_an_atom, error(type_error(atom, 1.5))) :- functor(_, 1.5, 1).
test(functor_refuses_no_arguments, error(domain_error(compound_non_zero_arity, f()))) :- functor(f(), _, _).
test(functor_too_large, error(resource_error(_))) :- functor(_, f, 100000000000).
test(functor_with_type, T == f()) :- functor(T, f, 0, compound).
test(arg_enumerates, all(N-A == [1-a, 2-b])) :- arg(N, f(a, b), A).
test(arg_out_of_range, fail) :- arg(0, f(a), _) ; arg(2, f(a), _).
test(univ_builds, T == f(a, X)) :- T =.. [f, a, X].
test(univ_fills_a_partial_list, Rest == [b]) :- f(a, b) =.. [f, a|Rest].
test(univ_of_nothing, error(domain_error(non_empty_list, []))) :- _ =.. [].
test(copy_keeps_sharing, C =@= f(X, _, X)) :- copy_term(f(Y, _, Y), C).
test(copy_shares_ground_parts) :- G = g(a), copy_term(f(_, G), f(_, C)), same_term(G, C).
test(copy_of_many_variables) :- length(L, 100), copy_term(L, C), C =@= L, term_variables(L-C, Vs), length(Vs, 200).
test(copy_of_a_cycle) :- T = f(T, X), copy_term(T, C), C = f(f(_, Y), Z), Y == Z, Y \== X.
test(copy_keeps_attributes, V == 1) :- put_attr(X, m, 1), copy_term(f(X), f(Y)), X \== Y, get_attr(Y, m, V).
test(copy_some_variables) :- length(L, 100), copy_term([X], X-L, [Y], Z-M), Y == Z, Y \== X, M == L.
test(setarg_is_undone, T == f(a)) :- functor(T, f, 1), arg(1, T, a), \+ \+ setarg(1, T, b).
test(setarg_needs_a_compound, error(type_error(compound, 1))) :- setarg(1, 1, b).
test(nb_setarg_lasts, T == f(g(2))) :- duplicate_term(f(a), T), forall(member(X, [1, 2]), nb_setarg(1, T, g(X))).
test(nb_setarg_of_constants, T-L == f(a, 2)-[x|y]) :-
    duplicate_term(f(a, b)-[c], T-L), I = 2,
    forall(member(X, [1, 2]), nb_setarg(I, T, X)), \+ \+ ( nb_setarg(1, L, x), nb_setarg(I, L, y) ).
test(nb_setarg_out_of_range, [forall(member(I, [0, 3])), fail]) :- T = f(a, b), nb_setarg(I, T, c).
test(nb_setarg_by_a_name, error(type_error(integer, a))) :- T = f(a), nb_setarg(a, T, c).
test(variables_in_order, Vs == [X, Y, Z]) :- term_variables(f(g(X, Y), X, Z), Vs).
test(singletons_in_shared_parts, Vs == [Y]) :- G = g(_), term_singletons(f(G, G, Y), Vs).
test(attvars_in_attributes, Vs == [X, Y]) :- put_attr(Y, m, 1), put_attr(X, m, Y), term_attvars(f(X, _), Vs).
test(numbervars_singletons, T == f('$VAR'(0), '$VAR'('_'), '$VAR'(0))) :-
    T = f(X, _, X), numbervars(T, 0, 1, [singletons(true)]).
test(numbervars_refuses_attributes, error(type_error(free_of_attvar, _))) :- put_attr(X, m, 1), numbervars(f(X), 0, _).
test(subsumes_binds_nothing) :- subsumes_term(f(X, _), f(a, b)), var(X).
test(subsumes_needs_distinct_variables, fail) :- subsumes_term(f(X, X), f(_, _)).
test(unifiable, Bs == [Y = 2, X = 1]) :- unifiable(f(X, Y), f(1, 2), Bs).
test(hash_ignores_sharing, H1 == H2) :- G = g(1.5, "s"), term_hash(f(G, G), H1), term_hash(f(g(1.5, "s"), g(1.5, "s")), H2).
test(hash_of_a_cycle) :- T = f(T), term_hash(T, H), integer(H).
test(sha1_tells_types_apart) :- maplist(variant_sha1, [1, '1', "1", 1.0, [], '[]'], Hs), sort(Hs, Set), length(Set, 6).
test(factorized_cycle, S-Sub =@= V-[V = f(V)]) :- T = f(T), term_factorized(T, S, Sub).
test(many_variables_out_of_order, Found == Expected) :-
    length(Old, 20), length(Young, 20), reverse(Old, Reversed),
    term_variables(f(Young, Reversed, Old, Young), Found),
    append(Young, Reversed, Expected).
test(cycle_anywhere, forall(permutation([f(_), Term, _, 1.5], Arguments))) :-
    Term =.. [g|Arguments],
    cyclic_term(Term).

test(univ_name_before_rest, error(type_error(atom, f(a)))) :- _ =.. [f(a), b|_].

:- end_tests(inspection).
