% Runs a program's own propagators when a domain changes.
%
% The attribute is watched(Alarm, Propagators), newest first. The solver binds Alarm when it narrows
% the variable's domain, and a new one is then set.

:- use_module(library(clpfd)).

%! '$fd_watch'(?X, +Propagators)
%  Runs each of Propagators whenever X loses a value.
'$fd_watch'(X, Propagators) :-
    (   nonvar(X)
    ->  true
    ;   get_attr(X, '$clpfd/propagator', watched(Alarm, Earlier))
    ->  append(Propagators, Earlier, All),
        put_attr(X, '$clpfd/propagator', watched(Alarm, All))
    ;   X in inf..sup,
        set_alarm(X, Propagators)
    ).

set_alarm(X, Propagators) :-
    put_attr(Alarm, '$clpfd/propagator', alarm(X)),
    put_attr(X, '$clpfd/propagator', watched(Alarm, Propagators)).

attr_unify_hook(alarm(X), _) :-
    (   get_attr(X, '$clpfd/propagator', watched(_, Propagators))
    ->  set_alarm(X, Propagators),
        maplist(clpfd:trigger_once, Propagators)
    ;   true
    ).
attr_unify_hook(watched(_, Propagators), Other) :-
    '$fd_watch'(Other, Propagators),
    maplist(clpfd:trigger_once, Propagators).

attribute_goals(X) -->
    (   { get_attr(X, '$clpfd/propagator', watched(_, Propagators)) }
    ->  pending_goals(Propagators)
    ;   []
    ).

pending_goals([]) --> [].
pending_goals([propagator(Constraint, State)|Propagators]) -->
    (   { var(State) } -> { State = shown }, [Constraint] ; [] ),
    pending_goals(Propagators).
