% The goals that stand for the attributes of variables.

%! copy_term(+Term, -Copy, -Goals)
%  Copy is Term with new variables that have no attributes, and Goals would put them back.
%  ?- dif(X, a), copy_term(X, Y, Goals), Goals == [dif(Y, a)].
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    sort(Variables, Oldest),
    copy_with_goals(Term, Oldest, Copy, Goals).

copy_with_goals(Term, [], Copy, []) :- !, copy_term_nat(Term, Copy).
copy_with_goals(Term, Variables, Copy, Goals) :-
    findall(Plain,
            ( once(variables_goals(Variables, Found, [])), copy_term_nat(Term-Found, Plain) ),
            [Copy-Goals]).

% One variable's hook may take attributes off the others.
variables_goals([]) --> [].
variables_goals([X|Xs]) -->
    (   { get_attrs(X, Attributes) } -> attributes_goals(Attributes, X) ; [] ),
    variables_goals(Xs).

attributes_goals([], _) --> [].
attributes_goals(att(Module, Value, More), X) -->
    (   { nonvar(X) }
    ->  []
    ;   { predicate_property(Module:attribute_goals(_, _, _), defined) }, Module:attribute_goals(X)
    ->  []
    ;   [put_attr(X, Module, Value)]
    ),
    attributes_goals(More, X).

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the goals that wait on the variables of Term, or true.
%  ?- freeze(X, write(X)), frozen(X, Goal), Goal == freeze(X, user:write(X)).
frozen(Term, Goal) :-
    term_attvars(Term, Attributed),
    maplist(get_attrs, Attributed, Attributes),
    term_variables(Attributed-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables,
    conjunction(Goals, Goal).

conjunction([], true).
conjunction([First|Goals], Goal) :-
    (   Goals == [] -> Goal = First ; Goal = (First, Rest), conjunction(Goals, Rest) ).

%! call_residue_vars(:Goal, -Variables)
%  Runs Goal. Variables are those that it gave attributes and left unbound, reachable or not.
%  ?- call_residue_vars(dif(X, a), Variables), Variables == [X].
call_residue_vars(Goal, Variables) :-
    (   nb_current('$residue', Outer) -> true ; Outer = none ),
    Log = changed([]),
    b_setval('$residue', Log),
    call(Goal),
    b_setval('$residue', Outer),
    arg(1, Log, Changed),
    include(attvar, Changed, Attributed),
    sort(Attributed, Found),
    (   Outer = changed(Earlier) -> append(Found, Earlier, All), setarg(1, Outer, All) ; true ),
    Variables = Found.

%! '$answer_goals'(+Values, -Copy, -Goals)
%  As copy_term/3, with the goals as the user would type them, after project_attributes/2.
'$answer_goals'(Values, Copy, Goals) :-
    findall(Module, projects(Values, Module), All),
    (   sort(All, Modules), Modules \== []
    ->  term_variables(Values, Variables),
        findall(Plain-Found,
                ( maplist(project(Variables), Modules), copy_term(Values, Plain, Found) ),
                [Copy-Qualified])
    ;   copy_term(Values, Copy, Qualified)
    ),
    maplist(as_typed, Qualified, Goals).

projects(Values, Module) :-
    term_attvars(Values, Variables),
    member(X, Variables),
    get_attrs(X, Attributes),
    attribute_module(Attributes, Module),
    current_predicate(Module:project_attributes/2).

attribute_module(att(Own, _, More), Module) :- ( Module = Own ; attribute_module(More, Module) ).

project(Variables, Module) :- ignore(Module:project_attributes(Variables, [])).

as_typed(Goal, Typed) :-
    (   subsumes_term(freeze(_, user:_), Goal) -> Goal = freeze(X, _:Own), Typed = freeze(X, Own)
    ;   subsumes_term(when(_, user:_), Goal) -> Goal = when(If, _:Own), Typed = when(If, Own)
    ;   Typed = Goal
    ).
