% The driver of a load: it performs the tasks that the loader in src/load cannot.

%! '$finish_load'(+Depth, +Task)
'$finish_load'(Depth, Task) :-
    call_cleanup(perform_all(Task), '$end_loads'(Depth)).

perform_all(Task) :-
    \+ \+ perform(Task),
    ( '$next_task'(Next) -> perform_all(Next) ; true ).

perform(true).
perform(directive(Goal)) :- ( attempt(Goal) -> true ; '$report_failure'(directive) ).
perform(initialization(Goal)) :- '$initialize'(Goal).
perform(expand(Module:Term)) :- attempt('$expand_and_load'(Term, Module)).
perform(condition(Goal)) :- ( attempt((Goal, '$take_branch')) -> true ; true ).

%! '$initialize'(+Goal)
'$initialize'(Goal) :- ( attempt(Goal) -> true ; '$report_failure'('initialization goal') ).

% As in SWI-Prolog, a ball that is not an error ends the load, so that time limits work.
attempt(Goal) :-
    catch_with_backtrace(Goal, error(Formal, Context), '$report_load_error'(error(Formal, Context))).
