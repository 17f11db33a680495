:- begin_tests(database).

:- dynamic fact/1, (pair/2, rule//1), [listed/0].
:- dynamic tagged/1 as volatile.

fixed(1).
fixed(2) :- fact(_).

kind([], Kind) => Kind = empty.
kind([X, X|_], Kind) => Kind = twins.
kind([X|_], Kind), X > 0 => Kind = positive.

test(declared, fail) :- fact(_) ; pair(_, _) ; rule(_, _, _) ; listed ; tagged(_).
test(bad_declaration, error(type_error(predicate_indicator, fact))) :- dynamic(fact).
test(protected, error(permission_error(modify, static_procedure, _))) :- dynamic(write/1).
test(assert_static, error(permission_error(modify, static_procedure, _))) :- assertz(fixed(3)).
test(retract_library_name, [forall(member(Fact, [time(_), visible(_), name(_, _), last(_, _)])), fail]) :- retract(Fact).
test(retract_protected, error(permission_error(modify, static_procedure, _))) :- retract(write(_)).
test(retract_static, error(permission_error(_, _, _))) :- retract(fixed(1)).
test(read_static, all(X == [1, 2])) :- clause(fixed(X), _).

test(variable_goal, Body == (a, \+ call(G))) :- assertz((runs(X) :- a, \+ X)), clause(runs(G), Body).

test(abolish,  error(existence_error(procedure, _))) :- assertz(gone(1)), abolish(gone/1), Goal = gone(_), call(Goal).
test(abolish_and_assert, all(X == [2])) :- assertz(again(1)), abolish(again, 1), assertz(again(2)), clause(again(X), true).
test(abolish_protected, error(permission_error(modify, static_procedure, _))) :- abolish(write/1).
test(abolish_type, error(type_error(integer, a))) :- abolish(f/a).

test(current) :- current_predicate(fixed/1), current_predicate(fact/1), current_predicate(rule//1).
test(not_current, fail) :- current_predicate(fixed/2) ; current_predicate(nowhere/_).
test(arities, set(N == [1, 2])) :- assertz(many(a)), assertz(many(a, b)), current_predicate(many/N).
test(current_module_of, all(M == [db_home])) :- assertz(db_home:only_here), current_predicate(M:only_here/0).
test(current_head, Head =@= fixed(_)) :- once(current_predicate(fixed, Head)).
test(current_type, error(type_error(_, _))) :- current_predicate(4).

test(properties) :-
    predicate_property(fixed(_), number_of_clauses(2)), predicate_property(fixed(_), number_of_rules(1)),
    predicate_property(fixed(_), static), predicate_property(fixed(_), line_count(6)),
    predicate_property(fact(_), dynamic), \+ predicate_property(fixed(_), built_in).
test(built_in) :- predicate_property(write(_), built_in), predicate_property((_, _), built_in).
test(library) :- predicate_property(append(_, _, _), imported_from(lists)), \+ predicate_property(append(_, _, _), built_in).
test(undefined, fail) :- predicate_property(nowhere, defined).
test(any_head, all(H == [solo])) :- assertz(db_solo:solo), predicate_property(db_solo:H, dynamic).

test(references, Xs == [b]) :- assertz(item(a), Ref), assertz(item(b)), erase(Ref), findall(X, clause(item(X), true), Xs).
test(erased, fail) :- assertz(once_only(a), Ref), erase(Ref), clause(_, _, Ref).
test(by_reference, Body == fact(1)) :- assertz((ruled(X) :- fact(X)), Ref), clause(ruled(1), Body, Ref).
test(nth, X == 2) :- nth_clause(fixed(_), 2, Ref), clause(fixed(X), _, Ref).
test(bad_reference, error(type_error(db_reference, a))) :- erase(a).

test(records, all(X == [0, 1, 2])) :- recordz(k(a), 1), recordz(k(b), 2), recorda(k(c), 0), recorded(k(_), X).
test(record_instance, X == f(1)) :- recordz(other, f(1), Ref), instance(Ref, X), erase(Ref), \+ recorded(other, _).
test(record_key, error(type_error(key, 1.5))) :- recorda(1.5, a).

test(matching, Kinds == [empty, twins, positive]) :- maplist(kind, [[], [a, a], [1, _]], Kinds).
test(matching_binds_nothing, error(existence_error(matching_rule, _))) :- kind(_, _).
test(matching_asserted, error(existence_error(matching_rule, _))) :-
    assertz((only(a) => true)), assertz((only(b) => true)), forall(member(X, [a, b, c]), call(only, X)).
test(stack_changed_under_open_calls, Left == [0, 4, 5, 6]) :-
    retractall(fact(_)),
    forall(between(1, 6, I), assertz(fact(I))),
    forall(( fact(I), I < 4 ), ( retract(fact(I)), retractall(fact(0)), asserta(fact(0)) )),
    findall(X, retract(fact(X)), Left).

test(list_has_no_clauses, fail) :- clause([a, b], true).

:- end_tests(database).

:- begin_tests(settled).

:- dynamic size/2.

call_often :- forall(between(1, 1500, _), size(small, _)).

test(changes_show_after_many_calls, all(N == [1, 3])) :-
    assertz(size(small, 1)), assertz(size(small, 2)),
    call_often,
    retract(size(small, 2)), assertz(size(small, 3)),
    size(small, N).
test(a_call_keeps_its_view, all(N == [1, 3])) :-
    call_often,
    size(small, N), retractall(size(_, _)), assertz(size(small, 4)).

:- end_tests(settled).
