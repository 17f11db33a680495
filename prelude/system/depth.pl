% A limit on the depth of calls. The machine keeps no depth, so the goal is interpreted, and the
% depths of built-ins are those that SWI-Prolog gives. Gauge is depth(Limit, DeepestSoFar).

%! call_with_depth_limit(:Goal, +Limit, -Result)
%  Runs Goal, where a call nested deeper than Limit fails. Result is the greatest depth that a solution
%  took, or depth_limit_exceeded if Goal has no more solutions and the limit was reached.
%  ?- call_with_depth_limit(append(_, [c], [a, b, c]), 10, Depth), Depth == 3.
call_with_depth_limit(Goal, Limit, Result) :-
    '$limit_count'(Limit),
    Gauge = depth(Limit, 1),
    '$$level'(Before),
    (   '$$level'(Inside),
        called(Goal, user, 1, Gauge),
        '$$level'(After),
        arg(2, Gauge, Deepest),
        ( Inside == After -> '$$cut'(Before) ; nb_setarg(2, Gauge, 1) ),
        Result = Deepest
    ;   arg(2, Gauge, Deepest), Deepest > Limit,
        Result = depth_limit_exceeded
    ).

reach(Depth, Gauge) :-
    Gauge = depth(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Gauge, Depth) ; true ),
    Depth =< Limit.

% As call/1, for which a control construct is a clause of its own.
called(Qualified, Context, Depth, Gauge) :-
    strip_module(Context:Qualified, Module, Goal),
    (   callable(Goal), construct(Goal)
    ->  reach(Depth, Gauge),
        Next is Depth + 1,
        body(Goal, Module, Next, Gauge)
    ;   goal(Goal, Module, Depth, Gauge)
    ).

construct((_, _)).
construct((_ ; _)).
construct((_ -> _)).
construct((_ *-> _)).
construct(\+ _).

body(Body, Module, Depth, Gauge) :- '$$level'(Level), '$$body'(Body, Module, Depth, Gauge, Level).

'$$body'(Goal, Module, _, _, _) :- \+ callable(Goal), !, '$call_in'(Module, Goal).
'$$body'((First, Second), Module, Depth, Gauge, Level) :- !,
    '$$body'(First, Module, Depth, Gauge, Level),
    '$$body'(Second, Module, Depth, Gauge, Level).
'$$body'(!, _, _, _, Level) :- !, '$$cut'(Level).
'$$body'((Either ; Or), Module, Depth, Gauge, Level) :- !,
    (   nonvar(Either), Either = (If -> Then)
    ->  (   body(If, Module, Depth, Gauge)
        ->  '$$body'(Then, Module, Depth, Gauge, Level)
        ;   '$$body'(Or, Module, Depth, Gauge, Level)
        )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  (   body(If, Module, Depth, Gauge)
        *-> '$$body'(Then, Module, Depth, Gauge, Level)
        ;   '$$body'(Or, Module, Depth, Gauge, Level)
        )
    ;   '$$body'(Either, Module, Depth, Gauge, Level)
    ;   '$$body'(Or, Module, Depth, Gauge, Level)
    ).
'$$body'((If -> Then), Module, Depth, Gauge, Level) :- !,
    '$$body'((If -> Then ; fail), Module, Depth, Gauge, Level).
'$$body'((If *-> Then), Module, Depth, Gauge, Level) :- !,
    '$$body'((If *-> Then ; fail), Module, Depth, Gauge, Level).
'$$body'(\+ Goal, Module, Depth, Gauge, _) :- !, \+ body(Goal, Module, Depth, Gauge).
'$$body'(Module:Goal, _, Depth, Gauge, Level) :- atom(Module), !,
    '$$body'(Goal, Module, Depth, Gauge, Level).
'$$body'(Goal, Module, Depth, Gauge, _) :-
    (   in_line(Goal)
    ->  call(Goal)
    ;   compound(Goal), compound_name_arguments(Goal, call, [Closure|Extra])
    ->  strip_module(Module:Closure, Home, Plain),
        extended(Plain, Extra, Whole),
        called(Whole, Home, Depth, Gauge)
    ;   goal(Goal, Module, Depth, Gauge)
    ).

