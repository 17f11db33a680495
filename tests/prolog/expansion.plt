:- module(expansion, []).

term_expansion(generated_test, (test(generated) :- nb_setval(generated, yes))).
goal_expansion(old, true).
goal_expansion(first(Goal), (Goal -> true)).

:- meta_predicate run(0).
declared_early :- run(old).
run(Goal) :- call(Goal).

either(X) :- ( first(X = 1) ; X = 2 ).

in_guard, old => true.

:- begin_tests(expansion).

generated_test.
test(unit_inherits_hooks) :- nb_getval(generated, yes), old.
test(meta_predicate_without_clauses_yet) :- declared_early.
test(if_then_gets_no_else, all(X == [1, 2])) :- either(X).
test(guard) :- in_guard.

:- end_tests(expansion).
