% Goals that wait for a condition.
%
% The attribute is a list, newest first, of waiting(Over, Condition, Goal), where Over is bound by
% the first variable that wakes it. In Condition, ground(Term, Parts) has the parts of Term that are
% not yet known to be ground, so that no part is looked at twice.

%! when(+Condition, :Goal)
%  Runs Goal as soon as Condition holds. It is nonvar(X), ground(X) or ?=(X, Y), or two conditions
%  joined by a comma or a semicolon.
%  ?- when(ground(X + Y), Z is X + Y), X = 1, Y = 2, Z == 3.
when(Condition, Goal) :-
    (   acyclic_condition(Condition) -> true ; type_error(expression, Condition) ),
    (   checked(Condition, Checked) -> true ; domain_error(when_condition, Condition) ),
    run_or_wait(Checked, Goal).

acyclic_condition(Condition) :- ( acyclic_term(Condition) -> true ; finite(Condition, []) ).

finite(Condition, Outer) :-
    (   nonvar(Condition), ( Condition = (A, B) ; Condition = (A ; B) )
    ->  \+ ( member(Other, Outer), same_term(Other, Condition) ),
        finite(A, [Condition|Outer]),
        finite(B, [Condition|Outer])
    ;   true
    ).

checked(Condition, _) :- var(Condition), !, instantiation_error(Condition).
checked(nonvar(X), nonvar(X)).
checked(ground(Term), ground(Term, [Term])).
checked(?=(X, Y), ?=(X, Y)).
checked((A, B), (CheckedA, CheckedB)) :- checked(A, CheckedA), checked(B, CheckedB).
checked((A ; B), (CheckedA ; CheckedB)) :-
    checked(A, CheckedA),
    (   remaining(CheckedA, true) -> CheckedB = CheckedA ; checked(B, CheckedB) ).

run_or_wait(Condition, Goal) :-
    remaining(Condition, Rest),
    (   Rest == true -> call(Goal) ; watch(Rest, waiting(_, Rest, Goal)) ).

% Rest is what does not hold yet, or true.
remaining(nonvar(X), Rest) :- ( var(X) -> Rest = nonvar(X) ; Rest = true ).
remaining(?=(X, Y), Rest) :- ( ?=(X, Y) -> Rest = true ; Rest = ?=(X, Y) ).
remaining(ground(Term, Parts), Rest) :-
    (   from_first_variable(Parts, Unknown) -> Rest = ground(Term, Unknown) ; Rest = true ).
remaining((A, B), Rest) :-
    remaining(A, RestA),
    (   RestA == true -> remaining(B, Rest) ; Rest = (RestA, B) ).
remaining((A ; B), Rest) :-
    remaining(A, RestA),
    remaining(B, RestB),
    (   ( RestA == true ; RestB == true ) -> Rest = true ; Rest = (RestA ; RestB) ).

from_first_variable([Part|Parts], Unknown) :-
    (   var(Part)
    ->  Unknown = [Part|Parts]
    ;   term_variables(Part, Variables, Parts), from_first_variable(Variables, Unknown)
    ).

watch(nonvar(X), Waiting) :- suspend(X, Waiting).
watch(ground(_, [X|_]), Waiting) :- suspend(X, Waiting).
watch(?=(X, Y), Waiting) :- unifiable(X, Y, Bindings), maplist(watch_binding(Waiting), Bindings).
watch((A, _), Waiting) :- watch(A, Waiting).
watch((A ; B), Waiting) :- watch(A, Waiting), watch(B, Waiting).

watch_binding(Waiting, X = Value) :-
    suspend(X, Waiting),
    (   var(Value) -> suspend(Value, Waiting) ; true ).

suspend(X, Waiting) :-
    (   get_attr(X, when, All) -> from_first_waiting(All, Earlier) ; Earlier = [] ),
    put_attr(X, when, [Waiting|Earlier]).

from_first_waiting(All, Rest) :-
    (   All = [waiting(Over, _, _)|More], nonvar(Over)
    ->  from_first_waiting(More, Rest)
    ;   Rest = All
    ).

attr_unify_hook(Newest, _) :- reverse(Newest, All), wake(All).

wake([]).
wake([waiting(Over, Condition, Goal)|All]) :-
    (   var(Over) -> Over = woken, run_or_wait(Condition, Goal) ; true ),
    wake(All).

attribute_goals(X) --> { get_attr(X, when, Newest), reverse(Newest, All) }, waiting_goals(All).

waiting_goals([]) --> [].
waiting_goals([waiting(Over, Condition, Goal)|All]) -->
    (   { var(Over) }
    ->  { Over = shown, written(Condition, Written) }, [when(Written, Goal)]
    ;   []
    ),
    waiting_goals(All).

written(nonvar(X), nonvar(X)).
written(ground(Term, _), ground(Term)).
written(?=(X, Y), ?=(X, Y)).
written((A, B), (WrittenA, WrittenB)) :- written(A, WrittenA), written(B, WrittenB).
written((A ; B), (WrittenA ; WrittenB)) :- written(A, WrittenA), written(B, WrittenB).
