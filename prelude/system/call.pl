% The interpreter of control constructs behind call/1. Level is what a cut cuts to.

%! '$$call'(+Goal, +Module, +Level)
'$$call'(Goal, Module, _) :- var(Goal), !, '$call_in'(Module, Goal).
% This is a negation. Written as a condition, it is one to tabling too.
'$$call'((First, Second), Module, Level) :- Second == (!, fail), !,
    ( '$$call'(First, Module, Level) -> '$$cut'(Level), fail ).
'$$call'((First, Second), Module, Level) :- !,
    '$$call'(First, Module, Level),
    '$$call'(Second, Module, Level).
'$$call'(!, _, Level) :- !, '$$cut'(Level).
'$$call'((Either ; Or), Module, Level) :- !, '$$either'(Either, Or, Module, Level).
'$$call'('|'(Either, Or), Module, Level) :- !, '$$either'(Either, Or, Module, Level).
'$$call'((If -> Then), Module, Level) :- !, '$$either'((If -> Then), fail, Module, Level).
'$$call'((If *-> Then), Module, Level) :- !, '$$either'((If *-> Then), fail, Module, Level).
'$$call'(Module:Goal, _, Level) :- atom(Module), !, '$$call'(Goal, Module, Level).
'$$call'(Goal, Module, _) :- call(Module:Goal).

'$$either'(Either, Or, Module, Level) :- var(Either), !,
    '$$either'(call(Either), Or, Module, Level).
'$$either'((If -> Then), Else, Module, Level) :- !,
    (   '$call_in'(Module, If)
    ->  '$$call'(Then, Module, Level)
    ;   '$$call'(Else, Module, Level)
    ).
'$$either'((If *-> Then), Else, Module, Level) :- !,
    (   '$call_in'(Module, If)
    *-> '$$call'(Then, Module, Level)
    ;   '$$call'(Else, Module, Level)
    ).
'$$either'(Either, Or, Module, Level) :-
    (   '$$call'(Either, Module, Level)
    ;   '$$call'(Or, Module, Level)
    ).

% A goal that is still a variable is wrapped, so that a cut bound to it later stays inside it.
%! '$$call_with_variables'(+Goal, +Module, +Level)
'$$call_with_variables'(Goal, Module, Level) :-
    wrapped(Goal, Wrapped),
    '$$call'(Wrapped, Module, Level).

wrapped(Goal, Wrapped) :- var(Goal), !, Wrapped = call(Goal).
wrapped((A, B), (C, D)) :- !, wrapped(A, C), wrapped(B, D).
wrapped((A ; B), (C ; D)) :- !, wrapped(A, C), wrapped(B, D).
wrapped('|'(A, B), (C ; D)) :- !, wrapped(A, C), wrapped(B, D).
wrapped((If -> A), (If -> B)) :- !, wrapped(A, B).
wrapped((If *-> A), (If *-> B)) :- !, wrapped(A, B).
wrapped(Module:A, Module:B) :- !, wrapped(A, B).
wrapped(Goal, Goal).