extended(Closure, Extra, Goal) :-
    (   Extra \== [], callable(Closure)
    ->  Closure =.. Parts, append(Parts, Extra, All), Goal =.. All
    ;   Goal = Closure
    ).

% In a body, these make no call.
in_line(true).
in_line(fail).
in_line(_ = _).
in_line(_ == _).
in_line(_ \== _).
in_line(var(_)).
in_line(nonvar(_)).
in_line(atom(_)).
in_line(atomic(_)).
in_line(number(_)).
in_line(integer(_)).
in_line(float(_)).
in_line(string(_)).
in_line(compound(_)).
in_line(callable(_)).

goal(Goal, Module, Depth, Gauge) :-
    reach(Depth, Gauge),
    Next is Depth + 1,
    (   \+ callable(Goal)
    ->  '$call_in'(Module, Goal)
    ;   '$$as_defined'(Module, Goal, Home, Head)
    ->  '$$level'(Level),
        clause(Home:Head, Body),
        '$$body'(Body, Home, Next, Gauge, Level)
    ;   same_as(Goal, Body)
    ->  body(Body, Module, Next, Gauge)
    ;   control(Goal, Module, Depth, Gauge, Gauged)
    ->  call(Gauged)
    ;   '$call_in'(Module, Goal)
    ).

same_as(once(Goal), ( call(Goal) -> true )).
same_as(ignore(Goal), ( call(Goal) -> true ; true )).
same_as(not(Goal), \+ call(Goal)).
same_as(forall(Condition, Action), \+ ( call(Condition), \+ call(Action) )).
same_as(_^Goal, call(Goal)).
same_as(phrase(Body, List), phrase(Body, List, [])).
same_as(phrase(Body, List, Rest), ( Front = List, Back = Rest, Goal )) :-
    callable(Body),
    dcg_translate_rule((head --> Body), (head(Front, Back) :- Goal)).
same_as(Goal, Goal) :- compound(Goal), compound_name_arity(Goal, call, Arity), Arity > 0.
same_as(Goal, call(Body)) :-
    compound(Goal),
    compound_name_arguments(Goal, >>, [Parameters, Lambda|Arguments]),
    lambda_calls(Parameters>>Lambda, Arguments, Body).

% A built-in that runs goals, with those goals under the gauge.
control(catch(Goal, Ball, Recovery), M, D, G, catch(below(Goal, M, D, 1, G), Ball, below(Recovery, M, D, 1, G))).
control(findall(X, Goal, Xs), M, D, G, findall(X, below(Goal, M, D, 4, G), Xs)).
control(findall(X, Goal, Xs, Tail), M, D, G, findall(X, below(Goal, M, D, 3, G), Xs, Tail)).
control(bagof(X, Goal, Xs), M, D, G, bagof(X, Inner, Xs)) :- quantified(Goal, M, D, G, Inner).
control(setof(X, Goal, Xs), M, D, G, setof(X, Inner, Xs)) :- quantified(Goal, M, D, G, Inner).
control(call_cleanup(Goal, Cleanup), M, D, G, call_cleanup(below(Goal, M, D, 2, G), M:Cleanup)).
control(setup_call_cleanup(Setup, Goal, Cleanup), M, D, G,
        setup_call_cleanup(M:Setup, below(Goal, M, D, 2, G), M:Cleanup)).
control(call_with_time_limit(Time, Goal), M, D, G, call_with_time_limit(Time, below(Goal, M, D, 3, G))).
control(call_with_inference_limit(Goal, Limit, Result), M, D, G,
        call_with_inference_limit(below(Goal, M, D, 2, G), Limit, Result)).

quantified(Qualified, Context, Depth, Gauge, Inner) :-
    strip_module(Context:Qualified, Module, Goal),
    (   nonvar(Goal), Goal = Variables^Rest
    ->  Inner = Variables^More, quantified(Rest, Module, Depth, Gauge, More)
    ;   Inner = below(Goal, Module, Depth, 5, Gauge)
    ).

below(Goal, Module, Depth, Levels, Gauge) :-
    Next is Depth + Levels,
    called(Goal, Module, Next, Gauge).
