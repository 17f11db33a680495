% Reports of what a goal or the whole program has used.

%! time(:Goal)
%  Runs Goal, and reports on user_error the inferences and time that each solution took.
%  ?- time(X = 1), X == 1.
time(Goal) :-
    usage(Start),
    State = since(Start),
    (   call_cleanup(catch(Goal, Ball, ( report(State), throw(Ball) )), Finished = true),
        report(State),
        ( Finished == true -> ! ; ( true ; usage(Again), nb_setarg(1, State, Again), fail ) )
    ;   report(State), fail
    ).

usage(usage(Wall, Cpu, Inferences)) :-
    get_time(Wall), statistics(cputime, Cpu), statistics(inferences, Inferences).

report(since(usage(Wall0, Cpu0, Inferences0))) :-
    usage(usage(Wall1, Cpu1, Inferences1)),
    Wall is Wall1 - Wall0,
    Cpu is Cpu1 - Cpu0,
    Inferences is Inferences1 - Inferences0,
    ( Wall > 0 -> Share is min(100, round(100 * Cpu / Wall)) ; Share = 100 ),
    ( Cpu > 0 -> Lips is round(Inferences / Cpu) ; Lips = 'Infinite' ),
    format(user_error, "~N% ~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~w Lips)~n",
           [Inferences, Cpu, Wall, Share, Lips]).

%! statistics
%  Reports on user_error the time and memory that the program has used.
%  ?- statistics.
statistics :-
    statistics(cputime, Cpu),
    statistics(inferences, Inferences),
    statistics(memory, [Used, _]),
    statistics(stack_limit, Limit),
    statistics(garbage_collection, [Collections, Freed, Milliseconds, _]),
    format(user_error, "~N% ~3f seconds cpu time for ~D inferences~n", [Cpu, Inferences]),
    format(user_error, "% ~D bytes in use, of at most ~D~n", [Used, Limit]),
    format(user_error, "% ~D garbage collections gained ~D bytes in ~3d seconds~n", [Collections, Freed, Milliseconds]).
