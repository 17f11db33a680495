% Predicates as arithmetic functions. Goals that use one are rewritten as their clause is loaded.

:- dynamic(function/3).

%! arithmetic_function(:Function)
%  Function is Name/Arity. In clauses loaded from now on, is/2 and the comparisons evaluate it by
%  calling the predicate Name with one more argument, for the value.
%  ?- arithmetic_function(plus/2), arithmetic_expression_value(plus(1, 2) * 2, V), V == 6.
arithmetic_function(Function) :-
    strip_module(Function, Module, Indicator),
    must_be(nonvar, Indicator),
    (   Indicator = Name/Arity
    ->  must_be(atom, Name), must_be(nonneg, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ),
    install_hook,
    retractall(function(Name, Arity, _)),
    assertz(function(Name, Arity, Module)).

%! arithmetic_expression_value(+Expression, -Value)
%  Like is/2, and also knows the functions of arithmetic_function/1.
%  ?- arithmetic_expression_value(1 + 2, V), V == 3.
arithmetic_expression_value(Expression, Value) :-
    lift_calls(Expression, Plain, Calls, []),
    maplist(call, Calls),
    Value is Plain.

% Programs that declare no function do not pay for the hook.
install_hook :-
    (   function(_, _, _)
    ->  true
    ;   assertz((system:goal_expansion(Goal, Expanded) :- arithmetic:with_calls(Goal, Expanded)))
    ).

with_calls(Goal, Expanded) :-
    (   Goal = (Value is Expression)
    ->  lift_calls(Expression, Plain, Calls, []), Last = (Value is Plain)
    ;   compound(Goal), compound_name_arity(Goal, Name, 2), memberchk(Name, [<, >, =<, >=, =:=, =\=]),
        Goal =.. [Name|Sides], foldl(lift_calls, Sides, Plain, Calls, []), Last =.. [Name|Plain]
    ),
    Calls \== [],
    conjoin(Calls, Last, Expanded).

conjoin([], Last, Last).
conjoin([Call|Calls], Last, (Call, Rest)) :- conjoin(Calls, Last, Rest).

% Plain is Expression with a variable for each declared function, and Calls bind those variables.
lift_calls(Expression, Plain, Calls, Tail) :-
    (   callable(Expression), name_arguments(Expression, Name, Arguments),
        length(Arguments, Arity), function(Name, Arity, Module)
    ->  foldl(evaluated, Arguments, Values, Calls, [Module:Call|Tail]),
        append(Values, [Plain], All), Call =.. [Name|All]
    ;   compound(Expression)
    ->  compound_name_arguments(Expression, Name, Arguments),
        foldl(lift_calls, Arguments, PlainArguments, Calls, Tail),
        compound_name_arguments(Plain, Name, PlainArguments)
    ;   Plain = Expression, Calls = Tail
    ).

name_arguments(Term, Name, Arguments) :-
    ( atom(Term) -> Name = Term, Arguments = [] ; compound_name_arguments(Term, Name, Arguments) ).

evaluated(Argument, Value, Calls, Tail) :- lift_calls(Argument, Plain, Calls, [Value is Plain|Tail]).
