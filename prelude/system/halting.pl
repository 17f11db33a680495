% Goals to run when the program ends. halt/1 comes here only once this file is loaded.

:- dynamic pending/1.

%! at_halt(:Goal)
%  Runs Goal when the program halts, before those that were given earlier.
%  ?- at_halt(true).
at_halt(Goal) :- asserta(pending(Goal)).

%! '$halt_after_goals'(+Status)
'$halt_after_goals'(Status) :-
    (   retract(pending(Goal)),
        catch(once(Goal), Ball, print_message(warning, Ball)),
        fail
    ;   '$exit'(Status)
    ).
