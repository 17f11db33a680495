% Cleanups, and the goals that the machine runs between two others.

%! setup_call_cleanup(:Setup, :Goal, :Cleanup)
%  Runs Setup once and then Goal. Runs Cleanup once Goal is over, however it ends.
%  ?- setup_call_cleanup(true, X = 1, Y = done), X-Y == 1-done.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    setup_call_catcher_cleanup(Setup, Goal, _, Cleanup).

%! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup)
%  The same, where Cleanup runs only if Catcher unifies with exit, fail, ! or exception(Ball).
%  ?- setup_call_catcher_cleanup(true, true, How, true), How == exit.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Module:Cleanup) :-
    once(Setup),
    ( callable(Cleanup) -> true ; must_be(callable, Cleanup) ),
    '$call_with_cleanup'(Goal, Catcher, Module:Cleanup).

%! call_cleanup(:Goal, :Cleanup)
%  Runs Goal, and Cleanup once Goal is over, however it ends.
%  ?- call_cleanup(true, Done = yes), Done == yes.
call_cleanup(Goal, Cleanup) :- setup_call_catcher_cleanup(true, Goal, _, Cleanup).

%! '$clean_up'(+Cleanup, +Then)
'$clean_up'(cleanup(How, Catcher, Goal), Then) :-
    ( How = Catcher, Goal -> true ; true ),
    Then == true.

% An exception is on its way already, and wins over any from the cleanups.
%! '$clean_up_quietly'(+Cleanups, +Then)
'$clean_up_quietly'([], Then) :- call(Then).
'$clean_up_quietly'([Cleanup|Cleanups], Then) :-
    catch('$clean_up'(Cleanup, true), _, true),
    '$clean_up_quietly'(Cleanups, Then).

%! '$run_pending'(+Pending)
'$run_pending'(Cleanups-Woken) :- clean_up_all(Cleanups), wake_all(Woken).

clean_up_all([]).
clean_up_all([Cleanup|Cleanups]) :-
    (   Cleanups == []
    ->  '$clean_up'(Cleanup, true)
    ;   catch('$clean_up'(Cleanup, true), Ball, '$clean_up_quietly'(Cleanups, throw(Ball))),
        clean_up_all(Cleanups)
    ).

wake_all([]).
wake_all([Attributes-Other|Woken]) :- call_hooks(Attributes, Other), wake_all(Woken).

call_hooks([], _).
call_hooks(att(Module, Value, More), Other) :-
    call_hook(Module, Value, Other),
    call_hooks(More, Other).

call_hook(dif, Equations, Other) :- !, '$dif_unified'(Equations, Other).
call_hook(clpfd, Attribute, Other) :- !, '$fd_unified'(Attribute, Other).
call_hook(Module, Value, Other) :- '$call_in'(Module, attr_unify_hook(Value, Other)).
